"""How the positions are divided among tables and files, and the order in which they are solved."""

from __future__ import annotations

from typing import NamedTuple

FEWEST_PIECES = 2
MOST_PIECES = 6
# With fewer pieces, the distances are small enough for the search to read them instead.
FEWEST_WITH_OUTCOMES = 5


class Slice(NamedTuple):
    """The material of a set of positions: the mover's men and kings, then the other side's."""

    men: int
    kings: int
    enemy_men: int
    enemy_kings: int

    def __str__(self) -> str:
        return f"{self.kings}K{self.men}m v {self.enemy_kings}K{self.enemy_men}m"


def mirror(material: Slice) -> Slice:
    """The same pieces with the other side to move."""
    return Slice(material.enemy_men, material.enemy_kings, material.men, material.kings)


class Ending(NamedTuple):
    """All slices with these numbers of pieces on the two sides, whichever is to move."""

    more: int
    fewer: int

    @property
    def pieces(self) -> int:
        return self.more + self.fewer

    def waves(self) -> list[list[Slice]]:
        """The slices by their number of men. Crowning leads from one wave to the one before."""
        slices = {
            Slice(men, self.more - men, enemy_men, self.fewer - enemy_men)
            for men in range(self.more + 1)
            for enemy_men in range(self.fewer + 1)
        }
        waves: list[list[Slice]] = [[] for _ in range(self.pieces + 1)]
        for material in sorted(slices | set(map(mirror, slices))):
            waves[material.men + material.enemy_men].append(material)
        return waves

    def slices(self) -> list[Slice]:
        return [material for wave in self.waves() for material in wave]

    def __str__(self) -> str:
        return f"{self.more}v{self.fewer}"


def endings(most_pieces: int) -> list[Ending]:
    """Every ending up to a number of pieces. A jump always leads to an earlier one."""
    return [
        Ending(pieces - fewer, fewer)
        for pieces in range(FEWEST_PIECES, most_pieces + 1)
        for fewer in range(pieces // 2, 0, -1)
    ]


class SliceStatistics(NamedTuple):
    """A slice's positions by their result for the mover, and its longest distances in plies."""

    wins: int
    losses: int
    draws: int
    longest_win: int | None
    longest_loss: int | None

    @property
    def positions(self) -> int:
        return self.wins + self.losses + self.draws
