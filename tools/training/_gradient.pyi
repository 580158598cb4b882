import numpy as np
from numpy.typing import NDArray

SIZES: tuple[int, int, int, int, int, int]

def losses(
    parameters: NDArray[np.float32],
    samples: NDArray[np.uint8],
    gradient: NDArray[np.float32] | None,
) -> tuple[float, float]: ...
