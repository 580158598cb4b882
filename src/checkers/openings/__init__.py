"""The names of the classic openings, the numbers of the three-move ballots, and the book."""

from checkers.openings._book import Book, BookEntry
from checkers.openings._lookup import ballot, ballots, name

__all__ = ["Book", "BookEntry", "ballot", "ballots", "name"]
