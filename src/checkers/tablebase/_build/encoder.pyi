import numpy as np
from numpy.typing import NDArray

from checkers.tablebase._slices import Part, Slice

def encode(
    counts: Slice, outcomes_only: bool, values: NDArray[np.uint8]
) -> tuple[bytes, bytearray]: ...
def encode_part(
    part: Part, values: NDArray[np.uint64], stored: NDArray[np.uint64]
) -> tuple[bytes, bytearray]: ...
def decode(
    counts: Slice, outcomes_only: bool, lengths: bytes, body: bytes, values: NDArray[np.uint8]
) -> bool: ...
def decode_part(part: Part, lengths: bytes, body: bytes, values: NDArray[np.uint64]) -> bool: ...
