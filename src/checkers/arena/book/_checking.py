"""Deep searches and play-outs, in a worker."""

from collections.abc import Sequence
from typing import NamedTuple

from checkers.arena.book._graph import LOST_POINTS, fits
from checkers.arena.book._rating import engine_for, rating
from checkers.arena.book._risk import SAFE_POINTS
from checkers.board import Board
from checkers.engine import Engine
from checkers.engine.settings import Settings
from checkers.game import Game
from checkers.move import Move
from checkers.openings._book_file import Rating, Study

_SURVEY_SHARE = 0.125  # of a check's nodes, for all the moves; the best two get the rest
_SURVEYED_MARGIN = 6  # The rest may be traps, so the best two must truly fall before one is played.
_FORCED_SAVING = 4  # in effort: there is no choice to make, and what follows has its own check
_ODDS = 10  # the attacker's nodes for each of the defender's
_MOST_PLIES = 60


class Checked(NamedTuple):
    board: Board
    ratings: list[Rating]
    study: Study


class Findings(NamedTuple):
    checked: list[Checked]
    played: Board | None = None  # where a game began; if it was lost, its positions are `checked`


def check_boards(checks: Sequence[tuple[Board, int]], settings: Settings) -> Findings:
    engine = engine_for(max(Study(effort).nodes for _, effort in checks), settings)
    return Findings([_check(engine, board, effort) for board, effort in checks])


def play_out(
    board: Board, move: Move, is_defending: bool, effort: int, settings: Settings
) -> Findings:
    """Plays on from the book's `move`, with the side that is behind at long odds.

    If that side loses, the game is checked from its end backward. The attacker's hash table then
    carries the loss to each earlier position, up to the one that had a better move.
    """
    nodes = Study(effort).nodes
    attacker, defender = engine_for(nodes, settings), engine_for(nodes // _ODDS, settings)
    weak_side = board.turn if is_defending else board.turn.opponent
    game = Game(board)
    game.push(move)
    for _ in range(_MOST_PLIES):
        if game.outcome:
            break
        if len(game.legal_moves) == 1:
            game.push(game.legal_moves[0])
        elif game.turn is weak_side:
            game.push(defender.search(game, nodes=nodes // _ODDS).move)
        else:
            attack = attacker.search(game, nodes=nodes)
            if attack.score >= LOST_POINTS:
                return Findings(_checked_backward(attacker, game, effort), board)
            if attack.score <= SAFE_POINTS:
                break
            game.push(attack.move)
    is_lost = game.outcome and game.outcome.winner is weak_side.opponent
    return Findings(_checked_backward(attacker, game, effort) if is_lost else [], board)


def _checked_backward(engine: Engine, game: Game, effort: int) -> list[Checked]:
    boards = game.boards()
    fitting = next((ply for ply, board in enumerate(boards) if not fits(board)), len(boards))
    for board in reversed(boards[fitting:-1]):  # No book holds these, but the hash table does.
        engine.search(board, nodes=Study(effort).nodes // _ODDS)
    return [_check(engine, board, effort) for board in reversed(boards[:fitting])]


def _check(engine: Engine, board: Board, effort: int) -> Checked:
    moves = board.legal_moves
    study = Study(effort if len(moves) > 1 else effort - _FORCED_SAVING)
    survey = engine.analyse(board, len(moves), nodes=int(_SURVEY_SHARE * study.nodes))
    leaders = engine.analyse(board, 2, nodes=int((1 - _SURVEY_SHARE) * study.nodes))
    scores = {each.move: rating(each.score).score for each in leaders}
    most = min(scores.values()) - _SURVEYED_MARGIN
    rest = [each for each in survey if each.move not in scores]
    scores |= {each.move: min(each.score, most - place) for place, each in enumerate(rest)}
    return Checked(board, [rating(scores[move]) for move in moves], study)
