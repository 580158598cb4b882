"""The evaluation network's file: a header, then the weights as kernels.h lays them out."""

import os
import struct
import zlib
from functools import cache
from pathlib import Path

from checkers.engine._network import KERNELS, WEIGHTS_SIZE, Network
from checkers.errors import InvalidArgumentError, NetworkFileError

SHIPPED_NETWORK = Path(__file__).with_name("default.nnue")
KERNEL_VARIABLE = "CHECKERS_KERNEL"

_MAGIC = b"CKRSNNUE"
_VERSION = 1
_HEADER = struct.Struct("<8sII")  # magic, version, CRC-32 of the weights


def chosen_kernel() -> str:
    """The best kernel that this processor runs, unless the environment asks for another."""
    kernel = os.environ.get(KERNEL_VARIABLE, "").strip().lower() or KERNELS[0]
    if kernel not in KERNELS:
        choices = " or ".join(KERNELS)
        raise InvalidArgumentError(f"{KERNEL_VARIABLE} is {kernel!r}; here it can be {choices}")
    return kernel


def load_network(path: Path | None, kernel: str) -> Network:
    """The network in the file, or the shipped one."""
    return _shipped_network(kernel) if path is None else _read(path, kernel)


def network_file(weights: bytes) -> bytes:
    """The contents of a file that holds these weights."""
    return _HEADER.pack(_MAGIC, _VERSION, zlib.crc32(weights)) + weights


@cache
def _shipped_network(kernel: str) -> Network:
    return _read(SHIPPED_NETWORK, kernel)


def _read(path: Path, kernel: str) -> Network:
    return Network(read_weights(path), kernel)


def read_weights(path: Path) -> bytes:
    """The weights in a network file, once it has been checked."""
    try:
        with path.open("rb") as file:
            header, weights = file.read(_HEADER.size), file.read(WEIGHTS_SIZE + 1)
    except OSError as error:
        raise NetworkFileError(f"cannot read the network {path}: {error.strerror}") from None
    if len(header) < _HEADER.size or not header.startswith(_MAGIC):
        raise NetworkFileError(f"{path} is not a network file")
    _, version, checksum = _HEADER.unpack(header)
    if version != _VERSION:
        raise NetworkFileError(
            f"{path} has network format {version}; this release reads format {_VERSION}"
        )
    if len(weights) != WEIGHTS_SIZE:
        raise NetworkFileError(f"{path} is damaged: it has the wrong length")
    if zlib.crc32(weights) != checksum:
        raise NetworkFileError(f"{path} is damaged: its checksum does not match")
    return weights
