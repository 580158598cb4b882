"""Runs the engine over a game."""

from collections.abc import Callable
from dataclasses import replace

from checkers._checks import instance, optional_callback, wrong_type
from checkers.board import Board
from checkers.engine import Engine, SearchResult
from checkers.engine.limits import Limit
from checkers.engine.result import LOST, Score
from checkers.game import Game
from checkers.move import Move
from checkers.pdn import Record
from checkers.piece import Color
from checkers.review._results import MoveReview, Review, Solution

DEFAULT_SECONDS = 0.1

_LONGEST_LINE = 8  # plies; the far end of a search's line is the least sure

_Search = Callable[[Game], SearchResult]


def review_game(
    game: Game | Record,
    engine: Engine | None = None,
    *,
    time: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    on_progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Scores each move of a Game, or of a Record's legal main line, or solves a problem.

    The limits are for each position; with none given it is DEFAULT_SECONDS, or for a problem the
    engine's default. `on_progress` is called after each move with how many are done and how many
    there are.
    """
    if not isinstance(game, Game | Record):
        raise wrong_type("game", "a Game or a Record", game)
    optional_callback("on_progress", on_progress)
    record = game if isinstance(game, Record) else Record.from_game(game)
    position = record.to_game()
    engine = Engine() if engine is None else instance("engine", engine, Engine)
    limit = Limit(time, depth, nodes)
    if position.outcome and position.outcome.termination.declared:
        position.pop()
    is_problem = not (record.line.nodes or record.errors or position.outcome) and (
        position.start != Board(captures=position.start.captures)
    )
    if limit == Limit() and not is_problem:
        limit = Limit(DEFAULT_SECONDS)

    def search(position: Game) -> SearchResult:
        return engine.analyse(position, 1, **vars(limit))[0]  # A book's scores would not compare.

    if is_problem:
        return Review(record, (), _solution(position, search))

    moves = position.moves
    reviews: list[MoveReview] = []
    # Backward, so that what the engine learns of the ending informs the moves that led to it.
    score = _after_move(position, search)[0] if moves else Score(0)
    for ply in reversed(range(len(moves))):
        position.pop()
        number = (ply + (position.start.turn is Color.WHITE)) // 2 + 1
        best = search(position)
        reviews.append(_reviewed(position, number, moves[ply], score, best, search))
        score = best.standing.one_ply_earlier()
        if on_progress:
            on_progress(len(reviews), len(moves))
    return Review(record, tuple(reversed(reviews)))


def _solution(position: Game, search: _Search) -> Solution:
    """A search's line may stop short of the win that it proves, so that is played out."""
    first = result = search(position)
    while True:
        for move in result.pv:
            if position.outcome is None:
                position.push(move)
        if position.outcome or len(position.moves) >= abs(first.win_in or 0):
            break
        if (result := search(position)).win_in is None:
            break
    return Solution(position.start, position.moves, first.standing)


def _reviewed(
    position: Game, number: int, move: Move, score: Score, best: SearchResult, search: _Search
) -> MoveReview:
    best_score = score if best.move is move else best.standing
    review = MoveReview(number, position.board, move, score, best.pv[:_LONGEST_LINE], best_score)
    if review.judgement is None:
        return review
    # The move played was searched one ply deeper, so it may only have seen a shared fate sooner.
    position.push(best.move)
    best_score, replies = _after_move(position, search)
    position.pop()
    return replace(review, best_line=(best.move, *replies)[:_LONGEST_LINE], best_score=best_score)


def _after_move(position: Game, search: _Search) -> tuple[Score, tuple[Move, ...]]:
    """The score of the move just played, for its player, and the line that should follow."""
    if position.outcome is None:
        result = search(position)
        return result.standing.one_ply_earlier(), result.pv
    return Score(0, drawn=True) if position.outcome.winner is None else LOST.one_ply_earlier(), ()
