"""What the manual promises of the book that ships."""

from statistics import mean

from checkers import Board, Engine, openings
from checkers.openings._book_file import BookFile, is_refuted

BOOK = openings.Book()


def test_its_size():
    assert len(BOOK) >= 30_000
    assert BOOK.path.stat().st_size < 1_000_000


def test_its_best_line_runs_well_past_every_ballot():
    plies = [len(BOOK.line(ballot)) for ballot in openings.ballots().values()]
    assert min(plies) >= 6
    assert mean(plies) >= 10


def test_its_moves_lead_from_the_start_to_every_position_and_carry_its_value():
    studies = dict(zip(BOOK.boards(), BookFile(BOOK.path).studies(), strict=True))
    entries, waiting = {Board(): BOOK.probe(Board())}, [Board()]
    for board in waiting:
        for move, score in entries[board]:
            if (child := board.play(move)) not in entries:
                entries[child] = BOOK.probe(child)
                waiting.append(child)
            if (replies := entries[child]) and not studies[board].effort:  # A check may overrule.
                assert score == -replies[0].score
    assert sum(map(bool, entries.values())) == len(BOOK)


def test_every_refuted_choice_has_been_replaced():
    file = BookFile(BOOK.path)
    assert not [board.fen() for board in file.boards() if is_refuted(file.ratings(board))]


def test_it_recaptures_the_way_that_draws_after_11_16_23_19():
    board = Board().play("11-16").play("23-19").play("16x23")
    assert {str(Engine(book=True, seed=seed).search(board).move) for seed in range(8)} == {"26x19"}


def test_no_first_choice_at_a_ballot_loses_a_man_to_a_short_search():
    engine = Engine(hash_mb=1)
    for ballot in openings.ballots().values():
        move, score = BOOK.probe(ballot)[0]
        assert engine.search(ballot, nodes=5000, root_moves=[move]).score > score - 60
