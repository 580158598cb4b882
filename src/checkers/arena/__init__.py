"""Matches between players, their statistics, and the Hub protocol."""

from importlib import import_module
from typing import TYPE_CHECKING

from checkers.arena.errors import HubError, MatchError
from checkers.arena.hub.protocol import Dialect
from checkers.arena.hub.server import serve_hub
from checkers.arena.limit import Limit
from checkers.arena.openings import ballots, eleven_man_ballots, unbalanced_openings
from checkers.arena.player import Player
from checkers.arena.random_player import RandomPlayer
from checkers.arena.results import GameResult, MatchResult, Usage
from checkers.arena.statistics import Elo, Sprt

if TYPE_CHECKING:
    from checkers.arena.engine_player import EnginePlayer
    from checkers.arena.executors import open_executor
    from checkers.arena.function_player import FunctionPlayer
    from checkers.arena.hub.client import HubPlayer
    from checkers.arena.match import play_match
else:  # These load on first use, so that the Hub server starts without them.

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'checkers.arena' has no attribute {name!r}")
        return getattr(import_module("checkers.arena.match"), name)  # It imports them all.

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "Dialect",
    "Elo",
    "EnginePlayer",
    "FunctionPlayer",
    "GameResult",
    "HubError",
    "HubPlayer",
    "Limit",
    "MatchError",
    "MatchResult",
    "Player",
    "RandomPlayer",
    "Sprt",
    "Usage",
    "ballots",
    "eleven_man_ballots",
    "open_executor",
    "play_match",
    "serve_hub",
    "unbalanced_openings",
]
