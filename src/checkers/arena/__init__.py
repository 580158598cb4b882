"""Matches between players, their statistics, and the Hub protocol."""

from checkers.arena.engine_player import EnginePlayer
from checkers.arena.errors import HubError, MatchError
from checkers.arena.executors import open_executor
from checkers.arena.function_player import FunctionPlayer
from checkers.arena.hub.client import HubPlayer
from checkers.arena.hub.protocol import Dialect
from checkers.arena.hub.server import serve_hub
from checkers.arena.limit import Limit
from checkers.arena.match import play_match
from checkers.arena.openings import ballots, unbalanced_openings
from checkers.arena.player import Player
from checkers.arena.results import GameResult, MatchResult, Usage
from checkers.arena.statistics import Elo, Sprt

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
    "Sprt",
    "Usage",
    "ballots",
    "open_executor",
    "play_match",
    "serve_hub",
    "unbalanced_openings",
]
