"""The answer to each request about a game that the browser keeps. Nothing is kept here."""

from __future__ import annotations

import json
from collections.abc import Callable
from datetime import date
from functools import cache
from threading import Event
from typing import TYPE_CHECKING

from checkers import Board, CheckersError, Color, Game, MoveEntry
from checkers._page.message import Message, RefusalError
from checkers._page.view import Json, layouts, move_view, view_of

if TYPE_CHECKING:  # The engine, PDN and review load on first use: the first move needs none.
    from checkers import Engine

_LONGEST_NAME = 40


def answer(route: str, body: str, stop: Event | None = None) -> str:
    """JSON in and JSON out, on the caller's thread. A refusal is `{"error": why}`."""
    try:
        if route in SEARCHES:
            return json.dumps(SEARCHES[route](Message(body), _engine(), stop))
        return json.dumps(ROUTES[route](Message(body)))
    except CheckersError as error:
        return json.dumps({"error": str(error)})


def new_engine() -> Engine:
    """The Engine that SEARCHES expect."""
    from checkers import Engine

    return Engine(book=True)


_engine = cache(new_engine)


def _reply(message: Message, engine: Engine, stop: Event | None) -> Json:
    from checkers import Level

    game = message.game()
    game.push(engine.choose(game, message.member("level", Level), stop=stop))
    return view_of(game)


def _hint(message: Message, engine: Engine, stop: Event | None) -> Json:
    return move_view(engine.choose(message.game(), stop=stop))


def _judge(message: Message, engine: Engine, stop: Event | None) -> Json:
    from checkers._page.verdict import verdict_on_last_move

    return verdict_on_last_move(message.game_at_ply(least=1), engine, stop)


def _open(message: Message) -> Json:
    """A link holds a share code or a FEN, and only a FEN has a colon."""
    code = message.get("code", str)
    return view_of(Game(Board(code)) if ":" in code else Game.from_share_code(code))


def _tap(message: Message) -> Json:
    """The page asks about a wrong tap, and the refusal explains it."""
    entry = MoveEntry(message.game())
    for square in message.get("taps", list):
        entry.tap(square)
    return {}


def _move(message: Message) -> Json:
    game = message.game()
    game.push(message.get("move", str))
    return view_of(game)


def _undo(message: Message) -> Json:
    """Takes back a resignation, a draw or a ply; with a side, goes back to that side's turn."""
    game = message.game()
    side = message.member("side", Color) if "side" in message else None
    if game.pop() and side and game.board.turn is not side:
        game.pop()
    return view_of(game)


def _redo(message: Message) -> Json:
    """The inverse of `_undo`, along the game `line` from which it went back."""
    game, line = message.game(), Game.from_json(message.get("line", str))
    side = message.member("side", Color) if "side" in message else None
    if game.start != line.start or game.moves != line.moves[: len(game.moves)]:
        raise RefusalError("there is nothing to redo")
    if len(game.moves) == len(line.moves):
        return view_of(line)
    for move in line.moves[len(game.moves) :]:
        game.push(move)
        if side is None or game.board.turn is side:
            break
    return view_of(game)


def _resign(message: Message) -> Json:
    game = message.game()
    game.resign(message.member("side", Color))
    return view_of(game)


def _draw(message: Message) -> Json:
    game = message.game()
    game.agree_draw()
    return view_of(game)


def _share(message: Message) -> Json:
    """A code to play on from `ply`; with none, from here or, if the game is over, its start."""
    if "ply" in message:
        return {"code": message.game_at_ply().share_code()}
    game = message.game()
    if game.outcome:
        game = Game(game.start, game.draws, game.start_no_progress)
    return {"code": game.share_code()}


def _pdn(message: Message) -> Json:
    from checkers import pdn

    tags = {"Event": "Casual game", "Date": f"{date.today():%Y.%m.%d}"}
    for color in Color:
        name = tags[str(color)] = message.get(color.value, str)
        if len(name) > _LONGEST_NAME or not name.isprintable():
            raise RefusalError(f"a name is at most {_LONGEST_NAME} printable characters")
    return {"pdn": pdn.dumps([pdn.Record.from_game(message.game(), tags)])}


ROUTES: dict[str, Callable[[Message], Json]] = {
    "layout": lambda message: layouts(),
    "new": lambda message: view_of(message.new_game()),
    "open": _open,
    "show": lambda message: view_of(message.game()),
    "tap": _tap,
    "move": _move,
    "undo": _undo,
    "redo": _redo,
    "resign": _resign,
    "draw": _draw,
    "share": _share,
    "pdn": _pdn,
}
SEARCHES: dict[str, Callable[[Message, Engine, Event | None], Json]] = {
    "reply": _reply,
    "hint": _hint,
    "judge": _judge,
}
