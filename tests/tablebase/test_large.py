"""Checks of a full build. They run when CHECKERS_TABLES names a folder of 5 or 6 pieces."""

import os

import pytest

from checkers import Board, Color, DrawRules, Game
from checkers.tablebase import Tablebase
from tests.tablebase.helpers import (
    PUBLISHED_COUNTS,
    assert_search_agrees,
    position_count,
    sample,
    value_from_successors,
)

pytestmark = pytest.mark.skipif("CHECKERS_TABLES" not in os.environ, reason="needs CHECKERS_TABLES")


@pytest.fixture(scope="module")
def tables():
    return Tablebase(os.environ["CHECKERS_TABLES"])


def test_published_position_counts(tables):
    assert tables.max_pieces >= 5
    for pieces in range(2, tables.distance_pieces + 1):
        assert position_count(tables, pieces) == PUBLISHED_COUNTS[pieces]


def test_values_follow_from_successors_in_every_slice(tables):
    for board in sample(tables, 300):
        assert tables.probe(board) == value_from_successors(tables, board), board
        assert_search_agrees(tables, board)


def test_the_perfect_line_wins_second_position(tables):
    if tables.max_pieces < 6:
        pytest.skip("needs the 6-piece tables")
    game = Game(Board("W:W27,30,K32:B20,21,K25"), DrawRules.NONE)
    for move in tables.line(game.board):
        game.push(move)
    assert (game.outcome.winner, len(game.moves)) == (Color.WHITE, 105)
