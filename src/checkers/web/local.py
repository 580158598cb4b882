"""Games against the computer or at one screen. The browser keeps them; the server keeps nothing."""

from collections.abc import Awaitable, Callable
from datetime import date

from checkers import Color, Game, Level, MoveEntry, pdn
from checkers.web.computer import Computer
from checkers.web.limits import RefusalError
from checkers.web.messages import Message
from checkers.web.view import Json, layouts, move_view, view_of

Handler = Callable[[Message], Awaitable[Json]]

_LONGEST_NAME = 40


def handlers(computer: Computer) -> dict[str, Handler]:
    """The answer to each of the page's requests, by name."""

    async def reply(message: Message) -> Json:
        game = message.game()
        game.push(await computer.choose(game, message.member("level", Level)))
        return view_of(game)

    async def hint(message: Message) -> Json:
        return move_view(await computer.choose(message.game(), Level.HARD))

    return {
        "layout": _layout,
        "new": _new,
        "open": _open,
        "show": _show,
        "tap": _tap,
        "move": _move,
        "reply": reply,
        "hint": hint,
        "undo": _undo,
        "resign": _resign,
        "draw": _draw,
        "share": _share,
        "pdn": _pdn,
    }


async def _layout(message: Message) -> Json:
    return layouts()


async def _new(message: Message) -> Json:
    return view_of(message.new_game())


async def _open(message: Message) -> Json:
    return view_of(Game.from_share_code(message.get("code", str)))


async def _show(message: Message) -> Json:
    return view_of(message.game())


async def _tap(message: Message) -> Json:
    """The page asks about a wrong tap, and the refusal explains it."""
    entry = MoveEntry(message.game())
    for square in message.get("taps", list):
        entry.tap(square)
    return {}


async def _move(message: Message) -> Json:
    game = message.game()
    game.push(message.get("move", str))
    return view_of(game)


async def _undo(message: Message) -> Json:
    """Takes back a resignation, a draw or a ply; with a side, goes back to that side's turn."""
    game = message.game()
    side = message.member("side", Color) if "side" in message else None
    if game.pop() and side and game.board.turn is not side:
        game.pop()
    return view_of(game)


async def _resign(message: Message) -> Json:
    game = message.game()
    game.resign(message.member("side", Color))
    return view_of(game)


async def _draw(message: Message) -> Json:
    game = message.game()
    game.agree_draw()
    return view_of(game)


async def _share(message: Message) -> Json:
    """A code to play on from here or, if the game is over, from where it began."""
    game = message.game()
    if game.outcome:
        game = Game(game.start, game.draws, game.start_no_progress)
    return {"code": game.share_code()}


async def _pdn(message: Message) -> Json:
    tags = {"Event": "Casual game", "Date": f"{date.today():%Y.%m.%d}"}
    for color in Color:
        name = tags[str(color)] = message.get(color.value, str)
        if len(name) > _LONGEST_NAME or not name.isprintable():
            raise RefusalError(f"a name is at most {_LONGEST_NAME} printable characters")
    return {"pdn": pdn.dumps([pdn.Record.from_game(message.game(), tags)])}
