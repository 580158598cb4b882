"""The move of a level: how far the computer looks, and how badly it misjudges what it sees."""

from __future__ import annotations

from random import Random
from threading import Event
from typing import TYPE_CHECKING

from checkers.board import Board
from checkers.engine.levels import FULL_STRENGTH, Level, strength_of
from checkers.game import Game
from checkers.move import Move

if TYPE_CHECKING:
    from checkers.engine import Engine

THINKING_SECONDS = 0.6  # at full strength; the rest of the second is for a busy machine

_WORST_MISJUDGEMENT = 170  # at strength 1, as a standard deviation; a man is about 100
_MISJUDGEMENT_PER_STRENGTH = 0.81
_STRENGTH_AT_DEPTH_ONE = 7
_MOST_NODES = 500_000  # keeps the deeper settings as prompt as full strength

_OPENING_CHOICES = 4
_OPENING_MARGIN = 8
_MIDDLE_ROWS = range(13, 21)


def choose_move(
    engine: Engine,
    game: Game,
    level: Level | int,
    rng: Random,
    time: float = THINKING_SECONDS,
    stop: Event | None = None,
) -> Move:
    """The move of a Level or a strength in an unfinished game. Only full strength takes `time`."""
    strength = strength_of(level)
    if len(game.legal_moves) == 1:
        return game.legal_moves[0]
    if strength < FULL_STRENGTH:
        return _misjudged_move(engine, game, strength, rng)
    if _is_opening(game.board):
        return _varied_opening_move(engine, game, rng, time, stop)
    return engine.search(game, time=time, stop=stop).move


def _misjudged_move(engine: Engine, game: Game, strength: int, rng: Random) -> Move:
    """The move that looks best once each score is blurred.

    So the mistakes are those of a person: small ones often, a piece now and then, and seldom more.
    """
    depth = 1 + max(0, strength - _STRENGTH_AT_DEPTH_ONE)
    results = engine._analyse_afresh(
        game, multipv=len(game.legal_moves), depth=depth, nodes=_MOST_NODES
    )
    if (results[0].win_in or 0) > 0:
        return results[0].move  # Blurred, the quickest win and the slowest would look alike.
    blur = _WORST_MISJUDGEMENT * _MISJUDGEMENT_PER_STRENGTH ** (strength - 1)
    return max(results, key=lambda result: rng.gauss(result.score, blur)).move


def _is_opening(board: Board) -> bool:
    """About the first two moves of each side. A bare Board has no moves to count."""
    pieces = board.pieces
    return len(pieces) == 24 and sum(square in pieces for square in _MIDDLE_ROWS) < 4


def _varied_opening_move(
    engine: Engine, game: Game, rng: Random, time: float, stop: Event | None
) -> Move:
    results = engine.analyse(game, multipv=_OPENING_CHOICES, time=time, stop=stop)
    # Every first move is sound, whatever small differences the evaluation sees.
    if game.board != Board(captures=game.board.captures):
        results = [each for each in results if each.score >= results[0].score - _OPENING_MARGIN]
    return rng.choice(results).move
