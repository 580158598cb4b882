"""The engine with tables that hold no distances, as those of 7 and 8 pieces do."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from checkers import Board, CaptureRule, DrawRules, Engine, Game
from checkers.tablebase import Tablebase
from tests.strategies import boards
from tests.tablebase.helpers import sample, with_distances_to

EXACT = Tablebase()
FIRST_POSITION = Board("W:WK19,K23:B12,K28")


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    """Its tables have distances up to 3 pieces, and only results for 2 against 2."""
    with with_distances_to(3).build(tmp_path_factory.mktemp("tables"), 4) as tables:
        assert tables.probe(FIRST_POSITION) == (1, None)
        yield Engine(hash_mb=1, tablebase=tables)


def is_long_win(board):
    value = EXACT.probe(board)
    return board.count(board.turn) == 2 == board.count() - 2 and value.wdl == 1 and value.plies > 20


def is_converted(engine, board):
    game = Game(board)
    while game.outcome is None:
        if game.turn is board.turn:
            game.push(engine.search(game, nodes=10_000).move)
        else:
            game.push(EXACT.best_moves(game.board)[0])
    return game.outcome.winner is board.turn


@settings(max_examples=200)
@given(boards(most=2, captures=st.just(CaptureRule.MANDATORY)), st.sampled_from([1, 30]))
def test_each_line_has_the_result_of_its_move(engine, board, multipv):
    assume(board.outcome is None)
    results = engine.analyse(Game(board, DrawRules.NONE), multipv, depth=3)
    values = EXACT.probe_moves(board)
    assert values[results[0].move].wdl == EXACT.probe(board).wdl
    for result in results:
        assert result.proven
        assert result.wdl.win - result.wdl.loss == values[result.move].wdl


def test_long_wins_are_brought_home(engine):
    wins = [board for board in sample(EXACT, 60) if is_long_win(board)]
    assert len(wins) >= 10
    assert sum(is_converted(engine, board) for board in wins) >= 0.9 * len(wins)


def test_progress_reports_say_that_it_is_won(engine):
    reports = []
    engine.reset()  # With what earlier tests left, it may prove the win.
    engine.search(FIRST_POSITION, depth=4, on_progress=reports.append)
    assert [report.verdict for report in reports] == 4 * ["table win"]


def test_a_win_that_the_draw_count_has_ended_is_a_draw(engine):
    result = engine.search(Game(FIRST_POSITION, no_progress=79), depth=4)
    assert (result.score, result.drawn) == (0, True)
