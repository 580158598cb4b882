"""When the engine may answer from its book, and with which move."""

from random import Random

from checkers.board import Board
from checkers.engine.result import SearchResult
from checkers.game import Game
from checkers.move import Move
from checkers.openings import Book
from checkers.openings._book_file import is_refuted

_EQUAL_POINTS = 2  # Moves this close to the best count as equal.
_FIRST_MOVES = 4  # Every first move is sound, whatever small differences the scores show.
_DRAW_HORIZON = 40  # plies; the book's scores know nothing of a draw rule that is nearer


def book_move(
    book: Book, game: Game, root_moves: set[Move] | None, rng: Random
) -> SearchResult | None:
    """One of the book's best moves, if any is allowed.

    Repetition needs no thought: a position with no king has not stood before, and never will again.
    """
    most_plies = game.draws.no_progress_plies
    if most_plies is not None and most_plies - game.no_progress < _DRAW_HORIZON:
        return None
    entries = book.probe(game)
    if entries and is_refuted(book._file.ratings(game.board)):  # The builder stopped too soon.
        return None
    if game.board == Board():
        equals = entries[:_FIRST_MOVES]
    else:
        equals = [entry for entry in entries if entry.score >= entries[0].score - _EQUAL_POINTS]
    allowed = [entry for entry in equals if root_moves is None or entry.move in root_moves]
    if not allowed:
        return None
    move, score = rng.choice(allowed)
    line = move, *book.line(game.board.play(move))
    return SearchResult(move, score, line, 0, 0, 0.0, None, game.board.count(), from_book=True)
