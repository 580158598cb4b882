"""Builds a folder of tables, going on from whatever is already there."""

from __future__ import annotations

import shutil
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from checkers._system.locks import locked
from checkers.errors import TablebaseError
from checkers.tablebase._build.distances import DistanceBuild
from checkers.tablebase._build.outcomes import OutcomeBuild
from checkers.tablebase._build.writing import writing_to
from checkers.tablebase._costs import DISK_MEGABYTES
from checkers.tablebase._files import all_contents
from checkers.tablebase._slices import pieces_with_distances


def build_folder(
    folder: Path,
    pieces: int,
    threads: int,
    executor: Executor | None,
    on_progress: Callable[[float, str], object],
) -> None:
    with ExitStack() as stack:
        with writing_to(folder):
            _require_space(folder, pieces)
            folder.mkdir(parents=True, exist_ok=True)
            busy = TablebaseError(f"another build is running in {folder}")
            stack.enter_context(locked(folder / "build.lock", busy))
        pool = ThreadPoolExecutor(threads, "checkers-tablebase")
        stack.callback(pool.shutdown, cancel_futures=True)
        distances = DistanceBuild(folder, pieces_with_distances(pieces), pool, threads)
        outcomes = OutcomeBuild(folder, pieces)
        work_done = distances.work_done + outcomes.work_done

        def advance(work: float, step: str) -> None:
            nonlocal work_done
            work_done += work
            on_progress(min(1.0, work_done / (distances.work + outcomes.work)), step)

        try:
            distances.run(advance)
            outcomes.run(executor or pool, advance)
        except MemoryError:
            raise TablebaseError(f"there is not enough memory to build {pieces} pieces") from None
        on_progress(1.0, "done")


def _require_space(folder: Path, pieces: int) -> None:
    written = sum(
        path.stat().st_size
        for contents in all_contents(pieces)
        for path in folder.glob(contents.name + "*")
    )
    needed = DISK_MEGABYTES[pieces] - written // 10**6
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not nearest.is_dir():
        raise TablebaseError(f"{nearest} is not a folder")
    free = shutil.disk_usage(nearest).free // 10**6
    if free < needed:
        raise TablebaseError(
            f"{pieces} pieces need {needed:,} MB more in {folder}, but only {free:,} MB are free"
        )
