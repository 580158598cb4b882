"""Turns an open file of any usual encoding and line ends into pieces of plain text."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO, Any

from checkers.pdn._problems import PdnError

_PIECE_SIZE = 1 << 16
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # Before UTF-16, whose mark it starts with.
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_UNMARKED = {
    re.compile(rb"(?:[^\0]\0){2}"): "utf-16-le",
    re.compile(rb"(?:\0[^\0]){2}"): "utf-16-be",
}
_UNDECODED_BYTE = re.compile(r"[\udc80-\udcff]")
# Windows reads the five bytes that its code page leaves out as Latin-1 does.
_WINDOWS_1252 = {byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)}


def text_pieces(file: IO[Any]) -> Iterator[str]:
    """The file's text, in which every line ends with a line feed."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        head = file.read(_PIECE_SIZE)
        for piece in _pieces(head, file) if isinstance(head, str) else _decoded(head, file):
            yield newlines.decode(piece)
    except UnicodeError as error:
        advice = "pass its path, or open it in binary mode"
        raise PdnError(f"the file was opened in the wrong encoding ({error}): {advice}") from None
    yield newlines.decode("", final=True)


def _pieces(head: Any, file: IO[Any]) -> Iterator[Any]:
    while head:
        yield head
        head = file.read(_PIECE_SIZE)


def _decoded(head: bytes, file: IO[bytes]) -> Iterator[str]:
    while len(head) < len(codecs.BOM_UTF32) and (more := file.read(_PIECE_SIZE)):
        head += more  # An unbuffered pipe may give less than was asked for.
    encodings = [name for mark, name in _MARKS.items() if head.startswith(mark)]
    encodings += [name for pattern, name in _UNMARKED.items() if pattern.match(head)]
    pieces = _pieces(head, file)
    if encodings:
        return codecs.iterdecode(pieces, encodings[0], "replace")
    return map(_repaired, codecs.iterdecode(pieces, "utf-8", "surrogateescape"))


def _repaired(text: str) -> str:
    """Reads each line that is not UTF-8 as Windows-1252: joined collections hold both."""
    if text.isascii() or not _UNDECODED_BYTE.search(text):
        return text
    return "".join(
        line.encode("utf-8", "surrogateescape").decode("latin-1").translate(_WINDOWS_1252)
        if _UNDECODED_BYTE.search(line)
        else line
        for line in text.splitlines(keepends=True)
    )
