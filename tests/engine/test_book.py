import asyncio
import json

import pytest

from checkers import (
    Board,
    BookError,
    CaptureRule,
    CheckersError,
    DrawRules,
    Engine,
    EngineBusyError,
    Game,
    Level,
)
from checkers.cli import main
from checkers.openings import Book
from checkers.review import review_game
from tests.openings.books import write_book

BOARD = Board().play("9-14")
BLUNDER = BOARD.parse_move("21-17")  # No search would play it.
VARIED = Board().play("11-15")


@pytest.fixture
def book(tmp_path):
    return write_book(
        tmp_path,
        {
            BOARD: {"21-17": 7, "22-18": 0},
            BOARD.play(BLUNDER): {"14x21": -7},
            VARIED: {"23-19": 0, "22-18": -2, "24-20": -3},
        },
    )


@pytest.fixture
def engine(book):
    return Engine(1, book=book)


def test_the_book_answers_and_the_result_says_so(engine):
    result = engine.search(BOARD, time=600)
    assert (result.from_book, result.nodes, result.proven) == (True, 0, False)
    assert (str(result), list(map(str, result.pv))) == ("21-17 (+7, book)", ["21-17", "14x21"])
    assert asyncio.run(engine.search_async(Game(BOARD))) == result
    assert not engine.search(Board(), depth=2).from_book


@pytest.mark.parametrize(("score", "is_played"), [(-59, True), (-60, False)])
def test_a_move_that_has_fallen_well_below_a_guess_is_not_played(tmp_path, score, is_played):
    book = write_book(tmp_path, {BOARD: {"21-17": score}})  # The other moves are guessed at -50.
    assert Engine(1, book=book).search(BOARD, depth=6).from_book == is_played


def test_it_is_off_by_default():
    assert not Engine(1).search(Board(), depth=2).from_book
    assert Engine(1, book=True).search(Board()).from_book


def test_the_seed_picks_among_equal_moves(book):
    def moves(seed):
        engine = Engine(1, seed=seed, book=Book(book))
        return [str(engine.search(VARIED).move) for _ in range(20)]

    assert moves(1) == moves(1) != moves(2)
    assert set(moves(1)) == {"23-19", "22-18"}


def test_the_first_move_is_one_of_the_best_four():
    engine = Engine(1, seed=0, book=True)
    best_four = {entry.move for entry in Book().probe(Board())[:4]}
    assert {engine.choose(Board()) for _ in range(40)} == best_four


def test_only_full_strength_uses_it(engine):
    assert engine.choose(BOARD) == engine.choose(BOARD, 20) == BLUNDER
    assert BLUNDER not in (engine.choose(BOARD, 19), engine.choose(BOARD, Level.MEDIUM))


def test_root_moves_are_obeyed(engine):
    assert engine.search(BOARD, root_moves=[BLUNDER, "22-18"]).from_book
    result = engine.search(BOARD, depth=2, root_moves=iter(["22-18", "22-17"]))
    assert (result.from_book, result.move.start) == (False, 22)


@pytest.mark.parametrize(
    ("game", "from_book"),
    [
        (Game(BOARD, DrawRules.NONE), True),
        (Game(BOARD, DrawRules.FIFTY_MOVE), True),
        (Game(BOARD, DrawRules.FIFTY_MOVE, no_progress=90), False),
        (Game(BOARD.replace(captures=CaptureRule.OPTIONAL)), False),
        (Game(BOARD.replace(captures=CaptureRule.LONGEST)), False),
    ],
)
def test_it_is_left_shut_under_rules_that_it_does_not_know(engine, game, from_book):
    assert engine.search(game, depth=2).from_book is from_book


def test_analysis_and_review_search(engine):
    assert [each.from_book for each in engine.analyse(BOARD, 1, depth=6)] == [False]
    game = Game(BOARD)
    game.push(BLUNDER)
    assert review_game(game, engine, depth=6).moves[0].judgement is not None


def test_a_book_position_excuses_no_mistake(engine):
    for arguments in {"time": -1}, {"stop": True}, {"on_progress": 3}, {"root_moves": ["9-13"]}:
        with pytest.raises(CheckersError):
            engine.search(BOARD, **arguments)
    with pytest.raises(EngineBusyError):
        engine.search(Board(), depth=1, on_progress=lambda _: engine.search(BOARD))


def test_a_bad_book_is_refused_at_once(tmp_path):
    with pytest.raises(BookError, match="cannot read"):
        Engine(1, book=tmp_path / "absent")
    with pytest.raises(CheckersError, match="True, False, a Book or its file"):
        Engine(1, book=None)


def test_the_analyse_command(book, capsys):
    assert main(["analyse", BOARD.fen(), "--book", str(book)]) == 0
    assert "Book line: 21-17 14x21\n\nWhite plays 21-17 (+7, book)" in capsys.readouterr().out
    assert main(["analyse", "--book", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["from_book"] is True
