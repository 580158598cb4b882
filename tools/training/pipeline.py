"""Generations of self-play and training, each saved as it ends so that a run can resume."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np

from tools.training.model import quantised_file, random_parameters
from tools.training.recipe import Generation
from tools.training.samples import Samples
from tools.training.selfplay import self_play
from tools.training.train import BATCH_SIZE, mean_loss, train

_HELD_OUT_SHARE = 100  # One sample in so many, from the newest, is only measured.


def run(
    recipe: Sequence[Generation],
    folder: Path,
    executor: Executor,
    tables: Path | None,
    threads: int,
) -> Path:
    """Does whatever `folder` does not hold yet, and returns the path of the last network."""
    folder.mkdir(parents=True, exist_ok=True)
    parameters = random_parameters(np.random.default_rng(0))
    network = quantised_file(np.zeros_like(parameters))  # counts material and nothing else
    for number, generation in enumerate(recipe, start=1):
        played, trained = folder / f"samples-{number}.npy", folder / f"parameters-{number}.npy"
        if not played.exists():
            started = time.monotonic()
            samples = self_play(
                executor,
                network,
                tables if generation.tables else None,
                generation.samples,
                generation.nodes,
                seed=number,
            )
            with _whole_file(played) as file:
                np.save(file, samples)
            _log(number, f"{len(samples):,} samples", started)
        if not trained.exists():
            started = time.monotonic()
            samples = _newest_samples(folder, number, generation.window)
            held_out, samples = np.split(samples, [generation.samples // _HELD_OUT_SHARE])
            before = mean_loss(parameters, held_out)
            steps = generation.seen // BATCH_SIZE
            rng = np.random.default_rng(number)
            parameters = train(parameters, samples, steps, generation.rate, rng, threads)
            with _whole_file(trained) as file:
                np.save(file, parameters)
            _log(number, f"loss {before:.5f} -> {mean_loss(parameters, held_out):.5f}", started)
        parameters = np.load(trained)
        network = quantised_file(parameters)
        with _whole_file(folder / f"network-{number}.nnue") as file:
            file.write(network)
    return folder / f"network-{len(recipe)}.nnue"


def _newest_samples(folder: Path, number: int, window: int) -> Samples:
    numbers = range(number, max(0, number - window), -1)
    return np.concatenate([np.load(folder / f"samples-{each}.npy") for each in numbers])


@contextmanager
def _whole_file(path: Path) -> Iterator[BinaryIO]:
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        yield file
    partial.replace(path)


def _log(number: int, message: str, started: float) -> None:
    print(f"generation {number}: {message} ({time.monotonic() - started:.0f} s)", flush=True)
