"""What an Engine is made with, and how each setting is written as text."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from checkers._checks import whole_number, wrong_type
from checkers._system.paths import checked_path
from checkers.openings import Book
from checkers.tablebase import Tablebase

MAX_HASH_MB = 65_536
MAX_THREADS = 256
_LEAST_SEED = -(2**127)
_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


@dataclass(frozen=True)
class Settings:
    """Checked, but with no file opened: a path may exist only on another machine."""

    hash_mb: int
    threads: int
    seed: int | None
    tablebase: bool | Tablebase | Path
    network: Path | None
    book: bool | Book | Path

    def __init__(
        self,
        hash_mb: int = 64,
        threads: int = 1,
        seed: int | None = None,
        tablebase: bool | Tablebase | str | os.PathLike[str] = True,
        network: str | os.PathLike[str] | None = None,
        book: bool | Book | str | os.PathLike[str] = False,
    ) -> None:
        vars(self).update(
            hash_mb=whole_number("hash_mb", hash_mb, 1, MAX_HASH_MB),
            threads=whole_number("threads", threads, 1, MAX_THREADS),
            seed=None if seed is None else whole_number("seed", seed, _LEAST_SEED),
            tablebase=_source("tablebase", tablebase, Tablebase, "folder"),
            network=None if network is None else checked_path("network", network),
            book=_source("book", book, Book, "file"),
        )

    def open_tablebase(self) -> Tablebase | None:
        if isinstance(self.tablebase, bool):
            return Tablebase() if self.tablebase else None
        return Tablebase(self.tablebase) if isinstance(self.tablebase, Path) else self.tablebase

    def open_book(self) -> Book | None:
        if isinstance(self.book, bool):
            return Book() if self.book else None
        return Book(self.book) if isinstance(self.book, Path) else self.book


def _source(name: str, value: object, kind: type, place: str) -> object:
    """The built-in data or none, other data that is open, or its path."""
    if isinstance(value, str | os.PathLike):
        return checked_path(name, value)
    if not isinstance(value, bool | kind):
        raise wrong_type(name, f"True, False, a {kind.__name__} or its {place}", value)
    return value


def _switch_or_path(text: str) -> bool | str:
    return _SWITCHES.get(text.lower(), text or False)


class Option(NamedTuple):
    """A setting on the command line, over Hub, or in the description of a match's player."""

    name: str
    read: Callable[[str], object]  # raises ValueError unless the text is what is `expected`
    expected: str
    placeholder: str
    help: str
    bounds: tuple[int, int] | None = None


_COUNT = int, "a whole number"
OPTIONS = {  # by field of Settings
    "hash_mb": Option("hash", *_COUNT, "MB", "the size of the hash table", (1, MAX_HASH_MB)),
    "threads": Option("threads", *_COUNT, "N", "threads that search", (1, MAX_THREADS)),
    "seed": Option("seed", *_COUNT, "N", "makes the levels and the book repeatable"),
    "tablebase": Option(
        "tablebase",
        _switch_or_path,
        "true, false or a folder",
        "true|false|FOLDER",
        "the built-in endgame tables, none, or larger ones",
    ),
    "network": Option("network", lambda text: text or None, "a file", "FILE", "other weights"),
    "book": Option(
        "book",
        _switch_or_path,
        "true, false or a file",
        "true|false|FILE",
        "the built-in opening book, none, or another",
    ),
}
