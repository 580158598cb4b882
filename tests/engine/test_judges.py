"""The networks that know the tables' outcomes, as the search hears them."""

import pytest

from checkers import Board, CaptureRule, Engine
from checkers.engine.network import files
from checkers.engine.network.evaluation import JUDGES_SIZE

NARROW_WIN = "W:WK1,8,K17,K22:B4,21,K23,K31"


@pytest.mark.parametrize(
    ("fen", "outcome"),  # by the 8-piece tables; the network alone is on the wrong side of 50
    [
        ("B:WK11,21,K23:B1,4,K12", -1),
        ("W:WK7,K18,K30:BK1,5,16,28", 0),
        ("W:WK2,11,K15,K19:B1,3,27,K31", 1),
        (NARROW_WIN, 1),
    ],
)
def test_a_narrow_win_is_told_from_a_draw(fen, outcome):
    score = Engine(1).search(Board(fen), nodes=20_000).score
    assert (score >= 50) - (score <= -50) == outcome


@pytest.mark.parametrize(
    ("board", "are_asked"),
    [
        (Board(NARROW_WIN), True),
        (Board("W:WK1,8,K17,K22,29:B4,12,21,K23,K31"), True),
        (Board("W:WK1,8,K17,K22,29,30:B4,12,21,K23,K31"), False),
        (Board(NARROW_WIN, captures=CaptureRule.LONGEST), True),
        (Board(NARROW_WIN, captures=CaptureRule.OPTIONAL), False),
    ],
)
def test_they_are_asked_near_the_ending_where_jumps_are_forced(
    tmp_path, monkeypatch, board, are_asked
):
    def course(engine):
        result = engine.search(board, depth=14)
        return result.nodes, result.score

    shipped = Engine(1)
    (tmp_path / "judges").write_bytes(files.network_file(bytes(JUDGES_SIZE)))
    monkeypatch.setattr(files, "SHIPPED_JUDGES", tmp_path / "judges")
    sure_of_a_draw = Engine(1, network=files.SHIPPED_NETWORK)
    assert (course(shipped) != course(sure_of_a_draw)) == are_asked
    assert shipped.evaluate(board) == sure_of_a_draw.evaluate(board)


def test_a_search_without_them_leaves_no_scores_for_one_with_them():
    engine = Engine(1)
    without = engine.search(Board(NARROW_WIN, captures=CaptureRule.OPTIONAL), depth=1).score
    afterwards = engine.search(Board(NARROW_WIN), depth=1).score
    assert afterwards == Engine(1).search(Board(NARROW_WIN), depth=1).score != without


def test_nor_does_one_from_a_fuller_board():
    """Its results would spare the judged search most of its nodes."""
    board = Board("B:WK1,6,8,K17,K22,29:B2,12,21,K23,K31")
    (jump,) = board.legal_moves
    engine = Engine(1)
    engine.search(board, depth=18)
    after = board.play(jump)
    assert after.count() == 10
    assert engine.search(after, depth=12).nodes > 0.7 * Engine(1).search(after, depth=12).nodes
