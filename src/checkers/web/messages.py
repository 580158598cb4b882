"""Reading what the page sends. None of it is trusted."""

from __future__ import annotations

import json
from collections.abc import Mapping
from enum import Enum
from http import HTTPStatus
from typing import TypeVar

from starlette.requests import ClientDisconnect, Request

from checkers import Board, CaptureRule, DrawRules, Game
from checkers.web.limits import RefusalError

T = TypeVar("T")
E = TypeVar("E", bound=Enum)

DRAW_RULES = {
    "standard": DrawRules.STANDARD,
    "fifty_move": DrawRules.FIFTY_MOVE,
    "none": DrawRules.NONE,
}


class Message:
    """A JSON object, whose fields are checked as they are read."""

    def __init__(self, data: bytes, most_bytes: int) -> None:
        if len(data) > most_bytes:
            too_large = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            raise RefusalError(f"a message may have at most {most_bytes} bytes", too_large)
        try:
            self._fields = json.loads(data)
        except (ValueError, RecursionError):
            self._fields = None
        if not isinstance(self._fields, dict):
            raise RefusalError("a message must be a JSON object")

    @classmethod
    async def from_request(cls, request: Request, most_bytes: int) -> Message:
        data = b""
        try:
            async for chunk in request.stream():
                data += chunk
                if len(data) > most_bytes:
                    break
        except ClientDisconnect:
            raise RefusalError("the message was cut short") from None
        return cls(data, most_bytes)

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    def get(self, name: str, kind: type[T]) -> T:
        value = self._fields.get(name)
        if type(value) is not kind:
            raise RefusalError(f"the message needs '{name}', of type {kind.__name__}")
        return value

    def choice(self, name: str, choices: Mapping[str, T]) -> T:
        key = self.get(name, str)
        if key not in choices:
            raise RefusalError(f"'{name}' must be one of {', '.join(choices)}")
        return choices[key]

    def member(self, name: str, kind: type[E]) -> E:
        return self.choice(name, {member.value: member for member in kind})

    def game(self) -> Game:
        """The game that the browser keeps. Reading it checks every move."""
        return Game.from_json(self.get("game", str))

    def new_game(self) -> Game:
        board = Board(captures=self.member("captures", CaptureRule))
        return Game(board, self.choice("draws", DRAW_RULES))
