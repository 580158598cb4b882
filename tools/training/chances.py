"""Fits the figures of engine/chances.py, and checks those in use on games that it did not fit.

From the project's root: `python -m tools.training.chances TABLES FILE.json`, with 8-piece tables.
"""

from __future__ import annotations

import argparse
import json
import math
import random
from functools import cache
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np

from checkers import Board, Color, Engine, Game, Piece
from checkers.arena import open_executor
from checkers.engine import Score, ScoreKind
from checkers.engine.chances import (
    CURVES,
    HOPELESS_POINTS,
    Evidence,
    conviction_by_count,
    conviction_by_signs,
    signs,
)
from checkers.tablebase import Tablebase


class Sample(NamedTuple):
    game: int
    result: int  # the mover's
    pieces: int
    points: int
    evidence: Evidence


_GLANCE_NODES, _NODES, _LONG_NODES = 1_000, 10_000, 200_000
_STALLED_LEADS, _SETTLING_PLIES, _STALLED_PLIES = range(40, 130), 8, 4
_CLOSE_LEADS = range(25, 110)
_DOUBTFUL_LEADS = range(25, 200)
_USUAL_LEAD = 70  # above the hopeless, at an even chance
_DECIDED_POINTS, _LEVEL_POINTS, _LEVEL_PLIES = 160, 2, 16
_TABLE_PLIES = 30
_MOST_FROM_A_GAME = 16  # or the few that shuffle for hundreds of plies would outweigh the rest
_RIDGE = 0.05


@cache
def _players(folder: Path) -> tuple[Engine, Engine, Tablebase]:
    """Scores come from the default engine. The games are played with the large tables."""
    tables = Tablebase(folder, cache_mb=300)
    return Engine(hash_mb=4), Engine(hash_mb=4, tablebase=tables), tables


def _random_ending(chance: random.Random, count: int) -> Board:
    pieces = {}
    for index, square in enumerate(chance.sample(range(1, 33), count)):
        color = Color.WHITE if index % 2 else Color.BLACK
        is_crowned = square <= 4 if color is Color.WHITE else square >= 29
        pieces[square] = Piece(color, is_crowned or chance.random() < 0.4)
    return Board.from_pieces(pieces, chance.choice(list(Color)))


def _close_ending(chance: random.Random, scorer: Engine) -> Game:
    """Most random endings are plainly won or plainly level, and say nothing of fortresses."""
    while True:
        game = Game(_random_ending(chance, chance.randint(7, 8)))
        if game.outcome is None and abs(scorer.evaluate(game)) < 2 * _CLOSE_LEADS.stop:
            found = opinions(scorer, game, _GLANCE_NODES)
            if found and abs(found[0][0]) in _CLOSE_LEADS:
                return game


def _random_start(number: int, scorer: Engine) -> Game:
    """The games with negative numbers start from close endings."""
    if number < 0:
        return _close_ending(random.Random(str(number)), scorer)
    chance = random.Random(number)
    if number % 3:
        return Game(_random_ending(chance, chance.randint(5, 10)))
    game = Game()
    while len(game.moves) < 4 + number % 7 and game.legal_moves:
        game.push(chance.choice(game.legal_moves))
    return game


def opinions(scorer: Engine, game: Game, nodes: int) -> list[tuple[int, Evidence]]:
    """The score and its evidence after so many nodes, unless it is more than an evaluation."""
    with scorer._afresh() as analyse:
        standing = analyse(game, 1, nodes=nodes)[0].standing
        assert scorer._job is not None
        evidence = Evidence(*scorer._job.findings()[0][1])
    return [(standing.points, evidence)] if standing.kind is ScoreKind.EVALUATION else []


def _played(folder: Path, number: int) -> list[Sample]:
    """The result is the tables' once they hold the position, or else that of the game.

    Play goes on for a while in the tables, where a hard-pressed draw looks most like a loss.
    """
    scorer, player, tables = _players(folder)
    game, seen, level, plies_in_tables = _random_start(number, scorer), [], 0, 0
    white_result = 0
    while game.outcome is None and level < _LEVEL_PLIES and plies_in_tables < _TABLE_PLIES:
        side = 1 if game.turn is Color.WHITE else -1
        if len(game.moves) % 5 == 0:
            found = opinions(scorer, game, _NODES)
            if found and abs(found[0][0]) in _DOUBTFUL_LEADS and len(game.moves) % 15 == 5:
                found += opinions(scorer, game, _LONG_NODES)
            seen += [(side, game.board.count(), opinion) for opinion in found]
        result = player.search(game, nodes=_NODES)
        if truth := tables.probe(game.board):
            white_result, plies_in_tables = side * truth.wdl, plies_in_tables + 1
        elif abs(result.score) > _DECIDED_POINTS and (
            result.standing.decisive or len(game.moves) > 30
        ):
            white_result = side if result.score > 0 else -side
            break
        level = level + 1 if abs(result.score) <= _LEVEL_POINTS and not truth else 0
        game.push(result.move)
    if game.outcome and game.outcome.winner:
        white_result = 1 if game.outcome.winner is Color.WHITE else -1
    seen = seen[:: len(seen) // _MOST_FROM_A_GAME + 1]
    return [Sample(number, side * white_result, pieces, *found) for side, pieces, found in seen]


def _stalled(folder: Path, number: int) -> list[Sample]:
    """An ending of 7 pieces in which a clear lead only shuffles, as it does before a fortress."""
    scorer, _, tables = _players(folder)
    chance = random.Random(f"stalled {number}")
    while True:
        game = Game(_random_ending(chance, 7))
        if abs(scorer.evaluate(game)) not in _STALLED_LEADS:
            continue
        while game.outcome is None and len(game.moves) < _SETTLING_PLIES:
            game.push(scorer.search(game, nodes=_GLANCE_NODES).move)
        if game.outcome is None and game.board.count() == 7:
            game = Game(game.board)
            for points, evidence in opinions(scorer, game, _NODES):
                if abs(points) in _STALLED_LEADS and evidence.shuffling >= _STALLED_PLIES:
                    found = [(points, evidence), *opinions(scorer, game, _LONG_NODES)]
                    truth = tables.probe(game.board)
                    assert truth is not None
                    return [Sample(number, truth.wdl, 7, *opinion) for opinion in found]


def fitted(samples: list[Sample]) -> tuple[dict[int, tuple[int, float]], tuple[float, ...]]:
    """The curves and the weights, by one logistic regression of the leader's wins."""
    rows, factors = [], []
    for *_, pieces, points, evidence in samples:
        band = min(most for most in CURVES if most >= pieces)
        lead = math.log((abs(points) - HOPELESS_POINTS) / _USUAL_LEAD)
        curves = [term * (most == band) for most in CURVES for term in (1, lead)]
        rows.append([*curves, *signs(points, pieces, evidence)])
        factors.append(conviction_by_count(pieces, evidence))
    seen, won = np.array(rows), np.array([each.result * each.points > 0 for each in samples])
    weights = np.zeros(seen.shape[1])
    for _ in range(80):  # Newton's method, in half steps
        odds = factors * np.exp(seen @ weights)
        chances = odds / (1 + odds)
        curvature = (seen.T * chances * (1 - chances)) @ seen + _RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, seen.T @ (won - chances) - _RIDGE * weights) / 2
    terms = iter(weights.tolist())
    return {
        most: (round(_USUAL_LEAD * math.exp(-level / slope) + HOPELESS_POINTS), round(slope, 1))
        for most, level, slope in zip(CURVES, terms, terms, strict=False)
    }, tuple(round(weight, 2) for weight in terms)


def print_calibration(samples: list[Sample]) -> None:
    """Each position counts for both sides."""
    rows = []
    for _, result, pieces, points, evidence in samples:
        conviction = conviction_by_count(pieces, evidence)
        conviction *= conviction_by_signs(points, pieces, evidence)
        chances = Score(points, conviction=conviction).chances(pieces)
        rows += [(chances.win, result == 1), (chances.loss, result == -1)]
    promised, won = np.array(rows).T
    print("| chance of a win | positions | mean promised | won |\n|---|---|---|---|")
    for low, high in (0, 2), (2, 10), (10, 30), (30, 50), (50, 70), (70, 90), (90, 98), (98, 101):
        within = (low <= 100 * promised) & (100 * promised < high)
        figures = promised[within].mean(), won[within].mean()
        band = f"{low} to {min(high, 100)}%"
        print(f"| {band} | {within.sum():,} | {figures[0]:.1%} | {figures[1]:.1%} |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.training.chances", description=__doc__)
    parser.add_argument("tables", type=Path)
    parser.add_argument("file", type=Path, help="keeps the samples for the next run")
    parser.add_argument("--games", type=int, default=2400)
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    if not arguments.file.exists():
        games, tables = arguments.games, repeat(arguments.tables)
        with open_executor(arguments.workers) as executor:
            played = executor.map(_played, tables, range(-games // 4, games), chunksize=20)
            stalled = executor.map(_stalled, tables, range(games * 8 // 5), chunksize=20)
            found = [sample for game in chain(played, stalled) for sample in game]
        arguments.file.write_text(json.dumps(found), "utf-8")
    rows = json.loads(arguments.file.read_text("utf-8"))
    samples = [Sample._make([*row[:-1], Evidence(*row[-1])]) for row in rows]
    seen, unseen = ([each for each in samples if each.game % 2 == odd] for odd in (0, 1))
    print("CURVES = {}\n_WEIGHTS = {}".format(*fitted(seen)))
    print_calibration(unseen)


if __name__ == "__main__":
    main()
