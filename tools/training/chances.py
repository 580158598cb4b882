"""Fits the curves of engine/chances.py, and checks those in use on games that it did not fit.

From the project's root: `python -m tools.training.chances TABLES GAMES.npy`, with 7-piece tables.
"""

import argparse
import random
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from checkers import Board, Color, Engine, Game, Piece
from checkers.arena import open_executor
from checkers.engine import Score
from checkers.engine.chances import HOPELESS_POINTS
from checkers.tablebase import Tablebase

Rows = NDArray[np.int32]  # a game's number, the pieces, the mover's score, and his result

_NODES = 10_000
_PIECE_BANDS = (2, 6), (7, 12), (13, 24)
_DECIDED_POINTS, _LEVEL_POINTS, _LEVEL_PLIES = 160, 2, 16
_TABLE_PLIES = 30


@cache
def _players(folder: Path) -> tuple[Engine, Engine, Tablebase]:
    """Scores come from the default engine. The games are played with the large tables."""
    tables = Tablebase(folder, cache_mb=1000)
    return Engine(hash_mb=4), Engine(hash_mb=4, tablebase=tables), tables


def _random_ending(chance: random.Random) -> Board:
    pieces = {}
    for index, square in enumerate(chance.sample(range(1, 33), chance.randint(5, 10))):
        color = Color.WHITE if index % 2 else Color.BLACK
        is_crowned = square <= 4 if color is Color.WHITE else square >= 29
        pieces[square] = Piece(color, is_crowned or chance.random() < 0.4)
    return Board.from_pieces(pieces, chance.choice(list(Color)))


def _random_start(number: int) -> Game:
    chance = random.Random(number)
    if number % 3:
        return Game(_random_ending(chance))
    game = Game()
    while len(game.moves) < 4 + number % 7 and game.legal_moves:
        game.push(chance.choice(game.legal_moves))
    return game


def _played(folder: Path, number: int) -> list[tuple[int, int, int, int]]:
    """The result is the tables' once they hold the position, or else that of the game.

    Play goes on for a while in the tables, where a hard-pressed draw looks most like a loss.
    """
    judge, player, tables = _players(folder)
    game, seen, level, plies_in_tables = _random_start(number), [], 0, 0
    white_result = 0
    while game.outcome is None and level < _LEVEL_PLIES and plies_in_tables < _TABLE_PLIES:
        side = 1 if game.turn is Color.WHITE else -1
        if len(game.moves) % 5 == 0:
            result = judge.search(game, nodes=_NODES)
            if not result.proven:
                seen.append((side, game.board.count(), result.score))
        result = player.search(game, nodes=_NODES)
        if truth := tables.probe(game.board):
            white_result, plies_in_tables = side * truth.wdl, plies_in_tables + 1
        elif abs(result.score) > _DECIDED_POINTS and (result.proven or len(game.moves) > 30):
            white_result = side if result.score > 0 else -side
            break
        level = level + 1 if abs(result.score) <= _LEVEL_POINTS and not truth else 0
        game.push(result.move)
    if game.outcome and game.outcome.winner:
        white_result = 1 if game.outcome.winner is Color.WHITE else -1
    return [(number, pieces, score, side * white_result) for side, pieces, score in seen]


def fitted_curve(rows: Rows) -> tuple[int, float]:
    """The likeliest even chance and steepness."""
    leads = np.maximum([rows[:, 2] - HOPELESS_POINTS, -rows[:, 2] - HOPELESS_POINTS], 0)

    def likelihood(curve: tuple[int, float]) -> float:
        odds = (leads / (curve[0] - HOPELESS_POINTS)) ** curve[1]
        win, loss = odds / (1 + odds)
        chances = np.choose(rows[:, 3] + 1, [loss, 1 - win - loss, win])
        return float(np.log(chances + 1e-9).sum())

    return max(product(range(20, 150), [half / 2 for half in range(4, 25)]), key=likelihood)


def print_calibration(rows: Rows) -> None:
    """Each position counts for both sides."""
    rows = np.vstack([rows, rows * (1, 1, -1, -1)])
    promised = np.array([Score(score).chances(pieces).win for _, pieces, score, _ in rows])
    print("| chance of a win | positions | mean promised | won |\n|---|---|---|---|")
    for low, high in (0, 2), (2, 10), (10, 30), (30, 50), (50, 70), (70, 90), (90, 98), (98, 101):
        within = (low <= 100 * promised) & (100 * promised < high)
        figures = promised[within].mean(), (rows[within, 3] == 1).mean()
        band = f"{low} to {min(high, 100)}%"
        print(f"| {band} | {within.sum():,} | {figures[0]:.1%} | {figures[1]:.1%} |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.training.chances", description=__doc__)
    parser.add_argument("tables", type=Path)
    parser.add_argument("file", type=Path, help="keeps the games' scores for the next run")
    parser.add_argument("--games", type=int, default=6000)
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    if not arguments.file.exists():
        with open_executor(arguments.workers) as executor:
            numbers = range(arguments.games)
            games = executor.map(_played, [arguments.tables] * len(numbers), numbers, chunksize=20)
            np.save(arguments.file, np.array([row for game in games for row in game], np.int32))
    rows = np.load(arguments.file)
    fitted, unseen = rows[rows[:, 0] % 2 == 0], rows[rows[:, 0] % 2 == 1]
    for least, most in _PIECE_BANDS:
        band = fitted[(least <= fitted[:, 1]) & (fitted[:, 1] <= most)]
        print(f"{most}: {fitted_curve(band)},  # {len(band):,} positions")
    print_calibration(unseen)


if __name__ == "__main__":
    main()
