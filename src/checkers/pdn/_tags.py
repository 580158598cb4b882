"""The tags that decide how a record is played: the game, its rules, its start and its result."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from checkers._checks import quoted, whole_number
from checkers.board import Board
from checkers.errors import InvalidFenError
from checkers.pdn._problems import PdnError
from checkers.piece import Color
from checkers.rules import MAX_DRAW_COUNT, CaptureRule, DrawRules

AMERICAN = "21"
RULES_TAG = "CheckersRules"
START = Board()
UNFINISHED = "*"
RESULTS = {Color.BLACK: "1-0", Color.WHITE: "0-1", None: "1/2-1/2"}

_RULES_VERSION = 1
_RULES = re.compile(
    r"version=1 captures=(\w+) repetitions=(\w+) no_progress_plies=(\w+)"
    r" man_move_resets=(yes|no) no_progress=([0-9]+)"
)
_STANDARD_NAMES = {
    name.lower(): name
    for name in ("FEN", "GameType", "Variant", "Result", "Event", "Black", "White", RULES_TAG)
}
_NOT_IN_NAME = re.compile(r"\W", re.ASCII)
_ALGEBRAIC_GAME_TYPE = re.compile(rf"{AMERICAN} *,.*, *[AS][0-3].*")
_STANDARD_FEN = re.compile(r"[BW](?::[BW](?:K?[0-9]+(?:-[0-9]+)?(?:,(?=[K0-9]))?)*){2}")
_RESULT_SPELLINGS = {
    **{result: result for result in (*RESULTS.values(), "0-0")},
    "2-0": "1-0",
    "0-2": "0-1",
    **dict.fromkeys(("1-1", "1/2", "\u00bd-\u00bd", "0.5-0.5", "draw"), "1/2-1/2"),
}
_OTHER_GAMES = {
    0: "chess",
    1: "Chinese chess",
    20: "International draughts",
    22: "Italian draughts",
    23: "pool checkers",
    24: "Spanish draughts",
    25: "Russian draughts",
    26: "Brazilian draughts",
    27: "Canadian draughts",
    28: "Portuguese draughts",
    29: "Czech draughts",
    30: "Turkish draughts",
    31: "Thai draughts",
    40: "Frisian draughts",
    41: "Spantsiretti draughts",
    50: "Othello",
}
_AMERICAN_WORDS = {"american", "english", "british", "straight", "checkers", "gayp"}
_NEUTRAL_WORDS = {"draughts", "standard", "from", "position", "move", "man", "ballot"}


class Rules(NamedTuple):
    """All that a Game is played under; the defaults are for a record that does not say."""

    captures: CaptureRule = CaptureRule.MANDATORY
    draws: DrawRules = DrawRules.NONE
    no_progress: int = 0

    def __str__(self) -> str:
        return (
            f"version={_RULES_VERSION} captures={self.captures.value}"
            f" repetitions={self.draws.repetitions or 'none'}"
            f" no_progress_plies={self.draws.no_progress_plies or 'none'}"
            f" man_move_resets={'yes' if self.draws.man_move_resets else 'no'}"
            f" no_progress={self.no_progress}"
        )


def standard_name(name: str) -> str:
    return _STANDARD_NAMES.get(name.lower()) or _NOT_IN_NAME.sub("_", name[0].upper() + name[1:])


def known(tags: Mapping[str, str], name: str) -> str:
    """The tag's value; empty if it is absent or says that it is unknown."""
    value = tags.get(name, "").strip()
    return "" if value in ("?", "-") else value


def standard_result(text: str) -> str:
    spelling = re.sub(r"[:\u2010-\u2015]", "-", "".join(text.lower().split()))
    return _RESULT_SPELLINGS.get(spelling, UNFINISHED)


def declares_american(tags: Mapping[str, str], name: str) -> bool:
    """Whether a GameType or Variant tag says American checkers. Raises if it says another game."""
    value = known(tags, name)
    if not value:
        return False
    number, *details = (part.strip() for part in value.split(","))
    game = "another game"
    if re.fullmatch(r"[0-9]{1,9}", number):
        if int(number) == int(AMERICAN) and details[1:3] in ([], ["8", "8"]):
            return True
        game = _OTHER_GAMES.get(int(number), game)
    else:
        words = set(re.findall(r"[^\W\d]+", value.lower()))
        if words <= _AMERICAN_WORDS | _NEUTRAL_WORDS:
            return bool(words & _AMERICAN_WORDS)
    raise PdnError(f"this is {game} ({name} {quoted(value)}), not American checkers")


def rules_in(tags: Mapping[str, str]) -> Rules:
    text = " ".join(known(tags, RULES_TAG).split())
    if not text:
        return Rules()
    version = re.match(r"version=([0-9]{1,9})", text)
    if version and int(version[1]) > _RULES_VERSION:
        raise PdnError(f"the {RULES_TAG} tag is from a newer release (version {version[1]})")
    match = _RULES.fullmatch(text)
    if match is None:
        raise PdnError(f"the {RULES_TAG} tag is damaged: it should read like '{Rules()}'")
    try:
        repetitions, plies = (
            None if count == "none" else int(count) for count in match.group(2, 3)
        )
        return Rules(
            CaptureRule(match[1]),
            DrawRules(repetitions, plies, man_move_resets=match[4] == "yes"),
            whole_number("no_progress", int(match[5]), 0, MAX_DRAW_COUNT),
        )
    except ValueError as error:
        raise PdnError(f"the {RULES_TAG} tag is damaged: {error}") from None


def with_start(tags: Mapping[str, str], start: Board | None) -> dict[str, str]:
    """A copy of the tags that states `start` as the standard wants it, changed only if need be."""
    tags = dict(tags)
    if start is None:
        return tags
    if not _states(known(tags, "FEN"), Board(start.fen())):
        tags["FEN"] = start.fen()
    if _ALGEBRAIC_GAME_TYPE.fullmatch(known(tags, "GameType")):
        tags["GameType"] = AMERICAN  # It must name the notation that is written.
    rules = rules_in(tags)
    if rules.captures is not start.captures:
        tags[RULES_TAG] = str(rules._replace(captures=start.captures))
    return tags


def _states(fen: str, board: Board) -> bool:
    if not fen:
        return board == START
    with suppress(InvalidFenError):
        return Board(fen) == board and bool(_STANDARD_FEN.fullmatch(fen))
    return False
