"""What a search found."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from checkers._checks import PlainEnum
from checkers.engine._search.job import DECISIVE_POINTS, PROVEN_POINTS, WIN_POINTS
from checkers.engine.chances import (
    Evidence,
    conviction_by_count,
    conviction_by_signs,
    table_win_chance,
    win_chance,
)
from checkers.move import Move

_ADVANTAGE_SCALE = 150  # points; a lead of one man is then an advantage of 0.58


class Chances(NamedTuple):
    """One player's chances of each result. They add up to 1."""

    win: float
    draw: float
    loss: float

    def __str__(self) -> str:
        return f"win {self.win:.0%}, draw {self.draw:.0%}, loss {self.loss:.0%}"


class ScoreKind(PlainEnum):
    """What a Score rests on. A win, a loss and a draw hold under the game's own draw rules."""

    EVALUATION = "evaluation"
    DRAW = "draw"
    WIN = "win"
    LOSS = "loss"
    TABLE_WIN = "table win"  # by the endgame tables, unless a draw rule cuts it short
    TABLE_LOSS = "table loss"


@dataclass(frozen=True)
class Score:
    """One player's standing, at about 100 `points` to a man.

    `win_in` is the most plies to a proven end, negative when losing, or None. `drawn` marks a
    proven draw. `conviction` multiplies the odds of a lead that is not proven: it is over 1 where
    an ending looks surely won, and under 1 with signs of a fortress or near a draw rule.
    """

    points: int
    win_in: int | None = None
    drawn: bool = False
    conviction: float = field(default=1.0, compare=False, repr=False)

    @property
    def kind(self) -> ScoreKind:
        if self.win_in is not None or abs(self.points) >= PROVEN_POINTS:
            return ScoreKind.WIN if self.points > 0 else ScoreKind.LOSS
        if self.decisive:
            return ScoreKind.TABLE_WIN if self.points > 0 else ScoreKind.TABLE_LOSS
        return ScoreKind.DRAW if self.drawn else ScoreKind.EVALUATION

    @property
    def decisive(self) -> bool:
        """Whether this is a win or a loss, proven or by the tables, rather than an evaluation."""
        return abs(self.points) >= DECISIVE_POINTS

    @property
    def proven(self) -> bool:
        """Whether this is a win, a loss or a draw under the game's own draw rules."""
        return self.kind in (ScoreKind.WIN, ScoreKind.LOSS, ScoreKind.DRAW)

    def chances(self, pieces: int) -> Chances:
        """Against a strong opponent, with so many pieces on the board."""
        if self.proven:
            return Chances(float(self.points > 0), float(self.drawn), float(self.points < 0))
        if self.decisive:
            chance = table_win_chance(self.conviction)
            win, loss = (chance, 0.0) if self.points > 0 else (0.0, chance)
        else:
            win = win_chance(self.points, pieces, self.conviction)
            loss = win_chance(-self.points, pieces, self.conviction)
        return Chances(win, max(0.0, 1 - win - loss), loss)

    @property
    def advantage(self) -> float:
        """From -1 (lost) to 1 (won). A man matters more in a level game than in a decided one."""
        return math.tanh(self.points / _ADVANTAGE_SCALE)

    def one_ply_earlier(self) -> Score:
        """The other player's score for the move that led here."""
        if self.win_in is None:
            return -self
        one_more_ply = 1 if self.points > 0 else -1
        return -Score(self.points - one_more_ply, self.win_in + one_more_ply)

    def __neg__(self) -> Score:
        return replace(self, points=-self.points, win_in=self.win_in and -self.win_in)

    def __str__(self) -> str:
        """In men, as in `+0.35`, or as in `win in 7`, `table loss` or `draw`."""
        return self._in_words(f"{self.points / 100:+.2f}", "win", "loss")

    def _in_words(self, evaluation: str, win: str, loss: str) -> str:
        if self.win_in is not None:
            return f"{win if self.points > 0 else loss} in {abs(self.win_in)}"
        return evaluation if self.kind is ScoreKind.EVALUATION else self.kind.value


LOST = Score(-WIN_POINTS, 0)  # of the mover, when the game is over


@dataclass(frozen=True)
class SearchResult:
    """A move with its score, for the mover and about 100 to a man, and the line expected.

    `win_in` is the most plies to a proven end, negative when losing, or None. `pieces` counts
    those on the board, and `drawn` marks a proven draw. An answer `from_book` took no search.
    """

    move: Move
    score: int
    pv: tuple[Move, ...]
    depth: int
    nodes: int
    seconds: float
    win_in: int | None
    pieces: int = field(default=24, compare=False)
    drawn: bool = False
    from_book: bool = field(default=False, compare=False)
    conviction: float = field(default=1.0, compare=False, repr=False)

    @property
    def standing(self) -> Score:
        return Score(self.score, self.win_in, self.drawn, self.conviction)

    @property
    def proven(self) -> bool:
        """Whether this is a win, a loss or a draw under the game's own draw rules."""
        return self.standing.proven

    @property
    def wdl(self) -> Chances:
        """The mover's chances of a win, a draw and a loss against a strong opponent."""
        return self.standing.chances(self.pieces)

    @property
    def verdict(self) -> str:
        """The score in words: "+12", "wins in 7", "table loss" or "draw"."""
        return self.standing._in_words(f"{self.score:+d}", "wins", "loses")

    def __str__(self) -> str:
        source = "book" if self.from_book else f"depth {self.depth}"
        return f"{self.move} ({self.verdict}, {source})"


def result_of(fields: tuple[Any, ...], evidence: tuple[Any, ...]) -> SearchResult:
    """From a Job's description of a line."""
    result, seen = SearchResult(*fields), Evidence(*evidence)
    conviction = conviction_by_count(result.pieces, seen)
    if result.standing.kind is ScoreKind.EVALUATION:
        conviction *= conviction_by_signs(result.score, result.pieces, seen)
    return replace(result, conviction=conviction)


def best_first(results: list[SearchResult]) -> list[SearchResult]:
    """Orders a search's lines: wins, then evaluations, then losses.

    An evaluation that the last depth did not reach is no better than those that it did.
    """

    def claim(result: SearchResult) -> int:
        return result.score if result.standing.decisive else 0

    ordered: list[SearchResult] = []
    for result in sorted(results, key=lambda each: (-claim(each), -each.depth, -each.score)):
        if ordered and result.score > ordered[-1].score:
            result = replace(result, score=ordered[-1].score, drawn=False)
        ordered.append(result)
    return ordered
