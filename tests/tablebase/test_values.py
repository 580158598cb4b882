"""The built-in tables hold the truth."""

import csv
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checkers import Board
from checkers.tablebase import Slice, SliceStatistics, Tablebase
from tests.tablebase.helpers import (
    FIRST_POSITION,
    PUBLISHED_COUNTS,
    assert_search_agrees,
    position_count,
    random_board,
    sample,
    value_from_successors,
)

TABLES = Tablebase()
# Computed by a separate, plain solver.
SLICES = Path(__file__).parents[1] / "fixtures" / "endgame_slices.csv"


@pytest.mark.parametrize("pieces", [2, 3, 4])
def test_published_position_counts(pieces):
    assert position_count(TABLES, pieces) == PUBLISHED_COUNTS[pieces]


def test_king_against_king_as_published_by_trice():
    assert TABLES.statistics()[Slice(0, 1, 0, 1)][:4] == (230, 108, 654, 11)


def test_every_slice_matches_an_independent_solver():
    statistics = {str(material): figures for material, figures in TABLES.statistics().items()}
    rows = list(csv.DictReader(SLICES.read_text().splitlines()))
    assert {row["slice"] for row in rows} == set(statistics)
    for row in rows:
        figures = statistics[row["slice"]]
        assert figures == tuple(int(row[k]) if row[k] else None for k in SliceStatistics._fields)
        assert figures.positions == int(row["positions"])
        assert TABLES.probe(Board(row["a_longest_win"])) == (1, figures.longest_win)


@pytest.mark.parametrize(
    ("fen", "value"),
    [
        pytest.param(FIRST_POSITION.fen(), (1, 61), id="First Position"),
        pytest.param("B:WK19,K23:B12,K28", (0, None), id="First Position, Black to move"),
        pytest.param("W:WK26,K27:B21,K25", (1, 11), id="Payne's single corner"),
        pytest.param("B:W32:B28", (-1, 0), id="blocked"),
        pytest.param("B:W32:B", (-1, 0), id="the mover has no piece"),
        pytest.param("W:W32:B", (1, 0), id="the other side has no piece"),
        pytest.param("B:W6,15,24:B1", (1, 1), id="a jump takes all"),
    ],
)
def test_known_values(fen, value):
    assert TABLES.probe(Board(fen)) == value


@settings(max_examples=300)
@given(st.sampled_from(list(TABLES.statistics())), st.randoms(use_true_random=True))
def test_each_value_follows_from_its_successors(material, rng):
    board = random_board(material, rng)
    assert TABLES.probe(board) == value_from_successors(TABLES, board)


def test_values_follow_from_successors_in_every_slice():
    for board in sample(TABLES, 50):
        assert TABLES.probe(board) == value_from_successors(TABLES, board), board


def test_the_search_sees_the_same_values():
    for board in sample(TABLES, 50):
        assert_search_agrees(TABLES, board)


def test_the_search_is_told_what_is_not_covered():
    for fen in "B:W30,31,32:B1,2", "W:W32:B":
        assert TABLES._prober.probe_as_search(Board(fen)) == (None, None, None)
    assert TABLES._prober.probe_as_search(Board("B:W32:B")) == (-1, -1, 0)
