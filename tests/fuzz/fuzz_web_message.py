"""The body of a request from the page, given to every route that needs no search."""

import asyncio
import json
from contextlib import suppress

from starlette.responses import JSONResponse

from checkers import CheckersError, Game
from checkers.web import Limits, local
from checkers.web.computer import Computer
from checkers.web.messages import Message

_LIMITS = Limits()
_HANDLERS = local.handlers(Computer(_LIMITS))
del _HANDLERS["reply"], _HANDLERS["hint"]

SEEDS = [
    json.dumps(message).encode()
    for message in (
        {"captures": "longest", "draws": "none", "code": Game().share_code()},
        {"game": Game().to_json(), "move": "11-15", "taps": [11, 15], "side": "white"},
        {"game": Game().to_json(), "black": "You", "white": "Computer (Easy)"},
    )
]


async def _answer(message: Message) -> None:
    for handler in _HANDLERS.values():
        try:
            JSONResponse(await handler(message))
        except CheckersError as error:
            JSONResponse({"error": str(error)})


def check(data: bytes) -> None:
    with suppress(CheckersError):
        asyncio.run(_answer(Message(data, _LIMITS.message_bytes)))
