"""Fits the network to labelled positions with AdamW."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tools.training._gradient import loss
from tools.training.model import Vector, per_parameter
from tools.training.samples import Samples

BATCH_SIZE = 8192
_CACHE_LINE = 64
_WARM_UP_STEPS = 100
_MOMENTUM, _SQUARE_MOMENTUM = 0.9, 0.995
_WEIGHT_DECAY = 0.02
_SCALES, _LIMITS = per_parameter("scale"), per_parameter("limit")


def mean_loss(parameters: Vector, samples: Samples) -> float:
    return loss(_rounded(parameters), samples.view(np.uint8), None) / len(samples)


def train(
    start: Vector,
    samples: Samples,
    steps: int,
    peak_rate: float,
    rng: np.random.Generator,
    threads: int,
) -> Vector:
    """The parameters after so many batches, at a rate that falls in a line to 0."""
    parameters = start.copy()
    mean, mean_square = np.zeros_like(start), np.zeros_like(start)
    batches = _batches(samples, rng)
    with ThreadPoolExecutor(threads) as pool:
        for step in range(1, steps + 1):
            shares = np.array_split(next(batches), threads)
            gradient = sum(pool.map(_gradient, [_rounded(parameters)] * threads, shares))
            mean += (1 - _MOMENTUM) * (gradient - mean)
            mean_square += (1 - _SQUARE_MOMENTUM) * (gradient * gradient - mean_square)
            correction = (1 - _SQUARE_MOMENTUM**step) ** 0.5 / (1 - _MOMENTUM**step)
            rate = peak_rate * min(step / _WARM_UP_STEPS, 1) * (1 - (step - 1) / steps)
            parameters *= 1 - rate * _WEIGHT_DECAY
            parameters -= rate * correction * mean / (np.sqrt(mean_square) + 1e-4)
            np.clip(parameters, -_LIMITS, _LIMITS, out=parameters)
    return parameters


def _aligned_like(vector: Vector) -> Vector:
    """An empty vector that starts on a cache line, so that no wide load spans two."""
    spare = np.empty(len(vector) + _CACHE_LINE, np.float32)
    start = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
    return spare[start : start + len(vector)]


def _rounded(parameters: Vector) -> Vector:
    """The weights as the engine will hold them, so that training allows for the rounding."""
    rounded = _aligned_like(parameters)
    np.divide(np.rint(parameters * _SCALES), _SCALES, out=rounded)
    return rounded


def _gradient(parameters: Vector, samples: Samples) -> Vector:
    # A tiny floor keeps the averages of dead units out of the slow, subnormal floats.
    gradient = _aligned_like(parameters)
    gradient.fill(1e-12)
    by_bucket = samples.take(np.argsort(samples["bucket"].astype(np.int8), kind="stable"))
    loss(parameters, by_bucket.view(np.uint8), gradient)
    return gradient


def _batches(samples: Samples, rng: np.random.Generator) -> Iterator[Samples]:
    while True:
        order = rng.permutation(len(samples))
        for indices in np.array_split(order, max(1, len(samples) // BATCH_SIZE)):
            yield samples.take(indices)
