"""Streams records out of a file, holding little more than one game's text at a time."""

import io
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from checkers._checks import instance, wrong_type
from checkers.errors import InvalidArgumentError
from checkers.pdn import _tokens
from checkers.pdn._decoding import text_pieces
from checkers.pdn._draft import Draft
from checkers.pdn._parser import LOOKAHEAD, Parser
from checkers.pdn._problems import PdnError
from checkers.pdn._record import Record
from checkers.pdn._replay import Replay
from checkers.pdn._syntax import MAX_GAME_SIZE

_GROWTH = 8


def read(
    source: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    strict: bool = False,
    algebraic: bool = False,
) -> Iterator[Record]:
    """Yields the games of a path, or of an open text or binary file, one at a time.

    A bad game is yielded with its legal moves and its `errors`; if `strict`, it raises PdnError.
    `algebraic` reads squares such as c3 even where no tag says that the game is American.
    """
    instance("strict", strict, bool)
    instance("algebraic", algebraic, bool)
    if isinstance(source, str) and ("\n" in source or "\0" in source):
        raise InvalidArgumentError("read takes a path or an open file; loads takes PDN text")
    if isinstance(source, str | os.PathLike):
        Path(source).stat()  # A missing file is reported by the call, not by the first game.
        return _read_path(Path(source), strict, algebraic)
    if not hasattr(source, "read"):
        raise wrong_type("source", "a path or an open file", source)
    return _records(source, strict, algebraic)


def loads(text: str | bytes, *, strict: bool = False, algebraic: bool = False) -> list[Record]:
    """All the games in a text, or in the bytes of a file. The options are those of `read`."""
    if not isinstance(text, str | bytes):
        raise wrong_type("text", "PDN text", text)
    file = io.StringIO(text) if isinstance(text, str) else io.BytesIO(text)
    return list(read(file, strict=strict, algebraic=algebraic))


def _read_path(path: Path, strict: bool, algebraic: bool) -> Iterator[Record]:
    with path.open("rb") as file:
        yield from _records(file, strict, algebraic)


def _records(file: IO[Any], strict: bool, algebraic: bool) -> Iterator[Record]:
    previous: Record | None = None  # held back, since what trails the last game belongs to it
    for draft in _Splitter(file).drafts():
        if previous is None and not draft.is_game:
            if draft.warnings:
                draft.error(draft.start, "no game was found: there are no tags and no moves")
            elif not draft.line.notes:
                continue
        record = Replay(draft, algebraic).record()
        if previous is not None and not draft.is_game:
            _append_notes(previous, record)
            continue
        if previous is not None:
            yield previous
        if strict and record.errors:
            raise PdnError(str(record.errors[0]), record.errors[0])
        previous = record
    if previous is not None:
        yield previous


def _append_notes(record: Record, trailing: Record) -> None:
    last = record.line.nodes[-1] if record.line.nodes else record.line
    last.comments += trailing.line.comments
    last.nags += trailing.line.nags
    last.variations += trailing.line.variations  # remarks in parentheses; they hold no moves
    record.warnings += (replace(warning, game=warning.game - 1) for warning in trailing.warnings)


class _Splitter:
    """Cuts a file into Drafts, parsing a game again with more text if that ran out."""

    def __init__(self, file: IO[Any]) -> None:
        name = getattr(file, "name", None)
        self._name = os.fspath(name) if isinstance(name, str | os.PathLike) else None
        self._pieces = text_pieces(file)
        self._text = ""
        self._start = 0
        self._line = 1
        self._is_exhausted = False

    def drafts(self) -> Iterator[Draft]:
        game = 1
        while self._skip_blanks():
            draft = self._parse(game)
            self._advance(draft.end)
            if draft.is_oversize:
                self._skip_to_header()
            yield draft
            game += 1

    def _parse(self, game: int) -> Draft:
        while True:
            draft = Draft(self._text, self._start, self._name, self._line, game)
            farthest = self._start + MAX_GAME_SIZE + LOOKAHEAD
            parser = Parser(draft, min(len(self._text), farthest))
            parser.parse()
            if draft.end - draft.start > MAX_GAME_SIZE:
                return self._refused(draft, game)
            is_settled = min(parser.looked_to + 1, farthest) <= len(self._text)
            if is_settled or self._is_exhausted:
                return draft
            self._fill(min(_GROWTH * (len(self._text) - self._start), farthest - self._start))

    def _refused(self, parsed: Draft, game: int) -> Draft:
        draft = Draft(self._text, self._start, self._name, self._line, game)
        draft.tags, draft.tag_offsets = parsed.tags, parsed.tag_offsets
        draft.is_oversize = True
        draft.end = parsed.end - LOOKAHEAD
        first = min(parsed.tag_offsets.values(), default=draft.start)
        draft.error(first, f"the game is longer than {MAX_GAME_SIZE:,} characters")
        return draft

    def _skip_blanks(self) -> bool:
        """False at the end of the file."""
        while self._fill(2 * LOOKAHEAD):
            if text := _tokens.NOT_BLANK.search(self._text, self._start):
                self._advance(text.start())
                return True
            self._advance(len(self._text))
        return False

    def _skip_to_header(self) -> None:
        while not (header := _tokens.HEADER_AFTER_MOVES.search(self._text, self._start)):
            if self._is_exhausted:
                self._advance(len(self._text))
                return
            self._advance(max(self._start, len(self._text) - LOOKAHEAD))
            self._fill(2 * LOOKAHEAD)
        self._advance(header.start("tag"))

    def _advance(self, position: int) -> None:
        self._line += self._text.count("\n", self._start, position)
        self._start = position

    def _fill(self, wanted: int) -> bool:
        """Has `wanted` characters in hand, if the file holds them; False once none are left."""
        size = len(self._text) - self._start
        if size < wanted and not self._is_exhausted:
            pieces = [self._text[self._start :]]
            for piece in self._pieces:
                pieces.append(piece)
                size += len(piece)
                if size >= wanted:
                    break
            else:
                self._is_exhausted = True
            self._text, self._start = "".join(pieces), 0
        return size > 0
