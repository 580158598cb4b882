"""What a search found."""

from dataclasses import dataclass

from checkers.move import Move


@dataclass(frozen=True)
class SearchResult:
    """A move with its score, for the mover and about 100 to a man, and the line expected.

    `win_in` is the number of plies to a proven end, negative when losing, or None.
    """

    move: Move
    score: int
    pv: tuple[Move, ...]
    depth: int
    nodes: int
    seconds: float
    win_in: int | None

    def __str__(self) -> str:
        if self.win_in is None:
            verdict = f"score {self.score:+d}"
        else:
            verdict = f"{'wins' if self.win_in > 0 else 'loses'} in {abs(self.win_in)}"
        return f"{self.move} ({verdict}, depth {self.depth})"
