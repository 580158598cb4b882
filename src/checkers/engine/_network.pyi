from typing import final

WEIGHTS_SIZE: int
KERNELS: tuple[str, ...]

@final
class Network:
    def __new__(cls, weights: bytes, kernel: str) -> Network: ...
