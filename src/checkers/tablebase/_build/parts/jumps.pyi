from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from checkers.tablebase._build.parts.armies import Armies

def play_jumps(
    pieces: NDArray[np.uint32],
    kings: NDArray[np.uint32],
    victims: Sequence[Armies],
    first_column: int,
    wanted: NDArray[np.uint64],
    after: Sequence[NDArray[np.uint64]],
    values: NDArray[np.uint64],
) -> tuple[NDArray[np.uint64], int]: ...
