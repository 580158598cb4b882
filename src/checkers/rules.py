"""The rules that players may choose, and the ways in which a game ends."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import ClassVar, NamedTuple

from checkers._checks import instance, whole_number
from checkers.piece import Color

MAX_DRAW_COUNT = 1_000_000


class CaptureRule(Enum):
    """When a player has to jump. Under each, a jump once begun is finished."""

    MANDATORY = "mandatory"  # must jump, any jump
    LONGEST = "longest"  # must take the most pieces
    OPTIONAL = "optional"  # may decline to jump

    def __repr__(self) -> str:
        return f"CaptureRule.{self.name}"


@dataclass(frozen=True)
class DrawRules:
    """When a game is drawn automatically; None turns a rule off.

    `repetitions` is the occurrence of a position that draws. `no_progress_plies` counts plies
    since the last jump or, if `man_move_resets`, the last move of a man.
    """

    repetitions: int | None = 3
    no_progress_plies: int | None = 80
    man_move_resets: bool = True

    STANDARD: ClassVar[DrawRules]
    FIFTY_MOVE: ClassVar[DrawRules]
    NONE: ClassVar[DrawRules]

    def __post_init__(self) -> None:
        for name, least in ("repetitions", 2), ("no_progress_plies", 1):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, whole_number(name, value, least, MAX_DRAW_COUNT))
        instance("man_move_resets", self.man_move_resets, bool)

    def __reduce__(self) -> tuple[type[DrawRules], tuple[int | None, int | None, bool]]:
        return DrawRules, (self.repetitions, self.no_progress_plies, self.man_move_resets)


DrawRules.STANDARD = DrawRules()
DrawRules.FIFTY_MOVE = DrawRules(no_progress_plies=100, man_move_resets=False)
DrawRules.NONE = DrawRules(repetitions=None, no_progress_plies=None)


class Termination(Enum):
    """Why a game ended."""

    NO_PIECES = "no_pieces"
    NO_MOVES = "no_moves"
    REPETITION = "repetition"
    NO_PROGRESS = "no_progress"
    RESIGNATION = "resignation"
    AGREEMENT = "agreement"

    def __repr__(self) -> str:
        return f"Termination.{self.name}"


_REASONS = {
    Termination.NO_PIECES: "has no pieces left",
    Termination.NO_MOVES: "has no move",
    Termination.RESIGNATION: "resigned",
    Termination.REPETITION: "by repetition",
    Termination.NO_PROGRESS: "for lack of progress",
    Termination.AGREEMENT: "by agreement",
}


class Outcome(NamedTuple):
    """How a game ended; `winner` is None for a draw."""

    winner: Color | None
    termination: Termination

    def __str__(self) -> str:
        reason = _REASONS[self.termination]
        if self.winner is None:
            return f"drawn {reason}"
        return f"{self.winner} won: {self.winner.opponent} {reason}"
