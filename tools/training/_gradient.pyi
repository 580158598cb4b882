import numpy as np
from numpy.typing import NDArray

SIZES: tuple[int, int, int, int, int, int]
PATTERN_SHAPE: tuple[int, int, int]
PATTERN_SCALE: int

def losses(
    parameters: NDArray[np.float32],
    patterns: NDArray[np.int8],
    samples: NDArray[np.uint8],
    gradient: NDArray[np.float32] | None = None,
    traces: NDArray[np.uint8] | None = None,
) -> tuple[float, float]: ...
def train_window(
    window: int,
    traces: NDArray[np.uint8],
    learners: NDArray[np.float32],
    patterns: NDArray[np.int8],
    rate: float,
    decay: float,
) -> None: ...
