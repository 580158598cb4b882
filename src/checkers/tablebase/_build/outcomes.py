"""Builds the files of format 2. Workers solve the parts, and this process alone writes them."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from pathlib import Path

from checkers.errors import CheckersError, TablebaseError
from checkers.tablebase._build.parts.known import SmallerEndings
from checkers.tablebase._build.parts.solving import solve_pair
from checkers.tablebase._build.writing import FileInProgress, Table, declared_pieces, write_manifest
from checkers.tablebase._files import IN_PARTS, contents_of
from checkers.tablebase._index import index_size
from checkers.tablebase._slices import Part, endings, pieces_with_distances

# An index takes this share of the time that one takes to solve for its distance.
_WORK_OF_AN_INDEX = 0.25


class OutcomeBuild:
    """Making one changes nothing on disk. `work` is in the units of `DistanceBuild`."""

    def __init__(self, folder: Path, pieces: int) -> None:
        self._folder = folder
        self._endings = endings(pieces)
        self._files = [
            FileInProgress(folder, *contents_of(ending))
            for ending in self._endings
            if not ending.has_distances
        ]
        self._declared_pieces = declared_pieces(folder, IN_PARTS)
        self.work = sum(_work(part) for file in self._files for part in _parts(file))
        self.work_done = sum(
            _work(part) for file in self._files for part in _parts(file)[: len(file.sections)]
        )

    def run(self, executor: Executor, advance: Callable[[float, str], None]) -> None:
        if self._files and not self._declared_pieces:
            # Thus a whole file with no manifest means damage, never a build that was killed.
            write_manifest(self._folder, IN_PARTS, pieces_with_distances(self._endings[-1].pieces))
        for file in self._files:
            ending = file.contents.ending
            self._solve(file, executor, advance)
            file.finish()
            if ending == endings(ending.pieces)[-1] and ending.pieces > self._declared_pieces:
                write_manifest(self._folder, IN_PARTS, ending.pieces)

    def _solve(
        self, file: FileInProgress, executor: Executor, advance: Callable[[float, str], None]
    ) -> None:
        ending = file.contents.ending
        readable = tuple(contents_of(smaller)[-1] for smaller in endings(ending.pieces - 1))
        smaller = SmallerEndings(self._folder, readable)
        stored = {section.key: section for section in file.sections}
        pairs = [pair for pair in ending.pairs() if pair[-1] not in stored]
        running: deque[Future[list[Table]]] = deque()

        def store_oldest() -> None:  # In order, so that the file is the same however it is built.
            with _blaming_workers():
                tables = running[0].result()
            running.popleft()
            for table in tables:
                if table.key not in stored:
                    stored[table.key] = file.append(table)
                    advance(_WORK_OF_AN_INDEX * index_size(table.key), str(ending))

        if pairs:
            advance(0, str(ending))
            file.take_partial_name()
        try:
            for pair in pairs:
                needed = [after for part in pair for after in part.exits()]
                while not all(part in stored for part in needed):
                    store_oldest()
                task = pair, smaller, file.path, file.contents, {key: stored[key] for key in needed}
                with _blaming_workers():
                    running.append(executor.submit(solve_pair, *task))
            while running:
                store_oldest()
        finally:
            for future in running:
                future.cancel()


def _parts(file: FileInProgress) -> list[Part]:
    return file.contents.ending.parts()


def _work(part: Part) -> float:
    return _WORK_OF_AN_INDEX * index_size(part)


@contextmanager
def _blaming_workers() -> Iterator[None]:
    try:
        yield
    except (CheckersError, MemoryError):
        raise
    except Exception as error:  # Each kind of executor has errors of its own.
        cause = "its task was cancelled" if isinstance(error, CancelledError) else repr(error)
        raise TablebaseError(f"a worker failed: {cause}; build again to resume") from error
