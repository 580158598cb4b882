"""The network's parameters as one vector of floats, and their fixed-point form."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkers.engine.network import network_file
from tools.training._gradient import SIZES

Vector = NDArray[np.float32]
INPUTS, WIDTH, SECOND, THIRD, BUCKETS = SIZES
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
    "second_weights": Layer((BUCKETS, SECOND, PRODUCTS), 64, 127 / 64, 0, 0.06),
    "second_biases": Layer((BUCKETS, SECOND), 8192, 16, 0.4, 0),
    "third_weights": Layer((BUCKETS, SECOND, THIRD), 1024, 4, 0, 0.25),
    "third_biases": Layer((BUCKETS, THIRD), 1 << 23, 16, 0.4, 0),
    "output_weights": Layer((BUCKETS, THIRD), 1024, 4, 0, 0.15),
    "output_biases": Layer((BUCKETS,), 1 << 23, 16, 0, 0),
}


def per_parameter(field: str) -> Vector:
    """One of Layer's fields, repeated for each parameter of each layer."""
    parts = [np.full(math.prod(layer.shape), getattr(layer, field)) for layer in LAYERS.values()]
    return np.concatenate(parts).astype(np.float32)


def layers_of(parameters: Vector) -> dict[str, Vector]:
    """Views of the vector, by layer."""
    ends = np.cumsum([math.prod(layer.shape) for layer in LAYERS.values()])
    parts = zip(LAYERS.items(), np.split(parameters, ends[:-1]), strict=True)
    return {name: part.reshape(layer.shape) for (name, layer), part in parts}


def random_parameters(rng: np.random.Generator) -> Vector:
    normal = rng.normal(per_parameter("initial_mean"), per_parameter("initial_spread"))
    parameters = normal.astype(np.float32)
    for layer in layers_of(parameters).values():
        if len(layer) == BUCKETS:
            layer[1:] = layer[0]  # Heads that start alike want the same of the first layer.
    return parameters


def quantised_file(parameters: Vector) -> bytes:
    """A network file, with the weights arranged as `Weights` in kernels.h."""
    whole = layers_of(np.rint(parameters * per_parameter("scale")))
    second = whole["second_weights"].reshape(BUCKETS, SECOND, -1, 4).transpose(0, 2, 1, 3)
    third = whole["third_weights"].reshape(BUCKETS, -1, 2, THIRD).transpose(0, 1, 3, 2)
    parts = [
        np.pad(whole["rows"], ((0, 1), (0, 0))).astype("<i2").tobytes(),
        whole["biases"].astype("<i2").tobytes(),
    ]
    for bucket in range(BUCKETS):
        parts += [
            second[bucket].astype("i1").tobytes(),
            whole["second_biases"][bucket].astype("<i4").tobytes(),
            third[bucket].astype("<i2").tobytes(),
            whole["third_biases"][bucket].astype("<i4").tobytes(),
            whole["output_weights"][bucket].astype("<i2").tobytes(),
            np.pad(whole["output_biases"][bucket : bucket + 1], (0, 15)).astype("<i4").tobytes(),
        ]
    return network_file(b"".join(parts))
