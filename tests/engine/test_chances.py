"""What a result tells a player: the chances, and what is proven."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checkers import Board, CaptureRule, Color, Engine, Game
from checkers.engine import Score, ScoreKind
from checkers.engine.chances import Evidence, conviction_by_signs

ENGINE = Engine(hash_mb=1)


@given(st.integers(-2000, 1999), st.integers(2, 24))
def test_chances_add_up_and_follow_the_score(points, pieces):
    chances = Score(points).chances(pieces)
    assert sum(chances) == pytest.approx(1)
    assert min(chances) >= 0
    assert Score(-points).chances(pieces) == pytest.approx(chances[::-1])
    assert Score(points + 1).chances(pieces).win >= chances.win


@pytest.mark.parametrize(
    ("score", "kind", "words", "opposite"),
    [
        (Score(35), ScoreKind.EVALUATION, "+0.35", ScoreKind.EVALUATION),
        (Score(0, drawn=True), ScoreKind.DRAW, "draw", ScoreKind.DRAW),
        (Score(29_993, 7), ScoreKind.WIN, "win in 7", ScoreKind.LOSS),
        (Score(-19_950), ScoreKind.TABLE_LOSS, "table loss", ScoreKind.TABLE_WIN),
    ],
)
def test_a_score_says_what_kind_it_is(score, kind, words, opposite):
    assert (score.kind, str(score), (-score).kind) == (kind, words, opposite)
    assert score != Score(0)


def test_the_start_is_probably_drawn_but_not_proven():
    result = ENGINE.search(Board(), depth=10)
    assert (result.proven, result.wdl.draw > 0.9) == (False, True)


@pytest.mark.parametrize("multipv", [1, 3])
@pytest.mark.parametrize(
    ("fen", "verdict", "wdl"),
    [
        ("W:WK11,K18:BK15,K26", "draw", (0, 1, 0)),
        ("W:WK19,K23:B12,K28", "wins in 61", (1, 0, 0)),
        ("B:WK19,K27:B12,K28", "loses in 60", (0, 0, 1)),
    ],
)
def test_what_the_tables_prove(fen, verdict, wdl, multipv):
    result = ENGINE.analyse(Board(fen), multipv, depth=6)[0]
    assert (result.verdict, result.wdl, result.proven) == (verdict, wdl, True)


def test_a_draw_is_proven_beyond_the_tables():
    forced = ENGINE.search(Board("B:WK6,K28,K32:BK1,K29"), depth=6)  # 1x10 leaves two against two.
    assert (forced.drawn, str(forced.standing)) == (True, "draw")
    by_the_count = Game(Board("B:WK28,K31,K32:BK1,K2,K3,K4"), no_progress=76)
    assert ENGINE.search(by_the_count, depth=8).drawn


def test_a_level_evaluation_is_no_proof(engine):
    results = [engine.search(Board("W:WK28,K32:BK1,K5"), depth=depth) for depth in range(1, 14)]
    assert 0 in [result.score for result in results]
    assert not any(result.proven for result in results)


FORTRESSES = [  # Drawn by the 7-piece tables, where the network alone sees a lead of 70 or more.
    "W:W30,K31,K32:B21,K22,K23,K28",
    "B:WK5,K10,K11,12:BK1,K2,3",
    "W:WK24,K30,K31:B5,K8,K10,18",
    "W:WK8,K16,30:BK6,7,21,25",
    "B:WK1,K6,K28:B9,K13,20,K29",
    "B:WK10,K22,26:B11,K13,19,21",
    "B:W5,K24,K31:B2,16,25,K29",
    "W:WK15,K23,26:BK9,13,14,20",
    "W:WK22,K23,K26:BK4,K10,12,21",
    "W:WK3,K22,K30:B9,K20,24,K28",
]


def test_most_fortresses_are_seen_to_hold():
    chances = [Engine(2).search(Board(fen), nodes=200_000).wdl.draw for fen in FORTRESSES]
    assert min(chances[:2]) > 0.6
    assert sum(chances) / len(chances) > 0.6


def test_a_long_search_does_not_give_up_on_a_fortress():
    assert Engine().search(Board(FORTRESSES[0]), nodes=10_000_000).wdl.draw > 0.6


@pytest.mark.parametrize("fen", ["W:WK28,K31,K32:BK1,K2,K3,K4", "B:WK29,K30,K31,K32:BK1,K2,K5"])
def test_a_flat_score_alone_is_no_fortress(fen):
    result = Engine(2).search(Board(fen), nodes=200_000)
    assert -150 < result.score < -80
    assert result.wdl.loss > 0.9


def test_a_shuffle_counts_against_a_lead_that_is_stalled_and_doubted():
    sure = Evidence(
        [40, 60, 80, 100, 100, 100], doubt=2, shuffling=0, plies_left=80, judged=[], plies=30
    )
    shuffling = sure._replace(shuffling=30)
    stalled = shuffling._replace(scores=6 * [100])
    doubted = stalled._replace(doubt=25)
    cases = sure, shuffling, stalled, doubted
    convictions = [conviction_by_signs(100, 7, each) for each in cases]
    assert 1 == convictions[0] > convictions[1] > convictions[2] > convictions[3]
    assert conviction_by_signs(0, 7, doubted) == conviction_by_signs(100, 20, doubted) == 1


@pytest.mark.parametrize("side", [1, -1], ids=["ahead", "behind"])
def test_the_judges_speak_for_the_side_that_leads(side):
    def conviction(points, *judged):
        evidence = Evidence([], 0, 0, 80, [side * each for each in judged], len(judged) or 1)
        return conviction_by_signs(side * points, 7, evidence)

    assert conviction(100, 1.2) == conviction(100, 1, 1) > conviction(100, 1, 0.5) > 1
    assert conviction(100, -1) == conviction(100, 0) < conviction(5, 0) < conviction(100) == 1


def test_a_doubted_position_counts_for_more_within_a_shuffle():
    sure = 29 * [1]
    before, within = (
        conviction_by_signs(80, 7, Evidence([], 0, 20, 80, judged, 30))
        for judged in ([0, *sure], [*sure, 0])
    )
    assert within < before / 2


def test_the_judges_do_not_overrule_a_search_that_has_seen_past_them():
    sacrifice = Engine(4).search(Board("W:WK7,14,K23,30:BK4,K10,13,21"), nodes=200_000)
    assert sacrifice.wdl.win > 0.97


def test_the_judges_are_silent_where_a_jump_may_be_declined():
    def judged(captures):
        game, engine = Game(Board("W:W30,K31,K32:B21,K22,K23,K28", captures=captures)), Engine(1)
        with engine._afresh() as analyse:
            analyse(game, 1, depth=6)
            return Evidence(*engine._job.findings()[0][1]).judged

    assert [rule for rule in CaptureRule if not judged(rule)] == [CaptureRule.OPTIONAL]


def test_a_lead_is_worth_less_as_the_count_runs_out():
    board = Board("B:WK29,K31,K32:BK1,K2,K3,K4")
    games = (Game(board, no_progress=plies) for plies in (0, 30, 60))
    fresh, worn, spent = (Engine(1).search(game, depth=6).wdl.win for game in games)
    assert fresh > worn > spent
    assert spent < 0.5


def test_a_finished_game_evaluates_to_its_result():
    resigned, agreed = Game(), Game()
    resigned.resign(Color.WHITE)
    agreed.agree_draw()
    finished = Board("B:W17,K32:B28"), Board("W:W:B1"), Board("B:W:B1"), resigned, agreed
    assert list(map(ENGINE.evaluate, finished)) == [-30_000, -30_000, 30_000, 30_000, 0]
