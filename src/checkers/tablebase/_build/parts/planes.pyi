import numpy as np
from numpy.typing import NDArray

def transpose(plane: NDArray[np.uint64], out: NDArray[np.uint64]) -> None: ...
def count(plane: NDArray[np.uint64]) -> int: ...
def gather(
    table: NDArray[np.uint8],
    outcomes_only: bool,
    rows: NDArray[np.uint32],
    columns: NDArray[np.uint32],
    values: NDArray[np.uint64],
) -> None: ...
