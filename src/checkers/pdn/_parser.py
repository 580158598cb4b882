"""Sorts the text of one game into tags, moves and notes, and finds where the game ends."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from checkers._checks import quoted
from checkers.pdn import _tokens
from checkers.pdn._draft import Draft, DraftLine, Located
from checkers.pdn._syntax import MAX_NESTING, unescape_comment, unescape_tag
from checkers.pdn._tags import standard_name

LOOKAHEAD = 4096  # characters past a game's end that may bear on where it ends
_FORCED_MOVE_NAG = 7
_QUOTES = "\"'\u201c\u201d"


class Parser:
    """Fills a Draft from its text, reading no further than `limit`.

    Each `_on_TOKEN` method returns where to go on, or None if the game has ended.
    """

    def __init__(self, draft: Draft, limit: int) -> None:
        self._draft = draft
        self._text = draft.text
        self._limit = limit
        self._lines = [draft.line]  # the main line, then each variation that is open
        self._stray: tuple[int, int] | None = None  # a run of words that is still growing
        self.looked_to = draft.start

    def parse(self) -> None:
        position: int | None = self._skip_title()
        while position is not None:
            moves = self._lines[-1].moves
            for token in _tokens.TOKEN.finditer(self._text, position, self._limit):
                if token.lastgroup != "move":
                    break
                if self._stray:
                    self._end_stray()
                moves.append(token)
            self._draft.has_play |= bool(moves) or token.lastgroup == "setup"
            if self._stray and token.lastgroup not in ("word", "tag"):
                self._end_stray()
            position = _HANDLERS[token.lastgroup](self, token)
        self._end_stray()
        if len(self._lines) > 1:
            self._draft.error(self._lines[1].offset, "a variation is never closed")
        self.looked_to = max(self.looked_to, self._draft.end + LOOKAHEAD)

    def _horizon(self, position: int) -> int:
        return min(position + LOOKAHEAD, self._limit)

    def _skip_title(self) -> int:
        """A title may hold what looks like a move or a result: "Won 3-1 with the 11-15 lines"."""
        start = self._draft.start
        bracket = self._text.find("[", start, self._horizon(start))
        if bracket > start and _tokens.QUOTED_TAG.match(self._text, bracket):
            title = self._text[start:bracket]
            if _tokens.TITLE_WORD.search(title) and not _tokens.PLAY.search(title):
                self._stray = start, bracket
                return bracket
        return start

    def _on_word(self, token: re.Match[str]) -> int:
        start = self._stray[0] if self._stray else token.start(token.lastgroup or 0)
        self._stray = start, token.end()
        return token.end()

    def _end_stray(self) -> None:
        if self._stray is None:
            return
        (start, end), self._stray = self._stray, None
        words = self._text[start:end].strip()
        if _tokens.BINARY.search(words):
            self._draft.error(start, "this is binary data, not PDN text")
        else:
            self._draft.warn(start, f"stray text {quoted(words)} is kept as a comment")
            self._lines[-1].latest_notes().comments.append(words)

    def _on_tag(self, token: re.Match[str]) -> int | None:
        draft, start = self._draft, token.start("tag")
        tag = _tokens.TAG.match(self._text, start, self._limit)
        is_quoted = tag or _tokens.QUOTED_TAG.match(self._text, start)
        if draft.line.moves or len(self._lines) > 1:
            return self._end_at(start) if is_quoted else self._on_word(token)
        if not is_quoted and not self._text[start + 1 : start + 2].isupper():
            return self._on_word(token)
        tag = tag or _tokens.LOOSE_TAG.match(self._text, start, self._limit)
        if tag is None:
            return self._on_word(token)
        self._end_stray()
        name = standard_name(tag[1])
        if draft.tags and self._starts_next_header(name, tag):
            return self._end_at(start)
        value = tag[2]
        if tag.re is _tokens.LOOSE_TAG:
            value = re.sub(f"^[{_QUOTES}]|[{_QUOTES}]$", "", value.strip())
            draft.warn(start, f"the {name} tag is malformed; it is read as {quoted(value)}")
        self._add_tag(name, unescape_tag(value), start)
        draft.moves_start = tag.end()
        draft.header_comments = len(draft.line.notes[0].comments) if draft.line.notes else 0
        return tag.end()

    def _starts_next_header(self, name: str, tag: re.Match[str]) -> bool:
        """Tells a repeated tag from the header that follows a game with no moves or terminator."""
        draft, horizon = self._draft, self._horizon(tag.start())
        if _tokens.BLANK_LINE.search(self._text, draft.moves_start, tag.start()):
            gap = _tokens.BLANK_LINE.search(self._text, tag.end(), horizon)
            return name in draft.tags or any(
                other in draft.tags
                for other in self._names(tag.end(), gap.start() if gap else horizon)
            )
        if name == next(iter(draft.tags)) and tag[2] != draft.tags[name]:
            following = islice(self._names(tag.end(), horizon), 1)
            return any(other != name and other in draft.tags for other in following)
        return False

    def _names(self, position: int, end: int) -> Iterator[str]:
        """The names of the tags that follow one another from here."""
        while tag := _tokens.NEXT_TAG.match(self._text, position, end):
            yield standard_name(tag[1])
            position = tag.end()

    def _add_tag(self, name: str, value: str, offset: int) -> None:
        draft = self._draft
        earlier = draft.tags.get(name)
        if earlier and value in ("", earlier):
            return
        if earlier:
            draft.replaced_tags.append((name, earlier))
            report = draft.error if name in ("FEN", "GameType") else draft.warn
            report(offset, f"the {name} tag is repeated: {quoted(value)} after {quoted(earlier)}")
        draft.tags[name] = value
        draft.tag_offsets[name] = offset

    def _on_comment(self, token: re.Match[str]) -> int | None:
        start = token.end()
        end, is_closed = self._comment_end(start)
        comment = self._text[start:end]
        if not is_closed:
            self._draft.error(start, "a comment is never closed")
            return self._end_at(end)
        if "{" in comment:
            self._draft.warn(start, "a comment holds a '{': is a '}' missing before it?")
        self._lines[-1].latest_notes().comments.append(unescape_comment(comment))
        return end + 1

    def _comment_end(self, position: int) -> tuple[int, bool]:
        """Where the comment ends, and whether with a brace.

        A comment may quote a header, but one left open must not swallow the games after it.
        """
        while True:
            brace = _tokens.BRACE.search(self._text, position, self._limit)
            end = brace.start() if brace else self._limit
            is_closed = brace is not None and brace[0] == "}"
            if header := _tokens.NEXT_HEADER.search(self._text, position, end):
                if _tokens.GAME_BOUNDARY.search(self._text, position, end):
                    return header.start("tag"), False
                if not is_closed:
                    self.looked_to = end  # Its brace may be in text that is yet to be read.
                    return header.start("tag"), False
            if is_closed or brace is None:
                return end, is_closed
            position = brace.end()

    def _on_brace(self, token: re.Match[str]) -> int:
        self._draft.error(token.start("brace"), "a '}' closes no comment; comments do not nest")
        return token.end()

    def _on_mark(self, token: re.Match[str]) -> int:
        if not self._lines[-1].moves:
            return self._on_word(token)
        notes = self._lines[-1].latest_notes()
        if notes.mark:  # A move has one mark, so a second is kept as a comment.
            return self._on_word(token)
        notes.mark = token["mark"]
        return token.end()

    def _on_star(self, token: re.Match[str]) -> int:
        self._lines[-1].latest_notes().nags.append(_FORCED_MOVE_NAG)
        return token.end()

    def _on_nag(self, token: re.Match[str]) -> int:
        self._lines[-1].latest_notes().nags.append(int(token["nag"]))
        return token.end()

    def _on_setup(self, token: re.Match[str]) -> int:
        fen = token["setup"].removeprefix("FEN").strip().strip('"')
        self._lines[-1].latest_notes().setups.append(Located(fen, token.start("setup")))
        return token.end()

    def _on_open(self, token: re.Match[str]) -> int | None:
        if len(self._lines) > MAX_NESTING:
            self._draft.error(token.end(), f"variations are nested more than {MAX_NESTING} deep")
            del self._lines[1:]
            self._lines[0].latest_notes().variations.pop()
            header = _tokens.NEXT_HEADER.search(self._text, token.end(), self._limit)
            return self._end_at(header.start("tag") if header else self._limit)
        variation = DraftLine(token.start("open"))
        self._lines[-1].latest_notes().variations.append(variation)
        self._lines.append(variation)
        return token.end()

    def _on_close(self, token: re.Match[str]) -> int:
        if len(self._lines) == 1:
            return self._on_word(token)
        self._lines.pop()
        return token.end()

    def _on_terminator(self, token: re.Match[str]) -> int | None:
        draft, end, kind = self._draft, token.end(), token.lastgroup or 0
        if len(self._lines) > 1 and _tokens.VARIATION_GOES_ON.match(self._text, end):
            self._lines[-1].latest_notes().comments.append(token[kind])
            return end
        is_comment_only = draft.line.notes and not draft.warnings
        if not (draft.is_game or token["number"] or is_comment_only):
            return end if token[kind] == "*" else self._on_word(token)  # as in "1-0 *"
        draft.terminator = Located(token[kind], token.start(kind))
        if comment := _tokens.LAST_COMMENT.match(self._text, end, self._horizon(end)):
            draft.line.latest_notes().comments.append(unescape_comment(comment[1]))
            end = comment.end()
        elif words := _tokens.LAST_WORDS.match(self._text, end, self._horizon(end)):
            self._stray, end = words.span(1), words.end()
        return self._end_at(end)

    def _on_opening(self, token: re.Match[str]) -> int | None:
        """A blank line and a first move are all that part games with no tags or terminators."""
        if self._draft.tags or len(self._lines) > 1 or not self._draft.line.moves:
            return token.end()
        self._draft.warn(token.end(), "the game has no terminator, and another seems to start here")
        return self._end_at(token.end())

    def _on_ignored(self, token: re.Match[str]) -> int:
        return token.end()

    def _on_end(self, token: re.Match[str]) -> int | None:
        return self._end_at(token.end())

    def _end_at(self, position: int) -> int | None:
        self._draft.end = position
        return None


_HANDLERS: dict[str | None, Callable[[Parser, re.Match[str]], int | None]] = {
    "brace": Parser._on_brace,
    "close": Parser._on_close,
    "comment": Parser._on_comment,
    "end": Parser._on_end,
    "ignored": Parser._on_ignored,
    "mark": Parser._on_mark,
    "nag": Parser._on_nag,
    "open": Parser._on_open,
    "opening": Parser._on_opening,
    "result": Parser._on_terminator,
    "setup": Parser._on_setup,
    "star": Parser._on_star,
    "tag": Parser._on_tag,
    "terminator": Parser._on_terminator,
    "word": Parser._on_word,
}
