"""Where matches, books and self-play run: on local processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib import import_module
from itertools import islice
from multiprocessing.connection import Connection, wait
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from checkers._checks import instance, whole_number
from checkers._system.cores import usable_cores
from checkers._system.tasks import supervising
from checkers.arena._child import WAKING_SECONDS, kill_children
from checkers.arena.errors import MatchError
from checkers.errors import CheckersError, InvalidArgumentError, MissingExtraError

T = TypeVar("T")

_MOST_WORKERS = 1024
# Enough to fill a cluster, yet few enough that the two games of a pair end close together.
_MOST_SUBMITTED = 512
_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there.
_GRACE_SECONDS = 0.25
_CONNECT_SECONDS = 10


def open_executor(
    workers: int | None = None, scheduler: str | None = None
) -> AbstractContextManager[Executor]:
    """`workers` local processes (default: one a core), or the Dask cluster at `scheduler`.

    Windows runs at most 61. Use it in a `with` block. Leaving it abandons all unfinished work.
    """
    if scheduler is None:
        count = usable_cores() if workers is None else workers
        return _local_processes(whole_number("workers", count, 1, _MOST_WORKERS))
    if workers is not None:
        raise InvalidArgumentError("give workers or a scheduler, not both: a cluster has its own")
    return _dask_cluster(instance("scheduler", scheduler, str))


def results_of(
    executor: Executor,
    function: Callable[..., T],
    tasks: Sequence[tuple[Any, ...]],
    failure: type[CheckersError],
) -> Generator[T, None, None]:
    """The results as they come. Closing the generator cancels the tasks that have not begun."""
    waiting = iter(tasks)
    submitted: set[Future[T]] = set()
    finished: SimpleQueue[Future[T]] = SimpleQueue()
    with supervising(submitted, failure):
        for _ in tasks:
            for arguments in islice(waiting, _MOST_SUBMITTED - len(submitted)):
                submitted.add(future := executor.submit(function, *arguments))
                future.add_done_callback(finished.put)
            submitted.remove(future := _next_of(finished))
            yield future.result()


def _next_of(finished: SimpleQueue[Future[T]]) -> Future[T]:
    while True:
        with suppress(Empty):
            return finished.get(timeout=WAKING_SECONDS)


@contextmanager
def _local_processes(workers: int) -> Iterator[Executor]:
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    dismissal, dismiss = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, initializer=_prepare_worker, initargs=(dismissal,))
    try:
        yield pool
    finally:
        timer = threading.Timer(_GRACE_SECONDS, dismiss.send, [None])
        timer.start()
        pool.shutdown(cancel_futures=True)
        timer.cancel()
        timer.join()
        dismiss.close()
        dismissal.close()


def _prepare_worker(dismissal: Connection) -> None:
    """Leaves Ctrl-C to the parent, and makes sure that the worker never outlives it."""

    def exit_when_unwanted() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        wait([parent.sentinel, dismissal])
        kill_children()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_when_unwanted, daemon=True).start()


@contextmanager
def _dask_cluster(scheduler: str) -> Iterator[Executor]:
    try:
        distributed = import_module("distributed")  # It is optional, and not typed.
    except ImportError:
        raise MissingExtraError.for_extra("running on a Dask cluster", "cluster") from None
    try:
        distributed.comm.get_address_host(scheduler)  # A Client stalls on a malformed address.
        client = distributed.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise MatchError(f"cannot reach a Dask scheduler at {scheduler!r}: {error}") from None
    with client:
        # Dask would otherwise run two calls with equal arguments only once.
        executor = client.get_executor(pure=False)
        try:
            yield executor
        finally:
            executor.shutdown(wait=False)
