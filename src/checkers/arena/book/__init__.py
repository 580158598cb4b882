"""Grows an opening book by the engine's own search. `checkers.openings.Book` reads it."""

from checkers.arena.book._build import DEFAULT_NODES, DEFAULT_POSITIONS, build_book

__all__ = ["DEFAULT_NODES", "DEFAULT_POSITIONS", "build_book"]
