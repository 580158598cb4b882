"""The network's parameters as the trainer holds them, and their form in a file."""

import math
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkers.engine.network.files import network_file, read_weights
from tools.training._gradient import PATTERN_SHAPE, SIZES

Vector = NDArray[np.float32]
INPUTS, WIDTH, SECOND, THIRD, OUTPUTS, BUCKETS = SIZES
PRODUCTS = WIDTH // 2


class Model(NamedTuple):
    buckets: Vector  # a row of parameters for each
    patterns: NDArray[np.int8]  # as the engine holds them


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

# The structure of layout.h.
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


def random_model(rng: np.random.Generator) -> Model:
    normal = rng.normal(per_parameter("initial_mean"), per_parameter("initial_spread"))
    # Buckets that start alike can learn from one another.
    return Model(np.tile(normal.astype(np.float32), (BUCKETS, 1)), np.zeros(PATTERN_SHAPE, np.int8))


def material_model() -> Model:
    """A network that counts material and nothing else, and knows how little that tells."""
    parameters = np.zeros((BUCKETS, len(per_parameter("scale"))), np.float32)
    layers_of(parameters)["output_biases"][:] = 0, 0.25
    return Model(parameters, np.zeros(PATTERN_SHAPE, np.int8))


def quantised_file(model: Model) -> bytes:
    """A network file that holds the model, rounded."""
    return network_file(quantised(model.buckets) + model.patterns.tobytes())


def quantised(buckets: Vector) -> bytes:
    weights = np.zeros(len(buckets), _WEIGHTS)
    whole = layers_of(np.rint(buckets * per_parameter("scale")))
    for name, stored in _stored_layers(weights).items():
        stored[...] = whole[name].reshape(stored.shape)
    return weights.tobytes()


def model_in(path: Path) -> Model:
    """The inverse of `quantised_file`."""
    weights = read_weights(path)
    patterns = np.frombuffer(weights, np.int8, offset=BUCKETS * _WEIGHTS.itemsize)
    return Model(unquantised(weights, BUCKETS), patterns.reshape(PATTERN_SHAPE))


def unquantised(weights: bytes, count: int) -> Vector:
    stored = _stored_layers(np.frombuffer(weights, _WEIGHTS, count))
    whole = np.hstack([stored[name].reshape(count, -1) for name in LAYERS])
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
