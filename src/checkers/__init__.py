"""American checkers (English draughts): exact rules, a strong engine, endgame tables and PDN."""

from checkers.board import Board
from checkers.errors import (
    AmbiguousMoveError,
    ArgumentTypeError,
    CheckersError,
    EngineBusyError,
    GameOverError,
    IllegalMoveError,
    InvalidArgumentError,
    InvalidFenError,
    InvalidMoveError,
    MissingExtraError,
    NetworkFileError,
    NothingToUndoError,
    TablebaseError,
)
from checkers.game import Game
from checkers.move import Move
from checkers.piece import Color, Piece
from checkers.rules import CaptureRule, DrawRules, Outcome, Termination

__version__ = "1.0.0"

__all__ = [
    "AmbiguousMoveError",
    "ArgumentTypeError",
    "Board",
    "CaptureRule",
    "CheckersError",
    "Color",
    "DrawRules",
    "EngineBusyError",
    "Game",
    "GameOverError",
    "IllegalMoveError",
    "InvalidArgumentError",
    "InvalidFenError",
    "InvalidMoveError",
    "MissingExtraError",
    "Move",
    "NetworkFileError",
    "NothingToUndoError",
    "Outcome",
    "Piece",
    "TablebaseError",
    "Termination",
]
