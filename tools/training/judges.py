"""A round of the judges' training: `python -m tools.training.judges TABLES FOLDER`.

Run it from the project's root, after `python -m tools.training.build`.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from checkers import Engine
from checkers._system.cores import usable_cores
from checkers.engine.network.evaluation import JUDGES_SIZE
from checkers.engine.network.files import SHIPPED_JUDGES, network_file, read_weights
from checkers.tablebase import Tablebase
from tools.training._endings import Endings
from tools.training.model import Vector, material_model, quantised, unquantised
from tools.training.samples import SAMPLE, Samples
from tools.training.train import BATCH_SIZE, mean_loss, train_one

_PIECES = 6, 7, 8  # the most that each judge knows
_TASKS, _TASK_SIZE = 30, 1_000_000
_SEEN, _RATE = 180_000_000, 0.003  # for each judge
_HELD_OUT_SHARE = 100


def labelled_endings(tables: Tablebase, count: int, seed: int) -> Samples:
    samples = np.zeros(count, SAMPLE)
    Endings(Engine(hash_mb=2)._searchers[0], tables._prober, seed).fill(samples.view(np.uint8))
    return samples


def trained_judge(samples: Samples, steps: int, judge: int) -> Vector:
    """It goes on from the shipped one, with no patterns, which another network may change."""
    shipped = unquantised(read_weights(SHIPPED_JUDGES, JUDGES_SIZE), len(_PIECES))
    start = material_model()
    start.buckets[judge] = shipped[judge]
    samples = samples[samples["bucket"] == judge]
    held_out, samples = np.split(samples, [len(samples) // _HELD_OUT_SHARE])
    model = train_one(start, judge, samples, steps, _RATE, np.random.default_rng(judge))
    loss = mean_loss(model, held_out)
    print(f"{_PIECES[judge]} pieces: {len(samples):,} samples, loss {loss:.5f}", flush=True)
    parameters: Vector = model.buckets[judge]
    return parameters


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.training.judges", description=__doc__)
    parser.add_argument("tables", type=Path)
    parser.add_argument("folder", type=Path, help="for judges.nnue, and every round's samples")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    tables = Tablebase(arguments.tables, cache_mb=2000)
    if tables.max_pieces < _PIECES[-1]:
        parser.error(f"{arguments.tables} holds only {tables.max_pieces} pieces")
    rounds = [np.load(path) for path in sorted(arguments.folder.glob("endings-*.npy"))]
    seeds = range(len(rounds) * _TASKS, (len(rounds) + 1) * _TASKS)
    with ThreadPoolExecutor(usable_cores()) as pool:
        parts = pool.map(partial(labelled_endings, tables, _TASK_SIZE), seeds)
        newest = np.concatenate(list(parts))
        np.save(arguments.folder / f"endings-{len(rounds)}.npy", newest)
        train = partial(trained_judge, np.concatenate([newest, *rounds]), _SEEN // BATCH_SIZE)
        judges = np.stack(list(pool.map(train, range(len(_PIECES)))))
    (arguments.folder / "judges.nnue").write_bytes(network_file(quantised(judges)))


if __name__ == "__main__":
    main()
