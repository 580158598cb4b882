import numpy as np
from numpy.typing import NDArray

class Armies:
    pieces: NDArray[np.uint32]
    kings: NDArray[np.uint32]
    men_rank: NDArray[np.uint32]
    king_rank: NDArray[np.uint32]
    after_step: NDArray[np.int32]
    used: NDArray[np.uint64]
    occupied: NDArray[np.uint64]
    without: NDArray[np.uint16]
    def __init__(self, size: int) -> None: ...
