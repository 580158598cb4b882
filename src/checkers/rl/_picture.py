"""A position as an array of pixels."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from checkers.piece import Color, Piece
from checkers.squares import SQUARES, row_and_column

_CELL = 48  # pixels
_LIGHT, _DARK, _CROWN = (238, 224, 192), (112, 140, 92), (226, 176, 48)
_PIECE_COLORS = {Color.BLACK: (36, 36, 40), Color.WHITE: (250, 248, 240)}


def picture(pieces: Mapping[int, Piece]) -> NDArray[np.uint8]:
    """RGB, with White at the bottom."""
    offsets = (np.arange(_CELL) + 0.5) / _CELL - 0.5
    radius = np.hypot(offsets[:, None], offsets)
    cells = np.full((8, 8, _CELL, _CELL, 3), _LIGHT, np.uint8)
    for square in SQUARES:
        cell = cells[row_and_column(square)]
        cell[:] = _DARK
        if piece := pieces.get(square):
            cell[radius < 0.4] = _PIECE_COLORS[piece.color]
            if piece.king:
                cell[radius < 0.18] = _CROWN
    return cells.swapaxes(1, 2).reshape(8 * _CELL, 8 * _CELL, 3)
