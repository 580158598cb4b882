"""One move's judgement and its reason, and the move that decided a game."""

import re
from itertools import pairwise
from random import Random
from threading import Event

import pytest

from checkers import Board, CheckersError, Color, Engine, Game, Outcome, Termination
from checkers.engine import Chances
from checkers.review import Judgement, Swing, review_game, review_move, turning_index
from checkers.tablebase import Tablebase
from tests.pdn.samples import only

OPEN = "W:W21,25,27,28,30,31,32:B2,3,10,11,12,15,18"
TABLES = Tablebase()
NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}


@pytest.fixture(scope="module")
def engine():
    return Engine(hash_mb=1)


def played(moves, fen=None):
    game = Game() if fen is None else Game.from_fen(fen)
    for move in moves.split():
        game.push(move)
    return game


def check_reason(game, judged):
    """Replays the refutation, checks the reason by it, and returns the kind of reason."""
    game, mover, reason, line = game.copy(), game.turn, judged.reason, judged.refutation
    before = game.board
    for move in judged.move, *line:
        game.push(move)
    lost, won = (before.count(side) - game.board.count(side) for side in (mover, mover.opponent))
    named = re.findall(r"\d+(?:[-x]\d+)+", reason)
    assert set(named) <= {str(move) for move in (*line, judged.best_line[0])}
    if found := re.match(r"It gives up (.*) to ", reason):
        assert lost == sum(NUMBERS.get(word, 0) for word in found[1].split()) > won
        assert ("king" in reason) == (
            game.board.count(mover, True) < before.play(judged.move).count(mover, True)
        )
    elif found := re.match(r"It allows an? (\w+)-for-(\w+)", reason):
        assert (lost, won) == (NUMBERS[found[1]], NUMBERS[found[2]])
    elif found := re.match(r"It loses (\w+)", reason):
        assert lost - won == NUMBERS[found[1]]
    elif "crown" in reason:
        assert (before.count(mover.opponent, True), game.board.pieces[line[-1].end].king) == (0, 1)
    elif "runs out of moves" in reason:
        assert game.outcome == Outcome(mover.opponent, Termination.NO_MOVES)
    elif "win slip" in reason:
        assert (judged.best_score.decisive, judged.chances.win) == (True, 0)
    elif "leads to" in reason:
        assert judged.best_score.decisive
    elif "a draw" in reason:
        assert game.outcome.winner is None
    elif "wins material" in reason:
        taken, given = (sum(len(m.captures) for m in judged.best_line[side::2]) for side in (0, 1))
        assert taken > given
    else:
        side = 2 if "losing" in reason else 0
        assert reason.endswith(f"{judged.best_chances[side]:.0%} to {judged.chances[side]:.0%}.")
    return " ".join(reason.split()[:2])


@pytest.mark.parametrize(
    ("fen", "moves", "move", "reason"),
    [
        (None, "9-13 23-19", "12-16", "It gives up a man to 19x12."),
        (OPEN, "", "21-17", "It allows a two-for-one, starting with 18-23."),
        (OPEN, "", "28-24", "It allows a two-for-one, starting with 18-23."),
        (OPEN, "28-24", "2-6", "It misses 18-23, which wins material."),
        ("W:W7,K14,31:BK16,21,K22", "", "14-18", "It gives up a king to 22x15."),
        ("B:W14,23:BK13,26", "", "13-17", "It lets a win slip, which 26-30 kept."),
        ("B:WK18,21:B27,28", "", "27-32", "It runs out of moves in the line that begins 18-23."),
        ("B:WK31:B19,K32", "", "32-27", "It gives up a man and a king to 31x24x15."),
        ("B:W15,28,30,32:B3,8,14,K29", "", "3-7", "It lets a man through to crown with 7-3."),
    ],
)
def test_reasons(engine, fen, moves, move, reason):
    game = played(moves, fen)
    judged = review_move(game, move, engine, nodes=5000)
    assert (judged.judgement, judged.reason) == (Judgement.BLUNDER, reason)
    assert game == played(moves, fen)
    check_reason(game, judged)


def test_every_reason_in_careless_games_is_shown_by_its_line(engine):
    rng, kinds = Random(1), set()
    for _ in range(6):
        game = Game()
        while not game.outcome and len(game.moves) < 70:
            judged = review_move(game, rng.choice(game.legal_moves), engine, depth=2)
            assert (judged.judgement is None) == (judged.reason == "") == (judged.cost < 0.12)
            if judged.judgement:
                kinds.add(check_reason(game, judged))
            else:
                assert judged.refutation == ()
            game.push(judged.best_line[0])
    assert kinds >= {"It gives", "It allows", "It loses", "It misses", "The cause"}


@pytest.mark.parametrize("limit", [{"nodes": 2000}, {"depth": 4}])
def test_a_move_and_its_game_agree_whatever_the_engine_did_before(engine, limit):
    game = played("11-15 23-19 15-18 22x15 7-11 24-20 11x18")
    review = review_game(game, engine, **limit)
    other = Engine(hash_mb=2, threads=2, book=True)
    other.analyse(game, nodes=20_000)
    assert review_game(game, other, **limit) == review
    for judged in reversed(review.moves):
        assert review_move(game, game.pop(), other, **limit) == judged
    assert str(review.moves[2]) == "2. 15-18??"


@pytest.mark.parametrize(
    "moves",
    [
        "9-13 22-18 11-15 18x11 8x15 21-17 13x22 25x18x11 7x16 29-25 5-9 23-18 16-20 18-15 10x19 "
        "24x15 4-8 27-23 3-7 26-22 9-14 23-19 7-11 28-24 20x27 31x24 11x18 22x15 6-10 15x6 1x10",
        "9-14 23-19 14-18 22x15 11x18 26-22 7-11 22x15 11x18 21-17 2-7 25-21 8-11 24-20 11-15 "
        "28-24 4-8 30-26 8-11 26-22 18x25 29x22 5-9 27-23 9-14",
    ],
)
def test_the_chances_never_fall_from_move_to_move_without_a_mark(engine, moves):
    game, position = played(moves), Game()
    review = review_game(game, engine, nodes=1000)
    assert review == review_game(game, engine, nodes=1000)
    for earlier, later in pairwise(review.moves):
        before, after = earlier.chances, later.chances
        assert later.judgement or (before.loss - after.win + after.loss - before.win) / 2 < 0.15
        position.push(earlier.move)
        if later.judgement:
            check_reason(position, later)


def test_a_record_that_ends_on_its_third_repetition_has_its_lost_win_marked(engine):
    record = only(f'[FEN "B:WK32:BK1,K2"] {"1-5 32-28 5-1 28-32 " * 2} 1/2-1/2')
    turn = review_game(record, engine, nodes=5000).turning_point
    assert (str(turn), turn.chances) == ("4. 5-1??", (0, 1, 0))
    assert "win slip into a draw by repetition" in turn.reason


def test_no_win_is_claimed_that_a_draw_rule_cuts_short(engine):
    game = Game(Board("W:WK12,K21:BK9"), no_progress=73)
    for move in game.legal_moves:
        judged = review_move(game, move, engine, depth=6)
        assert (judged.best_chances.win, "win" in judged.reason) == (0, False)


def value_for_mover(game):
    """By brute force, for kings alone and few plies before the draw."""
    if game.outcome:
        return -bool(game.outcome.winner)
    if game.no_progress == 0:
        return TABLES.probe(game.board).wdl
    return max(value_of_move(game, move) for move in game.legal_moves)


def value_of_move(game, move):
    game.push(move)
    value = -value_for_mover(game)
    game.pop()
    return value


@pytest.mark.parametrize("fen", ["W:WK14,K15:BK1", "W:WK18,K19:BK4", "W:WK10,K23:BK12"])
def test_near_a_draw_rule_claims_and_marks_agree_with_brute_force(engine, fen):
    for count in 75, 77:
        game = Game(Board(fen), no_progress=count)
        values = {move: value_of_move(game, move) for move in game.legal_moves}
        for move, value in values.items():
            judged = review_move(game, move, engine, depth=6)
            assert judged.chances.win - judged.chances.loss == pytest.approx(value, abs=0.01)
            assert bool(judged.judgement) == (value < max(values.values()))
            assert not judged.judgement or values[judged.best_line[0]] > value


def test_a_stopped_review_still_answers(engine):
    stop = Event()
    stop.set()
    assert str(review_move(Board(), "11-15", engine, depth=90, stop=stop).move) == "11-15"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("11-15", "11-15"), "a Game or a Board"),
        ((Board(), "11-18"), "illegal"),
        ((Board("W:W:B1"), "1-5"), "game is over"),
        ((Board(), "11-15", "strong"), "an Engine"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(CheckersError, match=message):
        review_move(*arguments)


STANDINGS = {"w": Chances(1, 0, 0), "d": Chances(0, 1, 0), "l": Chances(0, 0, 1)}
WHITE_WON = Outcome(Color.WHITE, Termination.RESIGNATION)
DRAWN = Outcome(None, Termination.AGREEMENT)


@pytest.mark.parametrize(
    ("course", "outcome", "index"),
    [
        ("dd dd dl ww ll", WHITE_WON, 2),
        ("dl wd dd dd dl", WHITE_WON, 4),  # The first blunder went unpunished,
        ("dl wd dd", WHITE_WON, None),  # and here Black resigned a drawn game.
        ("wd dd dl ww", WHITE_WON, 2),
        ("dl wd dd", DRAWN, 1),
        ("dd dd", DRAWN, None),
        ("dd dl ww", None, 1),
        ("", None, None),
    ],
)
def test_turning_points(course, outcome, index):
    """A move is the mover's standing before and after it, from Black's first."""
    colors = [*Color] * 3
    moves = zip(colors, course.split(), strict=False)
    swings = [Swing(color, STANDINGS[before], STANDINGS[after]) for color, (before, after) in moves]
    assert turning_index(swings, outcome) == index
