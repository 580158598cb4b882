import numpy as np
from numpy.typing import NDArray

_Side = tuple[NDArray[np.uint16], NDArray[np.uint64], NDArray[np.uint64]]

def take_exits(
    values: NDArray[np.uint64],
    quiet: NDArray[np.uint64],
    rows: NDArray[np.intp],
    after: NDArray[np.uint64],
    rows_after: NDArray[np.int32],
) -> None: ...
def force_wins(attacker: _Side, defender: _Side) -> None: ...
