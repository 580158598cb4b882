import pytest
from hypothesis import given

from checkers import Board
from checkers.arena import Dialect, HubError
from checkers.arena.hub.protocol import (
    format_line,
    format_move,
    format_position,
    parse_arguments,
    parse_move,
    parse_position,
)
from tests.strategies import fens


def test_arguments_may_be_flags_quoted_empty_or_spaced():
    text = 'think  author="A B=C" empty="" depth = 3'
    assert parse_arguments(text) == {"think": "", "author": "A B=C", "empty": "", "depth": "3"}


def test_values_are_quoted_where_they_must_be():
    line = format_line("x", {"a": 'say "hi"\nnow', "b": "", "c": None, "d": 1e-5, "e": 10.0})
    assert line == 'x a="say \'hi\' now" b="" d=0.00001 e=10'


@pytest.mark.parametrize(
    ("dialect", "text"),
    [
        (Dialect.STANDARD, "WbeeebeeeeeeeeBeeeweeeeeeeeeeeWee"),
        (Dialect.PYDRAUGHTS, "BeeBeeeeeeeeeeebeeeWeeeeeeeeweeew"),
    ],
)
def test_a_lopsided_position(dialect, text):
    board = Board("W:W18,K30:B1,5,K14")
    assert format_position(board, dialect) == text
    assert parse_position(text, dialect) == board


def test_a_jump_lists_its_captures_in_any_order():
    board = Board("B:W18,26:B14")
    (jump,) = board.legal_moves
    assert format_move(jump) == "14x30x18x26"
    for text in "14x30x18x26", "14x30x26x18", "14x30":
        assert parse_move(text, board) is jump
    for text in "14x23x30", "14x30x18", "14x30x18x26x26":
        with pytest.raises(HubError, match="legal: 14x30x18x26"):
            parse_move(text, board)


def test_a_king_can_jump_back_to_its_square():
    board = Board("B:W6,7,14,15:BK2")
    assert {format_move(move) for move in board.legal_moves} == {"2x2x6x7x14x15"}
    assert parse_move("2x2x6x7x14x15", board) is board.legal_moves[0]


@given(fens())
def test_round_trips(fen):
    board = Board(fen)
    for dialect in Dialect:
        assert parse_position(format_position(board, dialect), dialect) == board
    for move in board.legal_moves:
        assert board.play(parse_move(format_move(move), board)) == board.play(move)
