"""Moves as real files write them."""

import pytest

from checkers import Board, Color, pdn
from tests.pdn.samples import DOUBLE_JUMP, TWO_ROUTES, only, played


@pytest.mark.parametrize(
    "text",
    [
        "1. 11-15 22-18 2. 15x22 25x18 *",
        "1. 11x15 22x18 2. 15-22 25:18 *",
        "1. 11\u201315 22\u221218 2. 15\u00d722 25X18",
        "1. 11- 15 22 - 18 2. 15 x 22 25x\n18",
        "11-15 22-18 15x22 25x18",
        "7. 11-15 22-18 7. 15x22 99. 25x18",
        "1.11-15 1...22-18 2.15x22 2. ... 25x18",
        "1\n. 11-15 22-18 2.\n15x22 25x18",
        "01. 11-15 22-18 02. 15x22 25x18",
        "1 11-15 22-18 2 15x22 25x18",
        "11-15, 22-18; 15x22,25x18.",
        "1.\t11-15\u00a022-18\n\n2. 15x22 25x18\x1a",
        "% 9-13\n1. 11-15 22-18 % 1-0 {\n2. 15x22 25x18",
        "1. 11-15 {1-0, or 9-13 * (} 22-18 {[%clk 0:01:00]} 2. 15x22 25x18",
        "1. 11-15* 22-18!? 2. 15x22(?) $14 25x18 !",
    ],
)
def test_spellings_of_one_game(text):
    record = only(text)
    assert played(record) == "11-15 22-18 15x22 25x18"
    assert (record.errors, record.warnings, record.result) == ([], [], "*")


@pytest.mark.parametrize("text", ["1- 5", "01-05", "1 -5"])
def test_padded_squares(text):
    assert played(only(f'[FEN "B:W32:B1"] 1. {text} 1-0')) == "1-5"


@pytest.mark.parametrize(
    ("white", "text", "move"), [("6", "1-10", "1x10"), ("6,14", "1-17", "1x10x17")]
)
def test_a_move_is_not_mistaken_for_a_result(white, text, move):
    record = only(f'[FEN "B:W{white},32:B1"] 1. {text} 32-28 1-1')
    assert (played(record), record.result) == (f"{move} 32-28", "1/2-1/2")


@pytest.mark.parametrize("text", ["2x18", "2-18", "2x9x18", "2-9-18", "2:9:18", "2x9 9x18"])
def test_long_and_short_jumps(text):
    assert played(only(f"{DOUBLE_JUMP}1. {text} 32-28")) == "2x9x18 32-28"


@pytest.mark.parametrize(
    ("rest", "route"),
    [("15-10", "2x9x18"), ("14-9", "2x11x18"), ("32-28 4-8 28-24 18-22 6-1", "2x11x18")],
)
def test_later_moves_settle_a_short_jump(rest, route):
    record = only(f"{TWO_ROUTES}2x18 {rest}")
    assert (played(record), record.errors) == (f"{route} {rest}", [])


def test_a_jump_that_nothing_settles_is_ambiguous():
    record = only('[FEN "W:W6,7,14,15,32:B2,4"]\n32-28\n2x18 28-24')
    (error,) = record.errors
    assert (played(record), error.line, error.move, error.ply) == ("32-28", 3, "2x18", 2)
    assert error.reason == "2x18 is ambiguous: it could be 2x9x18 or 2x11x18"


def test_an_illegal_move_after_a_settled_jump_is_the_error():
    record = only(f"{TWO_ROUTES}2x18 15-10 4-3")
    assert (played(record), record.errors[0].move) == ("2x9x18 15-10", "4-3")


def test_two_open_jumps_are_settled_separately():
    opening = '[FEN "B:W7,8,15,16,30:B3,17,18,25,26"] 3x19 30x14'
    assert only(opening).errors[0].ply == 1
    assert only(f"{opening} 19-24 8-4").errors[0].ply == 2
    assert played(only(f"{opening} 17-22 8-4")) == "3x10x19 30x23x14 17-22 8-4"


def test_routes_that_take_the_same_pieces_are_not_ambiguous():
    assert played(only('[FEN "B:W6,7,14,15:BK2"] 2x2')) == "2x9x18x11x2"


@pytest.mark.parametrize("number", ["1.", "1...", "1. ...", "", "1. \u2026"])
def test_white_moves_first_from_a_fen(number):
    record = only(f'[FEN "W:W32:B1"]\n{number} 32-28 2. 1-5 *')
    assert (played(record), record.errors, record.warnings) == ("32-28 1-5", [], [])


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("23-20", "neither one diagonal step nor a jump"),
        ("33-28", "off the board"),
        ("23-199", "off the board"),
        ("9" * 5000 + "-1", "not a move"),
        ("23-", "not a move"),
        ("\uff12\uff13-\uff11\uff19", "not a move"),
        ("2E-19", "not a move"),
        ("1... -19", "not a move"),
        ("1... 2319", "not a move"),
        ("1... Nf6", "not a move"),
        ("1... -", "not a move"),
        ("15-19", "White's turn"),
    ],
    ids=lambda text: text[:12],
)
def test_what_is_shaped_like_a_move_must_be_playable(move, reason):
    record = only(f"1. 11-15 {move} *")
    (error,) = record.errors
    assert (played(record), error.ply) == ("11-15", 2)
    assert reason in error.reason


def test_an_unfinished_jump_is_an_error():
    assert "must be finished" in only(f"{DOUBLE_JUMP}2x9 32-28").errors[0].reason


def test_a_whole_jump_is_not_joined_to_the_next():
    record = only("11-15 22-18 15x22 22x29")
    assert (played(record), record.errors[0].move) == ("11-15 22-18 15x22", "22x29")


def test_no_move_follows_a_start_that_is_already_won():
    record = only('[FEN "B:W:B1"] 1-5')
    assert "the game is over" in record.errors[0].reason
    assert record.to_game().outcome.winner is Color.BLACK


def test_a_playstrategy_export():
    record = only(
        '[P1 "ann"]\n[P2 "bob"]\n[Variant "American/English"]\n[Result "1-0"]\n\n'
        "1. c3-d4 f6-e5 2. d4xf6 e7xg5 3. g3-h4 d8-e7 4. h4xf6 {[%clk 0:04:58]} 4. f6xd8 1-0"
    )
    assert played(record) == "11-15 22-18 15x22 26x17 9-13 31-26 13x22x31"
    assert (record.errors, record.warnings) == ([], [])
    assert [record.player(color) for color in Color] == ["ann", "bob"]
    assert record.line.nodes[-1].comments == ["[%clk 0:04:58]"]


@pytest.mark.parametrize("move", ["c3-d4", "c3d4", "C3-D4"])
def test_algebraic_squares_need_a_tag_or_the_option(move):
    assert "algebraic" in only(f"1. {move}").errors[0].reason
    assert played(only(f"1. {move}", algebraic=True)) == "11-15"
    assert played(only(f'[GameType "21"] 1. {move}')) == "11-15"


def test_algebraic_fens_and_errors():
    record = only('[GameType "21"][FEN "B:WKh8:Ba1,b2"] a1-b2')
    assert record.start == Board("B:WK29:B4,8")
    assert "a1-b2 cannot be played, since 4-8 is illegal" in record.errors[0].reason
    assert "a2 is a light square" in only("a2-b3", algebraic=True).errors[0].reason


def test_notes_are_kept_where_they_stand():
    line = only(
        "{intro} $5 1. 11-15!? $1 {one} {two} (1. 9-14* 22-18 (1... 22-17(!) {deep})) (10-14) 23-19"
    ).line
    first, second = line.nodes
    assert (line.comments, line.nags) == (["intro"], [5])
    assert (first.mark, first.nags, first.comments) == ("!?", [1], ["one", "two"])
    assert second == pdn.Node(Board().play("11-15").parse_move("23-19"))
    longer, shorter = first.variations
    assert [str(move) for move in longer.moves + shorter.moves] == ["9-14", "22-18", "10-14"]
    assert longer.nodes[0].nags == [7]
    (deep,) = longer.nodes[1].variations[0].nodes
    assert (str(deep.move), deep.mark, deep.comments) == ("22-17", "(!)", ["deep"])


def test_a_bad_variation_leaves_the_main_line():
    record = only("1. 11-15 (1. 9-14 9-13 1-0) 23-19 0-1")
    assert (played(record), record.result) == ("11-15 23-19", "0-1")
    assert record.errors[0].reason.startswith("in a variation, 9-13 is illegal")
    assert len(record.line.nodes[0].variations[0].moves) == 1


def test_positions_set_up_among_the_moves():
    record = only('11-15 (/FEN "W:W32:B1"/ 32-28) /FEN "B::"/ 15-18 *')
    first, second = record.line.nodes
    assert first.variations[0].setup == Board("W:W32:B1")
    assert (first.setup.turn, str(second.move), record.errors) == (Color.BLACK, "15-18", [])
    assert played(record) == "11-15"
    assert "set up" in record.warnings[0].reason


def test_a_set_up_before_the_first_move_is_the_start():
    record = only('/FEN "W:W32:B1"/ 32-28 *')
    assert (record.start, played(record), record.warnings) == (Board("W:W32:B1"), "32-28", [])


def test_a_broken_set_up_ends_the_line():
    record = only('11-15 /FEN "W:W99:B1"/ 23-19 *')
    assert (played(record), len(record.errors)) == ("11-15", 1)
