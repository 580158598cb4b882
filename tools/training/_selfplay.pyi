from typing import final

import numpy as np
from numpy.typing import NDArray

from checkers.engine._search.deepening import Searcher
from tools.training.recipe import Generation

@final
class SelfPlay:
    def __new__(cls, searcher: Searcher, generation: Generation, seed: int) -> SelfPlay: ...
    def fill(self, buffer: NDArray[np.uint8]) -> None: ...
