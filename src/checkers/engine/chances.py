"""What a score means for the result of the game."""

import math
from operator import mul
from typing import NamedTuple

HOPELESS_POINTS = -15  # From here down a player is not expected to win.

# For up to so many pieces: the score at which a win is as likely as not, and how steeply its
# chance rises there. tools/training/chances.py fits them.
CURVES = {6: (59, 3.9), 12: (53, 4.4), 24: (37, 5.2)}

_WEIGHTS = (-3.69, 0.29, 1.48)  # of the `signs`, in log odds; fitted there too

_TABLE_ODDS = 100  # that a win by the tables outruns a draw rule that is far off
_ENDING_PIECES = 12
_CLEAR_POINTS = 40  # The signs count for less with a smaller lead.
_LONG_SHUFFLE = 24
_JUDGES_ERROR = 0.03  # about how often they are wrong when they are sure
# With fewer plies left on the no-progress count, the odds of a win fall.
_AMPLE_PLIES, _AMPLE_PLIES_IN_ENDINGS = 20, 80


class Evidence(NamedTuple):
    """What a search saw beside its score."""

    scores: list[int]  # of the best move, at each depth
    doubt: int  # the network's, at the end of the line
    shuffling: int  # plies at the end of the line in which only kings step
    plies_left: int  # on the no-progress count; all of them if the line restarts it
    judged: list[float]  # the mover's outcome, from -1 to 1, wherever a judge knows the line
    plies: int  # of the line


def signs(points: int, pieces: int, evidence: Evidence) -> tuple[float, float, float]:
    """Whether an ending's lead is real: a fortress by the search, then two opinions of the judges.

    The judges speak for the share of the line that they know, and the search for the rest.
    """
    if pieces > _ENDING_PIECES or not points:
        return 0, 0, 0
    share = len(evidence.judged) / evidence.plies
    shuffle = min(evidence.shuffling / _LONG_SHUFFLE, 1) * min(abs(points) / _CLEAR_POINTS, 1) ** 2
    wins = [min(max(each if points > 0 else -each, 0), 1) for each in evidence.judged or [0]]
    log_odds = [math.log((win + _JUDGES_ERROR) / (1 - win + _JUDGES_ERROR)) for win in wins]
    # One drawn position in a shuffle is enough to hold.
    least_in_shuffle = min(log_odds[-evidence.shuffling - 1 :])
    return (
        (1 - share) * shuffle * _stalled_and_doubted(points, evidence),
        share * shuffle * _tempered(least_in_shuffle, points, evidence),
        share * _tempered(sum(log_odds) / len(log_odds), points, evidence),
    )


def _tempered(log_odds: float, points: int, evidence: Evidence) -> float:
    if log_odds > 0:  # The judges know no draw rule, and their win may need the whole count.
        log_odds *= min(evidence.plies_left / _AMPLE_PLIES_IN_ENDINGS, 1)
    # Near level the odds of both sides' wins are multiplied, so the judges must count for less.
    return log_odds * min(abs(points / HOPELESS_POINTS), 1)


def _stalled_and_doubted(points: int, evidence: Evidence) -> float:
    """From 0 to 1: the lead has not grown with depth, and the network doubts it."""
    early = evidence.scores[: len(evidence.scores) // 2]
    if len(early) < 2:
        return 0
    growth = max(1 - sum(early) / len(early) / points, 0)
    return math.exp(-7 * growth) * evidence.doubt / (evidence.doubt + 15)


def conviction_by_signs(points: int, pieces: int, evidence: Evidence) -> float:
    return math.exp(sum(map(mul, _WEIGHTS, signs(points, pieces, evidence))))


def conviction_by_count(pieces: int, evidence: Evidence) -> float:
    ample = _AMPLE_PLIES if pieces > _ENDING_PIECES else _AMPLE_PLIES_IN_ENDINGS
    return min(evidence.plies_left / ample, 1) ** 3


def win_chance(points: int, pieces: int, conviction: float) -> float:
    """Of a player with this evaluation, between strong opponents."""
    even_chance, steepness = next(CURVES[most] for most in CURVES if most >= min(pieces, 24))
    odds: float = (max(points - HOPELESS_POINTS, 0) / (even_chance - HOPELESS_POINTS)) ** steepness
    return _chance(odds * conviction)


def table_win_chance(conviction: float) -> float:
    return _chance(_TABLE_ODDS * conviction**1.5)


def _chance(odds: float) -> float:
    return odds / (1 + odds)
