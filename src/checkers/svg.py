"""Pictures of positions, as SVG with no scripts, ids or outside references."""

import html
from collections.abc import Iterable, Iterator

from checkers._checks import instance, whole_number, wrong_type
from checkers.board import Board
from checkers.game import Game
from checkers.move import Move
from checkers.piece import Color, Piece
from checkers.squares import SQUARES, row_and_column

__all__ = ["Picture", "board", "game"]

# Lengths are in the picture's own units.
_CELL = 50
_BORDER = 6
_SIDE = 8 * _CELL + 2 * _BORDER
_CAPTION_HEIGHT = 26
_ARROWHEAD = 15
_CLEARANCE = 11  # between an arrow's end and the middle of a square, where a crown may be

_FRAME, _LIGHT, _DARK = "#33291f", "#efe3c8", "#4f7a5c"
_HIGHLIGHT, _MOVE, _HINT = "#c9b03c", "#ff8a1e", "#3fb6ff"
_FACE_RIM_CROWN = {
    Color.BLACK: ("#26262b", "#74747c", "#f0c25e"),
    Color.WHITE: ("#fffaf0", "#ab9b7a", "#9a6a10"),
}
_CROWN = "m-9 6-2-12 6.5 5 4.5-8 4.5 8 6.5-5-2 12z"


class Picture(str):
    """SVG text that displays itself in Jupyter."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def board(
    board: Board,
    *,
    bottom: Color = Color.WHITE,
    numbers: bool = True,
    highlight: Iterable[int] = (),
    move: Move | str | None = None,
    hint: Move | str | None = None,
    caption: str | None = None,
    size: int = 400,
) -> Picture:
    """A position, `size` pixels wide, with `bottom` nearest the viewer.

    The routes of `move` (orange) and `hint` (blue) are drawn. A Move may be one just played; text
    must name a legal move. The caption says who moves, unless it is given; "" leaves it out.
    """
    instance("board", board, Board)
    size = whole_number("size", size, 1, 100_000)
    if isinstance(highlight, str | bytes) or not isinstance(highlight, Iterable):
        raise wrong_type("highlight", "a collection of squares", highlight)
    lit = sorted({whole_number("a highlighted square", square, 1, 32) for square in highlight})
    caption = f"{board.turn} to move" if caption is None else instance("caption", caption, str)
    height = _SIDE + (_CAPTION_HEIGHT if caption else 0)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_SIDE} {height}" width="{size}"'
        f' height="{round(size * height / _SIDE)}" role="img" font-family="sans-serif">',
        f"<title>{board.fen()}</title>",
        f'<rect width="{_SIDE}" height="{height}" rx="4" fill="{_FRAME}"/>',
        f'<path d="M{_BORDER} {_BORDER}h{8 * _CELL}v{8 * _CELL}H{_BORDER}z" fill="{_LIGHT}"/>',
        _cells(SQUARES, bottom, "squares", _DARK),
        _cells(lit, bottom, "highlight", _HIGHLIGHT) if lit else "",
        *(_piece(piece, *_centre(square, bottom)) for square, piece in board.pieces.items()),
    ]
    for name, shown, color in ("hint", hint, _HINT), ("move", move, _MOVE):
        if shown is not None:
            route = shown if isinstance(shown, Move) else board.parse_move(shown)
            parts += _route(route, bottom, name, color)
    if instance("numbers", numbers, bool):
        parts += _numbers(bottom)
    if caption:
        parts.append(
            f'<text x="{_SIDE // 2}" y="{height - 11}" text-anchor="middle" font-size="15"'
            f' fill="{_LIGHT}">{_escaped(caption)}</text>'
        )
    return Picture("".join([*parts, "</svg>"]))


def game(
    game: Game,
    *,
    bottom: Color = Color.WHITE,
    numbers: bool = True,
    highlight: Iterable[int] = (),
    size: int = 400,
) -> Picture:
    """The game's present position, with its last move and, once it is over, its outcome."""
    instance("game", game, Game)
    outcome = str(game.outcome or "")
    return board(
        game.board,
        bottom=bottom,
        numbers=numbers,
        highlight=highlight,
        move=game.moves[-1] if game.moves else None,
        caption=outcome[:1].upper() + outcome[1:] or None,
        size=size,
    )


def _escaped(text: str) -> str:
    return html.escape("".join(letter if letter.isprintable() else " " for letter in text))


def _corner(square: int, bottom: Color) -> tuple[int, int]:
    row, column = row_and_column(square, bottom)
    return _BORDER + column * _CELL, _BORDER + row * _CELL


def _centre(square: int, bottom: Color) -> tuple[int, int]:
    x, y = _corner(square, bottom)
    return x + _CELL // 2, y + _CELL // 2


def _cells(squares: Iterable[int], bottom: Color, name: str, color: str) -> str:
    corners = (_corner(square, bottom) for square in squares)
    outline = "".join(f"M{x} {y}h{_CELL}v{_CELL}H{x}z" for x, y in corners)
    return f'<path class="{name}" d="{outline}" fill="{color}"/>'


def _numbers(bottom: Color) -> Iterator[str]:
    yield f'<g class="numbers" font-size="10" fill="#fff" stroke="{_FRAME}" stroke-opacity=".5"'
    yield ' stroke-width="1.5" paint-order="stroke">'
    for square in SQUARES:
        x, y = _corner(square, bottom)
        yield f'<text x="{x + 1}" y="{y + 9}">{square}</text>'
    yield "</g>"


def _piece(piece: Piece, x: int, y: int) -> str:
    face, rim, crown = _FACE_RIM_CROWN[piece.color]
    emblem = (
        f'<path d="M0 0{_CROWN}" fill="{crown}"/>'
        if piece.king
        else f'<circle r="11" fill="none" stroke="{rim}"/>'
    )
    return (
        f'<g class="{str(piece).lower()}" transform="translate({x} {y})">'
        f'<circle r="18" fill="{face}" stroke="#111"/>{emblem}</g>'
    )


def _unit(vector: complex) -> complex:
    return vector / abs(vector)


def _points(*points: complex) -> str:
    return " ".join(f"{point.real:.0f},{point.imag:.0f}" for point in points)


def _route(move: Move, bottom: Color, name: str, color: str) -> Iterator[str]:
    """An arrow through every landing, and a ring on each square jumped."""
    centres = [complex(*_centre(square, bottom)) for square in move.path]
    setting_out, arriving = _unit(centres[1] - centres[0]), _unit(centres[-1] - centres[-2])
    tip = centres[-1] - _CLEARANCE * arriving
    base, wing = tip - _ARROWHEAD * arriving, 0.6j * _ARROWHEAD * arriving
    shaft = _points(centres[0] + _CLEARANCE * setting_out, *centres[1:-1], base)
    head = _points(tip, base + wing, base - wing)
    yield f'<g class="{name}" fill="{color}" stroke="{color}" opacity=".9"'
    yield ' stroke-linecap="round" stroke-linejoin="round">'
    yield f'<polyline points="{shaft}" fill="none" stroke-width="6"/><polygon points="{head}"/>'
    for square in move.captures:
        x, y = _centre(square, bottom)
        yield f'<circle cx="{x}" cy="{y}" r="18" fill="none" stroke-width="3"/>'
    yield "</g>"
