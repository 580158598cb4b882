"""How long a search may run."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from checkers._checks import instance, seconds, whole_number

DEFAULT_SECONDS = 1.0

_UNLIMITED = 2**63
_EXPECTED_MOVES = 25  # left in a game whose clock does not say
_RESERVE_SECONDS = 0.02  # for the caller to get the move to the clock


@dataclass(frozen=True)
class Clock:
    """The mover's clock, in seconds. `moves_to_go` counts moves until more time is added."""

    remaining: float
    increment: float = 0.0
    moves_to_go: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "remaining", seconds("remaining", self.remaining))
        object.__setattr__(self, "increment", seconds("increment", self.increment))
        if self.moves_to_go is not None:
            moves = whole_number("moves_to_go", self.moves_to_go, 1, 1_000_000)
            object.__setattr__(self, "moves_to_go", moves)


class Limits(NamedTuple):
    seconds: float
    soft_seconds: float  # No new depth is begun after this.
    depth: int
    nodes: int


def search_limits(
    time: float | None, depth: int | None, nodes: int | None, clock: Clock | None, forced: bool
) -> Limits:
    """Checks the caller's limits and fills in the rest; `forced` means there is only one move."""
    if time is None and depth is None and nodes is None and clock is None:
        time = DEFAULT_SECONDS
    hard = math.inf if time is None else seconds("time", time)
    soft = math.inf
    if clock is not None:
        instance("clock", clock, Clock)
        usable = max(0.8 * clock.remaining - _RESERVE_SECONDS, 0.2 * clock.remaining)
        share = usable / (clock.moves_to_go or _EXPECTED_MOVES) + clock.increment
        hard = min(hard, usable, 3 * share)
        soft = 0 if forced else 0.7 * share
    return Limits(
        hard,
        soft,
        _UNLIMITED if depth is None else whole_number("depth", depth, 1),
        _UNLIMITED if nodes is None else min(whole_number("nodes", nodes, 1), _UNLIMITED),
    )
