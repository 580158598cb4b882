import copy
import pickle
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from checkers import Board, CheckersError, Color, Engine, Game, Move, pdn
from checkers.review import (
    Judgement,
    MoveReview,
    Score,
    review_game,
    to_html,
    without_review,
    write_html,
)
from tests.pdn.samples import BAD, only
from tests.review.samples import GIVEAWAY, WHITES_GIVEAWAY


@pytest.fixture(scope="module")
def review_of():
    engine = Engine(hash_mb=1)
    return lambda game, **options: review_game(game, engine, depth=4, **options)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.ids, self.links, self.text = [], set(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.ids |= {value for name, value in attributes if name == "id"}
        self.links |= {value for name, value in attributes if name in ("href", "src")}

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize(
    ("text", "labels", "loser", "for_black"),
    [
        (GIVEAWAY, ["1. 14-18??", "1... 23x14"], Color.BLACK, "loss in 2"),
        (WHITES_GIVEAWAY, ["1... 19-15??", "2. 10x19"], Color.WHITE, "win in 2"),
    ],
)
def test_a_blunder_is_found(review_of, text, labels, loser, for_black):
    review = review_of(only(text))
    blunder, reply = review.moves
    assert [str(move) for move in review.moves] == labels
    assert (blunder.score.win_in, reply.score.win_in) == (-2, 1)
    assert str(blunder.black_score) == for_black
    assert blunder.best_line[0] in set(blunder.board.legal_moves) - {blunder.move}
    assert review.count(Judgement.BLUNDER, loser) == 1
    assert review.count(Judgement.BLUNDER, loser.opponent) == 0


@pytest.mark.parametrize(
    ("best", "played", "judgement"),
    [
        (0, -10, None),
        (0, -28, Judgement.INACCURACY),
        (-27, -53, Judgement.MISTAKE),  # The chance of losing goes from 25% to 80%,
        (-100, -300, None),  # and here from 98% to 100%.
        (0, -100, Judgement.BLUNDER),
        (600, 400, None),
        (29_990, 29_950, None),
        (29_990, 0, Judgement.BLUNDER),
        (-50, 50, None),
    ],
)
def test_judgements(best, played, judgement):
    move = Move((11, 15))
    assert MoveReview(1, Board(), move, Score(played), (move,), Score(best)).judgement is judgement


def test_a_game_is_scored_move_by_move_and_left_alone(review_of):
    game = Game()
    for move in "11-15", "22-18", "15x22":
        game.push(move)
    game.resign(Color.WHITE)
    before, calls = game.copy(), []
    review = review_of(game, on_progress=lambda *call: calls.append(call))
    assert tuple(move.move for move in review.moves) == game.moves
    assert review.moves[-1].score == review.moves[-1].best_score  # It was forced.
    assert (game, calls) == (before, [(1, 3), (2, 3), (3, 3)])
    assert review.to_record().to_game() == game


def test_a_game_drawn_by_rule_ends_level(review_of):
    game = Game(Board("B:WK32:BK1,K2,K3"), no_progress=79)
    game.push("1-5")
    score = review_of(game).moves[0].score
    assert (score.points, score.proven, str(score)) == (0, True, "draw")


def test_annotations_join_the_authors_and_replace_their_own(review_of):
    record = only(GIVEAWAY.replace("{oops}", "{oops} (14-9)"))
    untouched = only(pdn.dumps(record))
    annotated = only(pdn.dumps(review_of(record).to_record()), strict=True)
    assert record == untouched
    for version in annotated, review_of(annotated).to_record():
        node = version.line.nodes[0]
        theirs, ours = node.comments
        assert (node.mark, theirs) == ("??", "oops")
        assert ours.startswith("[%eval #-1] Blunder. It gives up a king to 23x14.")
        authors, better = node.variations
        assert authors == record.line.nodes[0].variations[0]
        assert "Better:" in better.comments[0]


def test_a_second_review_keeps_what_the_author_added(review_of):
    first = review_of(only(GIVEAWAY.replace("18 {oops}", "18?? {[%eval 0.1]}"))).to_record()
    first.line.nodes[0].variations[0].nodes[0].comments.append("mine")
    review = review_of(first)
    sound = replace(review.moves[0], best_score=review.moves[0].score)
    node = replace(review, moves=(sound,)).to_record().line.nodes[0]
    assert (node.mark, node.comments) == ("??", ["[%eval 0.1]", "[%eval #-1] [%review 2708]"])
    assert node.variations == first.line.nodes[0].variations


def test_a_review_of_the_deepest_record_is_copied_and_pickled(review_of):
    review = review_of(only(f"11-15 {'(9-13 ' * pdn.MAX_NESTING}{')' * pdn.MAX_NESTING}"))
    assert pickle.loads(pickle.dumps(review)) == copy.deepcopy(review) == review
    assert not only(pdn.dumps(review.to_record())).errors


def test_chances_and_proofs(review_of):
    review = review_of(only(WHITES_GIVEAWAY))
    blunder = review.moves[0]
    assert (blunder.chances, blunder.black_chances) == ((0, 0, 1), (1, 0, 0))
    assert (blunder.best_score.proven, blunder.best_chances) == (True, (0, 1, 0))
    assert "White had: win 0%, draw 100%, loss 0%" in Page(to_html(review)).text
    opening = review_of(only("11-15 23-19")).moves[1]
    assert (opening.score.proven, sum(opening.chances)) == (False, pytest.approx(1))
    assert opening.chances[::-1] == pytest.approx(opening.black_chances)


def test_the_opening_is_named(review_of):
    review = review_of(only("9-13 21-17 5-9"))
    assert review.opening == "Edinburgh, ballot 1"
    assert review.opening in Page(to_html(review)).text
    assert review.to_record().tags == {"Opening": "Edinburgh", "Ballot": "1"}


def test_a_problem_is_solved_to_its_end(review_of):
    record = only('[Event "Two kings"][FEN "W:WK14,K15:BK1"] ({mine} 14-9)')
    review = review_of(record)
    game = record.to_game()
    for move in review.solution.line:
        game.push(move)
    assert (game.outcome.winner, len(game.moves)) == (Color.WHITE, review.solution.score.win_in)
    assert (review.moves, review.title, len(game.moves) > 4) == ((), "Two kings", True)
    assert f"White to move: win in {len(game.moves)}" in Page(to_html(review)).text
    mine, solution = review_of(only(pdn.dumps(review.to_record()))).to_record().line.variations
    assert (mine.comments, solution.moves[0]) == (["mine"], game.moves[0])
    assert solution.comments[0].startswith("[%eval #-")


@pytest.mark.parametrize("text", ['[Event "no moves"]', '[FEN "W:W:B1"]', GIVEAWAY])
def test_what_is_no_problem_has_no_solution(review_of, text):
    assert review_of(only(text)).solution is None


def test_the_page_stands_alone_and_keeps_text_as_text(review_of, tmp_path):
    hostile = GIVEAWAY.replace("Ann", "<script>").replace("oops", "<img src=x> [%clk 0:01:00]")
    reviews = [review_of(only(text)) for text in (hostile, BAD, '[Event "No moves"]')]
    write_html(tmp_path / "page.html", reviews)
    page = Page((tmp_path / "page.html").read_text(encoding="utf-8"))
    assert not {"script", "img"} & set(page.tags)
    assert page.links - {f"#{anchor}" for anchor in page.ids} == {"data:,"}
    for expected in "<script> v Bob, 0-1", "<img src=x>", "is a blunder", "15-11 is illegal":
        assert expected in page.text
    assert "%clk" not in page.text
    assert Page(to_html(reviews[0])).tags.count("svg") == 3  # the graph, the blunder, the end


def test_bad_arguments(review_of):
    with pytest.raises(CheckersError, match="a Game or a Record"):
        review_of("11-15")
    with pytest.raises(CheckersError, match="invalid FEN"):
        review_of(only('[FEN "W::."]'))
    with pytest.raises(CheckersError, match="a Review"):
        to_html([Game()])


def test_a_note_of_ours_that_someone_changed_is_kept(review_of):
    text = pdn.dumps(review_of(only(GIVEAWAY)).to_record())
    assert without_review(only(text.replace(" It ", "\n  It "))) == only(GIVEAWAY)
    edited = only(text.replace("Blunder.", "Blunder. I was tired."))
    edited.line.nodes[0].variations[0].nodes.pop()
    assert without_review(edited).line.nodes[0] == edited.line.nodes[0]


def test_the_verdicts_of_an_earlier_release_are_replaced():
    old = "14-18?? {oops} {[%eval #-1] Blunder.} ({[%eval +0.00] Better:} 1. 14-9)"
    assert without_review(only(GIVEAWAY.replace("14-18 {oops}", old))) == only(GIVEAWAY)


@pytest.mark.parametrize(
    ("text", "dispute"),
    [
        ('[FEN "W:WK14,K15:BK1"] 1/2-1/2', "a draw, but the position is a win for White."),
        ('[FEN "W:WK14,K15:BK1"] 0-1', ""),
        ('[FEN "W:WK14,K15:BK1"] *', ""),
        ('[FEN "B:WK32:BK1"] 1-5 0-1', "a win for White, but the last position is a draw."),
        ('[FEN "B:WK32:BK1"] [Termination "time forfeit"] 1-5 0-1', ""),
        (GIVEAWAY, ""),
        (
            "11-15 23-19 15-18 22x15 1-0",
            "a win for Black, but in the last position the engine gives that a chance of 0%.",
        ),
    ],
)
def test_a_claimed_result_that_the_review_does_not_find(review_of, text, dispute):
    review = review_of(only(text))
    assert review.dispute == (dispute and f"The record claims {dispute}")
    again = review_of(only(pdn.dumps(review.to_record())))
    for shown in to_html(again), " ".join(pdn.dumps(again.to_record()).split()):
        assert shown.count(f"The record claims {dispute}") == bool(dispute)
