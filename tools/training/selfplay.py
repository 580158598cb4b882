"""Makes labelled positions, in tasks that any Executor can run."""

import tempfile
from concurrent.futures import Executor
from functools import cache
from pathlib import Path

import numpy as np

from checkers import Engine
from checkers.tablebase import Tablebase
from tools.training._selfplay import SelfPlay
from tools.training.recipe import Generation
from tools.training.samples import SAMPLE, Samples

_TASK_SIZE = 50_000
_TABLE_CACHE_MB = 3000  # enough for all six-piece tables
_HASH_MB = 2  # Searches are tiny, and a table that stays in the processor's cache is quicker.


def self_play(
    executor: Executor, network: bytes, tables: Path | None, generation: Generation, seed: int
) -> Samples:
    """The network travels with each task; `tables` must exist on every worker."""
    count = generation.samples
    sizes = [min(_TASK_SIZE, count - done) for done in range(0, count, _TASK_SIZE)]
    seeds = np.random.SeedSequence(seed).generate_state(len(sizes), np.uint64).tolist()
    tasks = [
        executor.submit(_play, network, tables, generation._replace(samples=size), task_seed)
        for size, task_seed in zip(sizes, seeds, strict=True)
    ]
    return np.concatenate([task.result() for task in tasks])


@cache
def _tablebase(folder: Path | None) -> Tablebase | bool:
    return False if folder is None else Tablebase(folder, cache_mb=_TABLE_CACHE_MB)


def _play(network: bytes, tables: Path | None, generation: Generation, seed: int) -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "network.nnue")
        path.write_bytes(network)
        engine = Engine(hash_mb=_HASH_MB, network=path, tablebase=_tablebase(tables))
    samples = np.zeros(generation.samples, SAMPLE)
    SelfPlay(engine._searchers[0], generation, seed).fill(samples.view(np.uint8))
    return samples
