"""The values that the solver reads back: of the smaller endings, and of parts that are solved."""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from checkers.errors import TablebaseError
from checkers.tablebase._build.encoder import decode, decode_part
from checkers.tablebase._build.parts.armies import Armies
from checkers.tablebase._build.parts.jumps import play_jumps
from checkers.tablebase._build.parts.planes import gather, transpose
from checkers.tablebase._files import Contents, Section, TableFile
from checkers.tablebase._index import armies_in, index_size
from checkers.tablebase._slices import Ending, Part, Slice, Troop, troops

Bits = NDArray[np.uint64]  # as planes.pyx describes them

armies = functools.cache(Armies)


def rows_of(troop: Troop) -> slice:
    return slice(armies_in(troop).start, armies_in(troop).stop)


def words_of(troop: Troop) -> slice:
    return slice(armies_in(troop).start // 64, armies_in(troop).stop // 64)


def blank_values(part: Part) -> Bits:
    """Every position lost, until a move shows better."""
    shape = 2, len(armies_in(part.mover)), len(armies_in(part.waiting)) // 64
    return np.full(shape, 2**64 - 1, np.uint64)


def read_part(file: TableFile, section: Section) -> Bits:
    assert isinstance(section.key, Part)
    values = blank_values(section.key)
    if not decode_part(section.key, section.code_lengths, file.body(section), values):
        raise file.undecodable(section)
    return values


def _read_slice(file: TableFile, section: Section) -> Iterator[tuple[Part, Bits]]:
    material, outcomes_only = section.key, file.contents.outcomes_only
    assert isinstance(material, Slice)
    table = np.empty(index_size(material), np.uint8)
    if not decode(material, outcomes_only, section.code_lengths, file.body(section), table):
        raise file.undecodable(section)
    # What one counts for in each digit of the index but the last.
    own_kings = index_size(Slice(0, 0, 0, material.enemy_kings))
    enemy_men = index_size(material._replace(men=0, enemy_men=0))
    own_men = index_size(material._replace(men=0))
    for part in file.contents.ending.parts():
        if part.slice == material:
            own, enemy = armies(part.mover.pieces), armies(part.waiting.pieces)
            rows, columns = rows_of(part.mover), rows_of(part.waiting)
            values = blank_values(part)
            gather(
                table,
                outcomes_only,
                own.men_rank[rows] * own_men + own.king_rank[rows] * own_kings,
                enemy.men_rank[columns] * enemy_men + enemy.king_rank[columns],
                values,
            )
            yield part, values


class SmallerEndings:
    """The endings that jumps lead to, at 2 bits a position. Each is read when first needed.

    The threads of a process share one, even if each task brings its own pickled copy.
    """

    def __init__(self, folder: Path, files: tuple[Contents, ...]) -> None:
        self._folder = folder
        self._files = files
        self._after: dict[tuple[int, int], Bits] = {}
        self._lock = threading.RLock()
        self._is_closed = False

    def __reduce__(self) -> tuple[Callable[..., SmallerEndings], tuple[object, ...]]:
        return _shared, (self._folder, self._files)

    def close(self) -> None:
        """Makes the tasks that still use it give up soon, so that Ctrl-C need not wait for them."""
        self._is_closed = True

    def add_jumps(self, part: Part, values: Bits, wanted: Bits | None = None) -> tuple[Bits, int]:
        """See `play_jumps`. By default every column is wanted."""
        if self._is_closed:
            raise CancelledError
        mover, waiting = part
        own, rows = armies(mover.pieces), rows_of(mover)
        sizes = range(waiting.pieces, 0, -1)
        return play_jumps(
            own.pieces[rows],
            own.kings[rows],
            [armies(size) for size in sizes],
            rows_of(waiting).start,
            armies(waiting.pieces).used[words_of(waiting)] if wanted is None else wanted,
            [self._after_jump(mover.pieces, size - 1) for size in sizes],
            values,
        )

    def _after_jump(self, jumpers: int, survivors: int) -> Bits:
        with self._lock:
            if (jumpers, survivors) not in self._after:
                self._after[jumpers, survivors] = self._read(jumpers, survivors)
            return self._after[jumpers, survivors]

    def _read(self, jumpers: int, survivors: int) -> Bits:
        rows, words = rows_of(troops(jumpers)[-1]).stop, words_of(troops(survivors)[-1]).stop
        after = np.full((2, rows, words), 2**64 - 1, np.uint64)  # With no survivor, all is lost.
        for part, values in self._parts(survivors, jumpers) if survivors else ():
            self.add_jumps(part, values)
            for plane, out in zip(values, after, strict=True):
                transpose(plane, out[rows_of(part.waiting), words_of(part.mover)])
        return after

    def _parts(self, movers: int, waiting: int) -> Iterator[tuple[Part, Bits]]:
        ending = Ending(max(movers, waiting), min(movers, waiting))
        contents = next(contents for contents in self._files if contents.ending == ending)
        if not self._folder.is_dir():
            raise TablebaseError(f"a worker cannot see {self._folder}: all must share that folder")
        with closing(TableFile(self._folder / contents.name, contents)) as file:
            for section in file.sections():
                if isinstance(section.key, Slice):
                    if section.key.men + section.key.kings == movers:
                        yield from _read_slice(file, section)
                elif section.key.mover.pieces == movers:
                    yield section.key, read_part(file, section)


@functools.lru_cache(maxsize=1)
def _shared(folder: Path, files: tuple[Contents, ...]) -> SmallerEndings:
    return SmallerEndings(folder, files)
