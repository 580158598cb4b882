import copy
import pickle

import pytest

from checkers import Board, InvalidMoveError, Move


def test_fields_and_text():
    move = Move((2, 9, 18))
    assert (move.path, move.captures, move.start, move.end) == ((2, 9, 18), (6, 14), 2, 18)
    assert (str(move), repr(move)) == ("2x9x18", "Move((2, 9, 18))")
    assert (str(Move([11, 15])), Move([11, 15]).captures) == ("11-15", ())


def test_a_move_is_its_whole_path():
    one_way, other_way = Board("B:W6,7,14,15:BK2").legal_moves
    assert set(one_way.captures) == set(other_way.captures)
    assert one_way != other_way
    assert {one_way, Move((2, 9, 18, 11, 2))} == {one_way}


def test_immutable_and_copyable():
    move = Move((11, 15))
    with pytest.raises(AttributeError):
        move.end = 16
    with pytest.raises(AttributeError):
        del move.path
    assert copy.deepcopy(move) == pickle.loads(pickle.dumps(move)) == move


@pytest.mark.parametrize("path", [(), (11,), (11, 33), (11, 12), (11, 15, 19), (2, 9, 2)])
def test_impossible_paths(path):
    with pytest.raises(InvalidMoveError):
        Move(path)


@pytest.mark.parametrize("path", ["11-15", 11, (11.0, 15.0), (True, 5)])
def test_wrong_types(path):
    with pytest.raises(TypeError):
        Move(path)
