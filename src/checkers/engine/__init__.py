"""The engine: search, evaluation and difficulty levels."""

from checkers.engine.engine import Engine
from checkers.engine.levels import Level
from checkers.engine.limits import Clock
from checkers.engine.result import SearchResult

__all__ = ["Clock", "Engine", "Level", "SearchResult"]
