import json
import shutil
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from checkers import Board, BookError, CaptureRule, CheckersError
from checkers.arena.book import build_book, deepen_book
from checkers.arena.book._checking import check_boards, play_out
from checkers.arena.book._graph import Graph
from checkers.arena.book._risk import Risks
from checkers.cli import main
from checkers.engine.settings import Settings
from checkers.openings import Book
from checkers.openings._book_file import BookFile, Study
from tests.arena.test_book import after, graph_of
from tests.openings.books import ratings_of, write_book

BALLOT = "11-16 23-19 16x23"
EFFORT = 10


@pytest.fixture
def path(tmp_path):
    old = Path(__file__).parents[1] / "fixtures" / "book-1.1.0.book"
    return Path(shutil.copy(old, tmp_path / "own.book"))


def deepen(path, checks, **options):
    options = {"nodes": 2**EFFORT, "tablebase": False, "openings": [after(BALLOT)]} | options
    with ThreadPoolExecutor(1) as executor:
        return deepen_book(path, checks=checks, executor=executor, **options)


def add(graph, moves, scores, effort):
    graph.add(after(moves), ratings_of(after(moves), scores), Study(effort))


def test_a_wrong_move_that_the_book_holds_is_replaced(tmp_path):
    board = after("11-15 23-19")
    path = write_book(tmp_path, {board: {"15-18": 30}})
    entries = deepen(path, 1, nodes=30_000, openings=[board]).probe(board)
    assert len(entries) == len(board.legal_moves)
    assert dict(entries)[board.parse_move("15-18")] < -60 < entries[0].score


def test_only_a_line_with_enough_nodes_overrules_a_deep_search():
    graph = Graph()
    add(graph, "", {"11-15": 5}, 12)
    add(graph, "11-15", {"23-19": 20}, 10)
    assert graph.backed_up()[Board()] == ratings_of(Board(), {"11-15": 5})
    add(graph, "11-15 23-19", {"8-11": -30}, 10)
    assert graph.backed_up()[Board()] == ratings_of(Board(), {"11-15": -30})
    add(graph, "11-15 23-19", {"8-11": 0}, 9)
    assert graph.nodes[after("11-15 23-19")].value == -30
    add(graph, "11-15 23-19", {"8-11": -2}, 12)
    assert graph.backed_up()[Board()] == ratings_of(Board(), {"11-15": -30})
    add(graph, "11-15 23-19", {"8-11": -2}, 13)
    assert graph.backed_up()[Board()] == ratings_of(Board(), {"11-15": -2})


def test_an_unchecked_choice_passes_on_no_loss_and_is_checked_first():
    graph = graph_of({"11-15 23-19": {"8-11": -20}}, guess=-25)
    add(graph, "11-15", {"23-19": 20, "22-18": 70}, EFFORT)
    add(graph, "11-15 23-19 8-11", {"22-17": 96}, EFFORT + 4)
    assert graph.backed_up()[after("11-15")] == ratings_of(
        after("11-15"), {"23-19": 20, "22-18": 70}
    )
    assert Risks(graph, [after("11-15")], EFFORT).checks(1) == [(after("11-15 23-19"), EFFORT)]


@pytest.mark.parametrize(
    ("score", "found", "kept"),
    [
        (50, -45, -45),
        (200, -10, -10),
        (200, -9, 200),
        (0, -9, -9),
        (-12, 60, 60),
        (-60, 10, -60),
        (-200, 99, -200),
    ],
)
def test_an_equal_check_shows_a_danger_or_a_greater_lead_but_denies_none(score, found, kept):
    graph = Graph()
    add(graph, "", {"11-15": score}, EFFORT)
    add(graph, "11-15", {"23-19": -found}, EFFORT)
    assert graph.backed_up()[Board()] == ratings_of(Board(), {"11-15": kept})


def test_a_loss_that_a_check_has_seen_overrules_any_search():
    graph = graph_of({"11-15": {"23-19": 150}}, guess=-300)
    add(graph, "", {"11-15": -10}, EFFORT + 6)
    assert graph.backed_up()[Board()] == ratings_of(Board(), {"11-15": -10})
    add(graph, "11-15 23-19", {"8-11": -200}, EFFORT)
    assert graph.backed_up()[Board()] == ratings_of(Board(), {"11-15": -200})


def test_an_unchecked_win_hides_no_checked_one():
    graph = graph_of({"11-15": {"23-19": 150, "22-18": 210}}, guess=-300)
    add(graph, "", {"11-15": -10}, EFFORT + 2)
    add(graph, "11-15 23-19", {"8-11": -200}, EFFORT)
    assert graph.backed_up()[Board()] == ratings_of(Board(), {"11-15": -210})


@pytest.mark.parametrize(("reply", "score"), [(0, 0), (-55, -60)])
def test_an_unheeded_check_is_evidence_only_for_a_score_that_it_agrees_with(reply, score):
    graph = Graph()
    add(graph, "", {"11-15": 0}, EFFORT + 2)
    add(graph, "11-15", {"23-19": 60}, EFFORT)
    add(graph, "11-15 23-19", {"8-11": reply}, EFFORT)
    assert graph.backed_up()[Board()] == ratings_of(Board(), {"11-15": score})


@pytest.mark.parametrize("denial", [-12, 10])
def test_a_loss_stands_until_a_line_of_twice_the_nodes_denies_it(denial):
    graph = Graph()
    add(graph, "", {"11-15": -200}, EFFORT + 4)
    steps = (0, 200, -200), (2, 12, -200), (4, 12, -200), (4, -1, -200), (5, -denial, denial)
    for further, reply, score in steps:
        add(graph, "11-15", {"23-19": reply}, EFFORT + further)
        assert graph.backed_up()[Board()] == ratings_of(Board(), {"11-15": score})


@pytest.mark.parametrize(
    ("score", "found", "is_urgent"),
    [
        (-10, -19, False),
        (-10, -20, True),
        (10, 20, True),
        (30, 15, False),
        (5, -7, False),
        (-30, 15, True),
    ],
)
@pytest.mark.parametrize("line", ["22-18", "22-18 15x22"])
def test_a_line_that_disputes_a_deeper_search_is_checked_sooner(line, score, found, is_urgent):
    """Than the same line where the two agree, even past a forced move that has had no check."""
    is_forced = line.endswith("15x22")

    def reach(score):
        graph = graph_of({"11-15 22-18": {"15x22": -found}})
        add(graph, "11-15", {"22-18": score}, EFFORT + 6)
        reply = {"25x18": found} if is_forced else {"15x22": -found}
        add(graph, f"11-15 {line}", reply, EFFORT)
        return Risks(graph, [after("11-15")], EFFORT)._approaches[after(f"11-15 {line}")].reach

    assert (reach(score) > 2 * reach(found)) == is_urgent


def test_an_unchecked_choice_carries_no_dispute():
    def reach(found):
        graph = graph_of({"11-15": {"21-17": 10}})
        add(graph, "", {"11-15": -10}, EFFORT + 6)
        add(graph, "11-15 21-17", {"9-13": found}, EFFORT)
        return Risks(graph, [Board()], EFFORT)._approaches[after("11-15")].reach

    assert reach(-30) == reach(-10)


def test_a_move_that_was_only_surveyed_stays_behind_if_the_best_two_slip():
    board = Board()
    (checked,) = check_boards([(board, 14)], Settings(tablebase=False)).checked
    _, second, third, fourth, *_ = sorted(checked.ratings, reverse=True)
    assert second.score - 5 > third.score > fourth.score


def test_close_moves_near_a_loss_come_before_clear_or_level_ones():
    positions = {
        "9-13": {"22-18": -30, "21-17": -32},
        "9-14": {"22-18": -30, "22-17": -48},
        "10-14": {"22-18": 0, "22-17": -2},
    }
    graph = graph_of(positions, guess=-300)
    starts = list(map(after, positions))
    checks = Risks(graph, starts, EFFORT).checks(100)
    assert [board for board, _ in checks if board in starts] == starts


def test_each_check_is_deeper_than_the_last_up_to_a_limit():
    graph, efforts = graph_of({"9-13": {"22-18": -30}}), []
    while effort := dict(Risks(graph, [after("9-13")], EFFORT).checks(100)).get(after("9-13")):
        add(graph, "9-13", {"22-18": -30}, effort)
        efforts.append(effort)
    assert efforts == [10, 12, 14, 16]


def test_a_dangerous_line_is_played_out_once_from_its_end():
    graph = Graph()
    for moves, scores in {
        "9-13": {"22-18": -30},
        "9-13 22-18": {"6-9": 30},
        "9-14": {"22-18": 0},
    }.items():
        add(graph, moves, scores, EFFORT)
    starts = [after("9-13"), after("9-14")]
    assert Risks(graph, starts, EFFORT).games(5) == [after("9-13 22-18")]
    graph.mark_played(after("9-13 22-18"))
    add(graph, "9-13 22-18", {"6-9": 30}, EFFORT + 2)
    assert Risks(graph, starts, EFFORT).games(5) == []


def test_a_lost_game_repairs_the_move_that_lost_it():
    board = after("11-15 23-19")
    blunder = board.parse_move("15-18")
    graph = Graph()
    graph.add(board, ratings_of(board, {"15-18": -10}), Study(EFFORT))
    found = play_out(board, blunder, True, 14, Settings(tablebase=False))
    for checked in found.checked:
        graph.add(*checked)
    ratings = dict(zip(board.legal_moves, graph.backed_up()[board], strict=True))
    assert (found.played, board.play(blunder) in graph.nodes) == (board, True)
    assert ratings[blunder].score < -80 < graph.nodes[board].value


def test_the_file_alone_is_enough_to_go_on_from(path, tmp_path):
    before, pieces = set(deepen(path, 16).boards()), shutil.copy(path, tmp_path / "pieces.book")
    reports = []
    whole = deepen(path, 24, on_progress=lambda *report: reports.append(report))
    for _ in range(3):
        deepen(pieces, 8)
    assert Path(pieces).read_bytes() == path.read_bytes()
    assert (reports[0], reports[-1]) == ((0, 0, 0), (24, 0, 0))
    assert before < set(whole.boards())


def test_games_are_played_and_a_deepened_book_can_still_grow(path, capsys):
    deepen(path, 200)
    studies = dict(zip(Book(path).boards(), BookFile(path).studies(), strict=True))
    with ThreadPoolExecutor(1) as executor:
        build_book(path, len(studies) + 8, nodes=1000, tablebase=False, executor=executor)
    assert (
        dict(zip(Book(path).boards(), BookFile(path).studies(), strict=True)).items()
        > studies.items()
    )
    assert main(["book", "verify", str(path), "--json"]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert summary["games"] > 0
    assert summary["checked"] > 100


def test_a_reader_that_knows_no_studies_finds_the_same_tables(path):
    data = deepen(path, 8).path.read_bytes()
    version, checksum, positions, moves = struct.unpack_from("<4I", data, 8)
    assert (version, checksum) == (1, zlib.crc32(data[16:]))
    assert len(zlib.decompressobj().decompress(data[24:])) == 14 * positions + 2 * moves


def test_the_command_stops_when_its_time_is_up(path, capsys):
    words = ["book", "deepen", str(path), "--moves", BALLOT, "--nodes", "1000", "--workers", "1"]
    assert main([*words, "--minutes", "0"]) == 0
    assert "Positions checked: 1, by 1,024 nodes" in capsys.readouterr().out


def test_a_file_that_is_changed_meanwhile_is_left_alone(path):
    with pytest.raises(BookError, match="was changed during the build"):
        deepen(path, 8, on_progress=lambda *_: path.write_bytes(b"mine"))
    assert path.read_bytes() == b"mine"


@pytest.mark.parametrize(
    "options",
    [
        {"time": -1},
        {"nodes": 10},
        {"openings": []},
        {"openings": BALLOT},
        {"openings": [BALLOT]},
        {"openings": [Board("B:WK32:B1")]},
        {"openings": [Board().replace(captures=CaptureRule.OPTIONAL)]},
        {"network": "absent"},
    ],
)
def test_mistakes_change_nothing(path, options):
    before = path.read_bytes()
    with pytest.raises(CheckersError):
        deepen(path, 8, **options)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


def test_there_must_be_a_book(tmp_path):
    with pytest.raises(BookError, match="cannot read the book"):
        deepen(tmp_path / "absent", 8)
    assert not list(tmp_path.iterdir())
