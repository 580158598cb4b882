"""An opening book's file, as docs/internals/book.md describes it."""

import struct
import zlib
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from checkers.board import Board
from checkers.errors import BookError, InvalidFenError

MOST_POSITIONS = 5_000_000
MOST_POINTS = 2000  # the end of the evaluation's range, since a book proves nothing
REFUTED_POINTS = 10

_MAGIC = b"CKRSBOOK"
_VERSION = 1
_HEADER = struct.Struct("<8sII")  # magic, version, CRC-32 of the rest
_COUNTS = struct.Struct("<II")  # positions, moves
_KEY_BYTES, _MOVE_BYTES = 13, 2
_KING_PLANES = 1, 5
_MOST_MOVES = 24 * MOST_POSITIONS


class Rating(NamedTuple):
    """A move's score. One that is not `searched` is a quick guess, which is never played."""

    score: int
    searched: bool


def is_refuted(ratings: Sequence[Rating]) -> bool:
    """Whether every searched move has fallen well below a guess."""
    return all(score <= max(ratings).score - REFUTED_POINTS for score, known in ratings if known)


class Study(NamedTuple):
    """What deepening has spent on a position, so that it can go on from the file alone."""

    effort: int  # Its deepest check had 2 to this power nodes; 0 if it has had none.
    played: bool = False

    @property
    def nodes(self) -> int:
        return 1 << self.effort if self.effort else 0


UNSTUDIED = Study(0)


def book_file(
    positions: Mapping[Board, Sequence[Rating]], studies: Mapping[Board, Study] | None = None
) -> bytes:
    """The contents of a file with these positions, each with a Rating for every legal move."""
    boards = sorted(positions, key=lambda board: board.key)
    keys = b"".join([board.key.to_bytes(_KEY_BYTES, "big") for board in boards])
    widths = bytes([len(positions[board]) for board in boards])
    codes = [2 * score + searched for board in boards for score, searched in positions[board]]
    moves = struct.pack(f">{len(codes)}h", *codes)
    tables = _planes(keys, _KEY_BYTES) + widths + _planes(moves, _MOVE_BYTES)
    body = _COUNTS.pack(len(boards), len(codes)) + zlib.compress(tables)
    if studies and set(studies.values()) != {UNSTUDIED}:
        marks = [2 * studies[board].effort + studies[board].played for board in boards]
        body += zlib.compress(bytes(marks))
    return _HEADER.pack(_MAGIC, _VERSION, zlib.crc32(body)) + body


def _planes(records: bytes, size: int) -> bytes:
    """Every record's first byte, then every second byte and so on, which deflates far better."""
    return b"".join(records[byte::size] for byte in range(size))


class BookFile:
    """A checked file in memory. Only the positions that are asked for are unpacked."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.positions, self._move_count, tables, self._appendix = self._read()
        keys_end = _KEY_BYTES * self.positions
        widths_end = keys_end + self.positions
        self._keys, self._moves = tables[:keys_end], tables[widths_end:]
        self._starts = list(accumulate(tables[keys_end:widths_end], initial=0))
        if self._starts[-1] != self._move_count:
            raise self._damaged("its moves do not add up")
        first, last = (plane * self.positions for plane in _KING_PLANES)
        if self._keys[first:last].strip(b"\0"):
            raise self._damaged("it holds a position with a king")

    def ratings(self, board: Board) -> list[Rating]:
        """One for each legal move, in their order; none if the position is not in the book."""
        key = board.key.to_bytes(_KEY_BYTES, "big")
        place = bisect_left(range(self.positions), key, key=self._key)
        if place == self.positions or self._key(place) != key:
            return []
        ratings = list(map(self._rating, range(self._starts[place], self._starts[place + 1])))
        if len(ratings) != len(board.legal_moves) or not any(each.searched for each in ratings):
            raise self._damaged(f"its moves do not fit {board.fen()}")
        return ratings

    def boards(self) -> Iterator[Board]:
        keys = list(map(self._key, range(self.positions)))
        if keys != sorted(set(keys)):
            raise self._damaged("its positions are out of order")
        for key in keys:
            try:
                yield Board.from_key(int.from_bytes(key, "big"))
            except InvalidFenError:
                raise self._damaged("it holds an impossible position") from None

    def studies(self) -> list[Study]:
        """One for each of `boards`."""
        if not self._appendix:
            return [UNSTUDIED] * self.positions
        marks, _ = self._inflated(self._appendix, self.positions)
        return [Study(mark >> 1, bool(mark & 1)) for mark in marks]

    def _key(self, place: int) -> bytes:
        return self._keys[place :: self.positions]

    def _rating(self, place: int) -> Rating:
        code = int.from_bytes(self._moves[place :: self._move_count], "big", signed=True)
        if abs(code >> 1) > MOST_POINTS:
            raise self._damaged("it holds an impossible score")
        return Rating(code >> 1, bool(code & 1))

    def _read(self) -> tuple[int, int, bytes, bytes]:
        try:
            with self.path.open("rb") as file:
                header = file.read(_HEADER.size)
                if not header.startswith(_MAGIC):
                    raise BookError(f"{self.path} is not an opening book")
                body = file.read()
        except OSError as error:
            raise BookError(f"cannot read the book {self.path}: {error.strerror}") from None
        if len(body) < _COUNTS.size:
            raise self._damaged("it is cut short")
        _, version, checksum = _HEADER.unpack(header)
        if version != _VERSION:
            raise BookError(f"{self.path} has book format {version}; this release reads {_VERSION}")
        if zlib.crc32(body) != checksum:
            raise self._damaged("its checksum does not match")
        positions, moves = _COUNTS.unpack_from(body)
        if positions > moves or moves > _MOST_MOVES:
            raise self._damaged("its counts are impossible")
        size = (_KEY_BYTES + 1) * positions + _MOVE_BYTES * moves
        return positions, moves, *self._inflated(body[_COUNTS.size :], size)

    def _inflated(self, data: bytes, size: int) -> tuple[bytes, bytes]:
        """The first zlib stream's contents, and what follows it."""
        stream = zlib.decompressobj()
        try:
            contents = stream.decompress(data, size + 1)
        except zlib.error:
            raise self._damaged("it cannot be decompressed") from None
        if len(contents) != size:
            raise self._damaged("it has the wrong length")
        return contents, stream.unused_data

    def _damaged(self, reason: str) -> BookError:
        return BookError(f"{self.path} is damaged: {reason}")
