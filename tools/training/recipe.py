"""The generations of self-play and training that lead from nothing to a network like ours."""

from typing import NamedTuple

_FEWEST_SAMPLES = 200


class Generation(NamedTuple):
    samples: int  # labelled positions from self-play by the network before
    nodes: int  # No new depth is begun after this many nodes of a move's search.
    tables: bool  # whether self-play consults the endgame tables
    window: int  # how many generations' samples are trained on, this one included
    seen: int  # samples that pass through training, repeats included
    rate: float
    scattered: float = 0  # the share of starts that are strewn at random; most are dropped
    table_lines: int = 1  # side lines for each move within the tables, which label them for nothing
    endings_only: bool = False  # whether to train just the network for up to 6 pieces

    def scaled(self, factor: float) -> "Generation":
        samples = max(_FEWEST_SAMPLES, round(factor * self.samples))
        return self._replace(samples=samples, seen=round(factor * self.seen))


RECIPE = [
    Generation(500_000, 200, False, 1, 3_000_000, 0.004),
    Generation(700_000, 300, False, 1, 4_000_000, 0.004),
    Generation(1_000_000, 400, False, 2, 7_000_000, 0.004),
    Generation(1_500_000, 500, False, 2, 10_000_000, 0.004),
    Generation(1_500_000, 500, True, 2, 12_000_000, 0.004),
    Generation(2_000_000, 600, True, 2, 16_000_000, 0.004),
    Generation(3_000_000, 700, True, 3, 30_000_000, 0.004),
    Generation(4_000_000, 900, True, 3, 45_000_000, 0.004),
    Generation(6_000_000, 700, True, 3, 60_000_000, 0.004),
    Generation(18_000_000, 800, True, 1, 400_000_000, 0.003),
    Generation(19_000_000, 1400, True, 1, 450_000_000, 0.002),
    Generation(4_000_000, 1000, True, 2, 150_000_000, 0.0015),
    Generation(19_000_000, 1000, True, 3, 420_000_000, 0.0015),
    Generation(17_000_000, 1200, True, 4, 170_000_000, 0.002),
    Generation(10_500_000, 1200, True, 5, 400_000_000, 0.0015),
    Generation(15_000_000, 1000, True, 1, 17_000_000, 0.0002, 0.1, 3),
    Generation(13_400_000, 600, True, 2, 90_000_000, 0.003, 0.8, 12, endings_only=True),
]
