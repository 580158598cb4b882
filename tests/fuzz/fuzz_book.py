import struct
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

from checkers import Board, BookError
from checkers.openings import Book

_START = Board().key.to_bytes(13, "big")
SEEDS = [b"\x00\x00CKRSBOOK\x01\x00\x00\x00", b"\x01\x07" + _START + b"\x07" + 14 * b"\x01"]


def check(data):
    """The first two bytes are the counts under a sound header, or with no positions a raw file."""
    contents = data[2:]
    if contents and data[0]:
        body = struct.pack("<II", *data[:2]) + zlib.compress(contents)
        contents = b"CKRSBOOK" + struct.pack("<II", 1, zlib.crc32(body)) + body
    with tempfile.TemporaryDirectory() as folder, suppress(BookError):
        path = Path(folder, "fuzzed.book")
        path.write_bytes(contents)
        book = Book(path)
        for board in book.boards():
            assert board.is_legal(book.line(board)[0])
