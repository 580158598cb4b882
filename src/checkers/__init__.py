"""American checkers (English draughts): exact rules, a strong engine, endgame tables and PDN."""

from checkers.board import Board
from checkers.engine import Clock, Engine, Level, SearchResult
from checkers.entry import MoveEntry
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
from checkers.game_json import InvalidGameJsonError
from checkers.move import Move
from checkers.piece import Color, Piece
from checkers.rules import CaptureRule, DrawRules, Outcome, Termination
from checkers.share_code import InvalidShareCodeError

__version__ = "1.0.0"

__all__ = [
    "AmbiguousMoveError",
    "ArgumentTypeError",
    "Board",
    "CaptureRule",
    "CheckersError",
    "Clock",
    "Color",
    "DrawRules",
    "Engine",
    "EngineBusyError",
    "Game",
    "GameOverError",
    "IllegalMoveError",
    "InvalidArgumentError",
    "InvalidFenError",
    "InvalidGameJsonError",
    "InvalidMoveError",
    "InvalidShareCodeError",
    "Level",
    "MissingExtraError",
    "Move",
    "MoveEntry",
    "NetworkFileError",
    "NothingToUndoError",
    "Outcome",
    "Piece",
    "SearchResult",
    "TablebaseError",
    "Termination",
]
