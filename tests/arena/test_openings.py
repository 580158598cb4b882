import hashlib
import random

from checkers import Board, Color
from checkers.arena import ballots, eleven_man_ballots, unbalanced_openings
from checkers.arena.openings import _eleven_man_deck, _is_playable


def lines(games):
    return [" ".join(map(str, game.moves)) for game in games]


def test_the_deck_has_156_different_three_move_openings():
    deck = ballots()
    assert len({game.board for game in deck}) == len(deck) == 156
    assert {len(game.moves) for game in deck} == {3}
    assert "9-13 21-17 5-9" in lines(deck)
    assert "9-13 21-17 10-14" not in lines(deck)  # barred


def test_there_are_2500_eleven_man_ballots_of_which_the_lost_are_left_out():
    deck = _eleven_man_deck(random.Random(0))
    assert len({game.board for game in deck.values()}) == 2500
    assert {game.board.count(color) for game in deck.values() for color in Color} == {11}
    played = {game.board for game in eleven_man_ballots()}
    assert len(played) == 2281
    assert deck["5 28 11-15 23-19"].board in played
    assert deck["5 28 9-14 21-17"].board not in played  # 14x21 wins a man.


def test_a_short_match_on_eleven_man_ballots_repeats_no_formation():
    first, other = eleven_man_ballots()[:30], eleven_man_ballots(seed=1)[:30]
    assert len({game.board.bitboards.black for game in first}) == 30
    assert len({game.board.bitboards.white for game in first}) == 30
    assert first != other


def test_the_eleven_man_ballots_never_change():
    text = "\n".join(f"{game.start.fen()} {game.board.fen()}" for game in eleven_man_ballots())
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "f6a8cf32c90a9b52"


def test_generated_openings_are_new_level_and_quiet():
    boards = {game.board for game in unbalanced_openings(100)}
    assert len(boards) == 100
    assert not boards & {game.board for game in ballots()}
    for board in boards:
        colors = [piece.color for piece in board.pieces.values()]
        assert 2 * colors.count(board.turn) == len(colors)
        assert not board.legal_moves[0].captures


def test_a_position_with_a_shot_is_left_out():
    board = Board()
    for move in "12-16", "24-19", "8-12", "21-17", "4-8":
        board = board.play(move)
    assert not _is_playable(board.play("28-24"))  # 10-15 19x10 7x14x21
    assert _is_playable(board.play("17-13"))


def test_the_generated_set_never_changes():
    text = "\n".join(lines(unbalanced_openings(50)))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "77665609461b5b4a"


def test_a_longer_set_begins_with_a_shorter_and_a_seed_gives_another():
    assert unbalanced_openings(8, seed=3)[:4] == unbalanced_openings(4, seed=3)
    assert unbalanced_openings(4, seed=3) != unbalanced_openings(4, seed=4)
