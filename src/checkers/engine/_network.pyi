from typing import final

WEIGHTS_SIZE: int
HAS_AVX2: bool

@final
class Network:
    def __new__(cls, weights: bytes, avx2: bool) -> Network: ...
