"""The network's parameters as floats, a row for each bucket, and their fixed-point form."""

import math
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkers.engine.network import network_file, read_weights
from tools.training._gradient import SIZES

Vector = NDArray[np.float32]
INPUTS, WIDTH, SECOND, THIRD, OUTPUTS, BUCKETS = SIZES
PRODUCTS = WIDTH // 2


class Layer(NamedTuple):
    shape: tuple[int, ...]
    scale: int  # the integer that stands for 1.0
    limit: float  # keeps the kernels' sums from overflowing
    initial_mean: float
    initial_spread: float


LAYERS = {
    "rows": Layer((INPUTS, WIDTH), 2048, 2, 0, 0.08),
    "biases": Layer((WIDTH,), 2048, 4, 0.3, 0.1),
    "second_weights": Layer((SECOND, PRODUCTS), 64, 127 / 64, 0, 0.06),
    "second_biases": Layer((SECOND,), 8192, 16, 0.4, 0),
    "third_weights": Layer((SECOND, THIRD), 1024, 4, 0, 0.25),
    "third_biases": Layer((THIRD,), 1 << 23, 16, 0.4, 0),
    "output_weights": Layer((OUTPUTS, THIRD), 1024, 4, 0, 0.15),
    "output_biases": Layer((OUTPUTS,), 1 << 23, 16, 0, 0),
}

FIRST_LAYER = slice((INPUTS + 1) * WIDTH)  # of a bucket's parameters

# The structure of kernels.h.
_WEIGHTS = np.dtype(
    [
        ("rows", "<i2", (INPUTS + 1, WIDTH)),
        ("biases", "<i2", WIDTH),
        ("second_weights", "i1", (PRODUCTS // 4, SECOND, 4)),
        ("second_biases", "<i4", SECOND),
        ("third_weights", "<i2", (SECOND // 2, THIRD, 2)),
        ("third_biases", "<i4", THIRD),
        ("output_weights", "<i2", (OUTPUTS, THIRD)),
        ("output_biases", "<i4", 16),
    ]
)


def per_parameter(field: str) -> Vector:
    """One of Layer's fields, repeated for each of a bucket's parameters."""
    parts = [np.full(math.prod(layer.shape), getattr(layer, field)) for layer in LAYERS.values()]
    return np.concatenate(parts).astype(np.float32)


def layers_of(parameters: Vector) -> dict[str, Vector]:
    """Views of one bucket's parameters, or of all buckets', by layer."""
    ends = np.cumsum([math.prod(layer.shape) for layer in LAYERS.values()])
    parts = zip(LAYERS.items(), np.split(parameters, ends[:-1], axis=-1), strict=True)
    return {name: part.reshape(part.shape[:-1] + layer.shape) for (name, layer), part in parts}


def random_parameters(rng: np.random.Generator) -> Vector:
    normal = rng.normal(per_parameter("initial_mean"), per_parameter("initial_spread"))
    # Buckets that start alike can learn from one another.
    return np.tile(normal.astype(np.float32), (BUCKETS, 1))


def material_parameters() -> Vector:
    """A network that counts material and nothing else, and knows how little that tells."""
    parameters = np.zeros((BUCKETS, len(per_parameter("scale"))), np.float32)
    layers_of(parameters)["output_biases"][:] = 0, 0.25
    return parameters


def quantised_file(parameters: Vector) -> bytes:
    """A network file that holds the parameters, rounded."""
    weights = np.zeros(BUCKETS, _WEIGHTS)
    whole = layers_of(np.rint(parameters * per_parameter("scale")))
    for name, stored in _stored_layers(weights).items():
        stored[...] = whole[name].reshape(stored.shape)
    return network_file(weights.tobytes())


def parameters_in(path: Path) -> Vector:
    """The inverse of `quantised_file`."""
    stored = _stored_layers(np.frombuffer(read_weights(path), _WEIGHTS))
    whole = np.hstack([stored[name].reshape(BUCKETS, -1) for name in LAYERS])
    return whole.astype(np.float32) / per_parameter("scale")


def _stored_layers(weights: NDArray[np.void]) -> dict[str, NDArray[Any]]:
    """Views of the buckets' `Weights`, each with its elements in the order of its layer's."""
    return {
        "rows": weights["rows"][:, :INPUTS],
        "biases": weights["biases"],
        "second_weights": weights["second_weights"].transpose(0, 2, 1, 3),
        "second_biases": weights["second_biases"],
        "third_weights": weights["third_weights"].transpose(0, 1, 3, 2),
        "third_biases": weights["third_biases"],
        "output_weights": weights["output_weights"],
        "output_biases": weights["output_biases"][:, :OUTPUTS],
    }
