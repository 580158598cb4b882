"""Tasks that have been handed to an executor."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import contextmanager
from typing import TypeVar

from checkers.errors import CheckersError

T = TypeVar("T")


@contextmanager
def supervising(
    submitted: set[Future[T]] | deque[Future[T]], failure: type[CheckersError]
) -> Iterator[None]:
    """Turns the executor's errors into `failure`, and in the end cancels what is `submitted`."""
    try:
        yield
    except (BrokenExecutor, CancelledError) as error:
        submitted.clear()  # A broken pool is failing them all, and trips on one that is cancelled.
        raise failure(f"the workers were lost: {str(error) or 'a task was cancelled'}") from None
    except (CheckersError, MemoryError):
        raise
    except Exception as error:  # Each kind of executor has errors of its own.
        raise failure(f"a worker failed: {type(error).__name__}: {error}") from error
    finally:
        for future in submitted:
            future.cancel()
