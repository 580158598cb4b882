"""Looking positions up."""

import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from checkers import (
    ArgumentTypeError,
    Board,
    CaptureRule,
    Color,
    DrawRules,
    Engine,
    Game,
    InvalidArgumentError,
)
from checkers.tablebase import Tablebase
from tests.tablebase.helpers import FIRST_POSITION, sample

TABLES = Tablebase()


@pytest.mark.parametrize(
    "board",
    [
        Board(),
        Board("B:W30,31,32:B1,2"),
        Board("B:W32:B1", CaptureRule.OPTIONAL),
        Board("B:W32:B1", CaptureRule.LONGEST),
    ],
)
def test_what_is_not_covered_is_none(board):
    for look_up in TABLES.probe, TABLES.probe_moves, TABLES.best_moves, TABLES.line:
        assert look_up(board) is None


def test_the_perfect_line_wins_first_position():
    game = Game(FIRST_POSITION)
    for move in TABLES.line(FIRST_POSITION):
        game.push(move)
    assert len(game.moves) == 61
    assert game.outcome.winner is Color.WHITE


def test_every_perfect_line_ends_when_its_value_says():
    for board in sample(TABLES, 2):
        value, game = TABLES.probe(board), Game(board, DrawRules.NONE)
        for move in TABLES.line(board):
            game.push(move)
        assert len(game.moves) == (value.plies or 0)
        winner = game.outcome and game.outcome.winner
        assert winner is {1: board.turn, 0: None, -1: board.turn.opponent}[value.wdl]


def test_moves_come_best_first_and_the_best_keep_the_value():
    for board in sample(TABLES, 10):
        value, values = TABLES.probe(board), TABLES.probe_moves(board)
        assert sorted(values) == list(board.legal_moves)
        worths = list(values.values())
        wins, losses = ([w.plies for w in worths if w.wdl == wdl] for wdl in (1, -1))
        assert [w.wdl for w in worths] == sorted((w.wdl for w in worths), reverse=True)
        assert (wins, losses) == (sorted(wins), sorted(losses, reverse=True))
        best = tuple(move for move in board.legal_moves if values[move] == value)
        assert TABLES.best_moves(board) == best
        assert best or not board.legal_moves


@pytest.mark.parametrize("fen", ["B:W32:B28", "B:W32:B", "W:W32:B"])
def test_a_finished_game_has_no_moves(fen):
    board = Board(fen)
    assert (TABLES.probe_moves(board), TABLES.best_moves(board), TABLES.line(board)) == ({}, (), ())


def test_a_folder_covers_its_own_pieces_only(folder):
    tables = Tablebase(str(folder))
    assert (tables.max_pieces, tables.folder) == (3, folder)
    assert tables.probe(FIRST_POSITION) is None
    assert (TABLES.max_pieces, TABLES.folder) == (4, None)


def test_copies_and_pickles_open_the_same_tables(folder, monkeypatch):
    monkeypatch.chdir(folder.parent)
    tables = Tablebase(folder.name)
    monkeypatch.chdir(folder)
    for twin in pickle.loads(pickle.dumps(tables)), copy.deepcopy(tables):
        assert repr(twin) == f"Tablebase({str(folder)!r})"
    assert repr(pickle.loads(pickle.dumps(TABLES))) == "Tablebase()"


def test_threads_that_fight_over_a_small_cache_get_the_right_values():
    small = Tablebase(cache_mb=1)
    boards = [board for board in sample(TABLES, 30) if board.legal_moves]

    def searched(tables):  # Searches probe without the GIL, and so truly at once.
        engine = Engine(hash_mb=1, tablebase=tables)
        starts = Board("B:WK18,K27,30:BK2,K6,K11"), Board("W:WK19,K23,K31:BK3,12,K28")
        scores = [engine.search(start, nodes=20_000).score for start in starts]
        return scores, [tables.probe(board) for board in boards]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(searched, [small] * 4)) == [searched(TABLES)] * 4


def test_probing_does_not_import_numpy():
    program = (
        "import sys; from checkers import Board; from checkers.tablebase import Tablebase;"
        "assert Tablebase().probe(Board('B:W30:B25')) == (1, 13); assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: TABLES.probe("B:W32:B1"), ArgumentTypeError, "board must be a Board"),
        (lambda: TABLES.line(Game()), ArgumentTypeError, "board must be a Board"),
        (lambda: TABLES.verify(True), ArgumentTypeError, "on_progress must be callable"),
        (lambda: Tablebase(4), ArgumentTypeError, "folder must be a path"),
        (lambda: Tablebase(""), InvalidArgumentError, "folder must be a path"),
        (lambda: Tablebase("a\0b"), InvalidArgumentError, "folder must be a path"),
        (lambda: Tablebase(cache_mb=0), InvalidArgumentError, "cache_mb must be from 1"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
