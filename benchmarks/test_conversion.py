"""How often the engine wins random won endings under the standard draw rules.

Set CHECKERS_TABLES to a folder of 6 or 7 pieces.
"""

import os
from functools import partial
from itertools import islice
from random import Random

import pytest

from checkers import Board, Color, Engine, Game, Piece
from checkers.tablebase import Tablebase

FOLDER = os.environ.get("CHECKERS_TABLES")


def tables_of(pieces):
    if FOLDER is None or Tablebase(FOLDER).max_pieces < pieces:
        pytest.skip(f"needs CHECKERS_TABLES with {pieces} pieces")
    return Tablebase(FOLDER, cache_mb=1000)


def random_wins(tables, sizes, seed=0):
    """Material as even as can be, the mover to win, and no jump for either side."""
    chance = Random(seed)
    while True:
        pieces = {}
        for index, square in enumerate(chance.sample(range(1, 33), chance.choice(sizes))):
            color = Color.WHITE if index % 2 else Color.BLACK
            is_crowned = square <= 4 if color is Color.WHITE else square >= 29
            pieces[square] = Piece(color, is_crowned or chance.random() < 0.4)
        boards = [Board.from_pieces(pieces, turn) for turn in chance.sample(list(Color), 2)]
        is_quiet = not any(move.captures for board in boards for move in board.legal_moves)
        if is_quiet and tables.probe(boards[0]).wdl == 1:
            yield boards[0]


def is_won(board, attack, defend):
    game = Game(board)
    while game.outcome is None:
        game.push((attack if game.turn is board.turn else defend)(game))
    return game.outcome.winner is board.turn


def perfect_move(tables, game):
    return tables.best_moves(game.board)[0]


def searched_move(engine, nodes, game):
    return engine.search(game, nodes=nodes).move


def share_converted(benchmark, boards, attack, defend):
    missed = benchmark.pedantic(lambda: [b for b in boards if not is_won(b, attack, defend)])
    print(f"\n{len(missed)} of {len(boards)} not won:", *(board.fen() for board in missed))
    return 1 - len(missed) / len(boards)


def test_five_and_six_pieces_with_the_default_tables(benchmark):
    tables = tables_of(6)
    perfect = partial(perfect_move, tables)
    allowed = (board for board in random_wins(tables, [5, 6]) if is_won(board, perfect, perfect))
    attack = partial(searched_move, Engine(), 100_000)
    assert share_converted(benchmark, list(islice(allowed, 2000)), attack, perfect) >= 0.99


def test_seven_pieces_against_the_same_tables(benchmark):
    tables = tables_of(7)
    players = [partial(searched_move, Engine(tablebase=tables), 10_000) for _ in range(2)]
    boards = list(islice(random_wins(tables, [7]), 500))
    assert share_converted(benchmark, boards, *players) >= 0.98
