"""A board in colour, which still reads without it."""

from collections.abc import Collection

from rich.text import Text

from checkers import Board, Color, Piece
from checkers.squares import square_at

_CELL_WIDTH = 5
_LIGHT, _DARK, _MARKED = "on #d7d7af", "#d7d7af on #5f875f", "#ffffff on #af8700"
_PIECE_STYLES = {
    Piece(Color.BLACK): "#ffffff on #000000",
    Piece(Color.WHITE): "#000000 on #ffffff",
    Piece(Color.BLACK, king=True): "bold #ffd700 on #000000",
    Piece(Color.WHITE, king=True): "bold #af0000 on #ffffff",
}


def diagram(board: Board, bottom: Color, marked: Collection[int] = ()) -> Text:
    """Two lines for each row: the squares' numbers, and under them their pieces."""
    lines: list[Text] = []
    for row in range(8):
        numbers, pieces = Text(), Text()
        for column in range(8):
            square = square_at(row, column, bottom)
            style = _LIGHT if square is None else _MARKED if square in marked else _DARK
            numbers.append(f"{square or '':<{_CELL_WIDTH}}", style)
            if square and (piece := board.piece_at(square)):
                pieces.append(" ", style)
                pieces.append(f"({piece.symbol})", _PIECE_STYLES[piece])
                pieces.append(" ", style)
            else:
                pieces.append(" " * _CELL_WIDTH, style)
        lines += numbers, pieces
    return Text("\n").join(lines)
