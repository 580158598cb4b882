import pickle
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checkers import (
    ArgumentTypeError,
    Board,
    CaptureRule,
    Color,
    DrawRules,
    Game,
    IllegalMoveError,
    InvalidArgumentError,
    Outcome,
    Termination,
)
from checkers.entry import MoveEntry
from checkers.rl import (
    Batch,
    IllegalActionError,
    Plane,
    Step,
    actions_to_move,
    from_array,
    move_to_actions,
)
from checkers.squares import row_and_column, square_at
from tests.strategies import boards, capture_rules, draw_rules

KINGS = Board("B:WK32:BK1")
SHUFFLE = ["1-6", "32-27", "6-1", "27-32"]
WIN_IN_ONE = Board("W:W18:B14")
playable_boards = (st.builds(Board, captures=capture_rules) | boards(1, 12) | boards(1, 3)).filter(
    lambda board: board.legal_moves
)


class Mirror:
    """One game of a batch, followed with Game and MoveEntry and the documented encoding."""

    def __init__(self, board, draws):
        self.game = Game(board, draws)
        self.entry = MoveEntry(self.game)

    def cell(self, square):
        return row_and_column(square, bottom=self.game.board.turn.opponent)

    def legal_hops(self):
        made = max(0, len(self.entry.path) - 1)
        hops = {}
        for move in self.entry.candidates:
            hop = move.path[made : made + 2]
            (row, column), (to_row, to_column) = map(self.cell, hop)
            direction = 2 * (to_row > row) + (to_column > column)
            assert hops.setdefault(32 * direction + square_at(row, column) - 1, hop) == hop
        return hops

    def planes(self):
        game, planes = self.game, np.zeros((7, 8, 8), np.int8)
        for square, piece in self.entry.pieces.items():
            planes[2 * (piece.color is not game.board.turn) + piece.king][self.cell(square)] = 1
        if self.entry.path:
            planes[Plane.JUMPING][self.cell(self.entry.selected)] = 1
            return planes
        if game.draws.repetitions:
            planes[Plane.REPETITIONS] = game.occurrences - 1
        if game.draws.no_progress_plies:
            planes[Plane.NO_PROGRESS] = 100 * game.no_progress // game.draws.no_progress_plies
        return planes

    def act(self, action):
        start, end = self.legal_hops()[action]
        if not self.entry.path:
            self.entry.tap(start)
        if move := self.entry.tap(end):
            self.game.push(move)
            self.entry = MoveEntry(self.game)


@settings(max_examples=50)
@given(st.lists(playable_boards, min_size=1, max_size=3), draw_rules, st.booleans(), st.integers(0))
def test_the_batch_and_game_agree_ply_by_ply(starts, draws, auto_reset, seed):
    batch = Batch(len(starts), starts=starts, draws=draws, auto_reset=auto_reset, seed=seed)
    step = batch.reset(boards=starts)
    mirrors = [Mirror(board, draws) for board in starts]
    for _ in range(90):
        actions = batch.random_actions()
        for index, mirror in enumerate(mirrors):
            assert (batch.board(index), batch.path(index)) == (mirror.game.board, mirror.entry.path)
            assert step.players[index] == (mirror.game.board.turn is Color.WHITE)
            assert np.flatnonzero(step.masks[index]).tolist() == sorted(mirror.legal_hops())
            assert np.array_equal(step.observations[index], mirror.planes())
        batch.step(actions, out=step)
        for index, mirror in enumerate(mirrors):
            actor, playing = mirror.game.board.turn, mirror.game.outcome is None
            if playing:
                mirror.act(actions[index])
            outcome = mirror.game.outcome
            assert (batch.outcome(index), step.terminated[index]) == (outcome, outcome is not None)
            assert step.rewards[index] == bool(playing and outcome and outcome.winner is actor)
            if outcome and auto_reset:
                assert batch.board(index) in starts
                mirrors[index] = Mirror(batch.board(index), draws)


def play(batch, moves):
    for move in moves:
        for action in move_to_actions(batch.board(0), move):
            step = batch.step([action])
    return step


@pytest.mark.parametrize(
    ("draws", "plies", "termination"),
    [
        (DrawRules.STANDARD, 8, Termination.REPETITION),
        (DrawRules(150, None), 596, Termination.REPETITION),
        (DrawRules(None, 80), 80, Termination.NO_PROGRESS),
    ],
)
def test_a_draw_comes_on_its_ply(draws, plies, termination):
    batch = Batch(1, starts=KINGS, draws=draws, auto_reset=False)
    moves = SHUFFLE * (plies // 4)
    assert not play(batch, moves[:-1]).terminated[0]
    step = play(batch, moves[-1:])
    assert (step.terminated[0], step.rewards[0], step.masks.any()) == (True, 0, False)
    assert batch.outcome(0) == Outcome(None, termination)
    assert 0 <= step.observations.min() <= step.observations.max() <= 100


def test_a_win_is_rewarded_beside_the_next_game():
    batch = Batch(1, starts=WIN_IN_ONE)
    first = batch.observe()
    step = play(batch, ["18x9"])
    assert (step.rewards[0], step.terminated[0]) == (1, True)
    assert batch.outcome(-1) == Outcome(Color.WHITE, Termination.NO_PIECES)
    assert np.array_equal(step.observations, first.observations)
    assert not batch.reset().terminated[0]
    assert batch.outcome(0) is None


@given(boards())
def test_actions_tell_every_legal_move_apart(board):
    for move in board.legal_moves:
        actions = move_to_actions(board, move)
        assert len(actions) == max(1, len(move.captures))
        assert actions_to_move(board, np.array(actions)) is move
        batch = Batch(1, starts=board, auto_reset=False)
        play(batch, [move])
        assert batch.board(0) == board.play(move)


def test_a_begun_jump_is_finished_under_every_capture_rule():
    fen = "B:W6,7,14,32:B2,12"
    for rule, openings in zip(CaptureRule, (2, 1, 3), strict=True):
        batch = Batch(1, starts=Board(fen, rule))
        first, second = move_to_actions(batch.board(0), "2x9x18")
        assert batch.observe().masks.sum() == openings
        assert np.flatnonzero(batch.step([first]).masks[0]).tolist() == [second]


def test_actions_that_are_no_move_are_refused():
    board = Board("B:W6,14:B2")
    with pytest.raises(IllegalMoveError, match="only begin a jump, 2x9x18"):
        actions_to_move(board, move_to_actions(board, "2x18")[:1])
    with pytest.raises(IllegalMoveError, match="are no move"):
        actions_to_move(board, [])
    with pytest.raises(InvalidArgumentError, match=r"actions\[1\] must be from 0 to 127"):
        actions_to_move(board, [0, 128])
    with pytest.raises(IllegalMoveError, match="must jump"):
        move_to_actions(board, "2-7")


def rollout(batch, steps=150):
    return [batch.step(batch.random_actions()).observations.tobytes() for _ in range(steps)]


def test_a_seed_repeats_starts_and_random_actions():
    starts = [Board().play(move) for move in Board().legal_moves]
    batch = Batch(64, starts=starts, seed=1)
    assert set(from_array(batch.positions())) == set(starts)
    first = rollout(batch)
    assert rollout(Batch(64, starts=starts, seed=2)) != first
    batch.reset(seed=1)
    assert rollout(batch) == first


def test_random_actions_are_even():
    counts = np.unique(Batch(7000, seed=0).random_actions(), return_counts=True)[1]
    assert len(counts) == 7
    assert abs(counts - 1000).max() < 120


def test_threads_may_share_a_batch_or_have_their_own():
    shared = Batch(500, starts=Board("B:WK30,K32:BK1,K3"), seed=0)

    def work(seed):
        for _ in range(50):
            with suppress(IllegalActionError):  # Another thread may have moved in between.
                shared.step(shared.random_actions())
        return rollout(Batch(50, seed=seed), 30)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(4))) == [rollout(Batch(50, seed=n), 30) for n in range(4)]
    assert len(from_array(shared.positions())) == 500


def test_out_is_filled_in_place_and_otherwise_arrays_are_new():
    batch, out = Batch(3), Step.zeros(3)
    kept = batch.observe()
    assert batch.step(batch.random_actions(), out=out) is out
    assert (kept.players.tolist(), out.players.tolist()) == ([0] * 3, [1] * 3)


@pytest.mark.parametrize(
    "convert",
    [list, np.uint8, np.int32, lambda a: a.astype(">i8"), lambda a: np.repeat(a, 2)[::2]],
)
def test_any_integers_serve_as_actions(convert):
    batch, twin = Batch(5, seed=0), Batch(5)
    actions = batch.random_actions()
    assert np.array_equal(batch.step(convert(actions)).masks, twin.step(actions).masks)


def read_only(array):
    array.flags.writeable = False
    return array


LEGAL = move_to_actions(Board(), "11-15")[0]
ALL_LEGAL = [LEGAL] * 3


@pytest.mark.parametrize(
    ("actions", "out", "error", "message"),
    [
        ([LEGAL, LEGAL, 0], {}, IllegalActionError, r"actions\[2\] is 0, .* are \[72, 73"),
        ([LEGAL, -1, LEGAL], {}, IllegalActionError, r"actions\[1\] is -1"),
        ([LEGAL, LEGAL + 256, 0], {}, IllegalActionError, r"actions\[1\]"),
        (np.uint64([LEGAL, 2**63, 0]), {}, InvalidArgumentError, r"actions\[1\] .* out of range"),
        ([LEGAL] * 2, {}, InvalidArgumentError, r"shape \(3,\), not \(2,\): axis 0"),
        ([[LEGAL]] * 3, {}, InvalidArgumentError, "the number of axes"),
        ([[1], [1, 2], []], {}, InvalidArgumentError, "different lengths"),
        (np.float32(ALL_LEGAL), {}, ArgumentTypeError, "integers, not float32"),
        ([True] * 3, {}, ArgumentTypeError, "integers, not bool"),
        (ALL_LEGAL, {"rewards": np.zeros(3)}, ArgumentTypeError, "out.rewards .* not float64"),
        (ALL_LEGAL, {"players": [0] * 3}, ArgumentTypeError, "out.players must be a NumPy"),
        (ALL_LEGAL, {"masks": np.zeros((3, 127), bool)}, InvalidArgumentError, "axis 1"),
        (
            ALL_LEGAL,
            {"masks": np.zeros((6, 128), bool)[::2]},
            InvalidArgumentError,
            "out.masks .* stride of axis 0 is 256, not 128",
        ),
        (ALL_LEGAL, {"terminated": read_only(np.zeros(3, bool))}, InvalidArgumentError, "writable"),
    ],
)
def test_a_bad_step_names_the_place_and_changes_nothing(actions, out, error, message):
    batch, arrays = Batch(3), Step.zeros(3)._replace(**out)
    with pytest.raises(error, match=message):
        batch.step(actions, out=arrays)
    assert from_array(batch.positions()) == [Board()] * 3
    assert not arrays.observations.any()
    assert batch.step(ALL_LEGAL).players.all()


def test_an_illegal_action_carries_its_index_between_processes():
    with pytest.raises(IllegalActionError) as caught:
        Batch(2).step([LEGAL, 0])
    assert pickle.loads(pickle.dumps(caught.value)).index == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Batch(0), "size must be from 1"),
        (lambda: Batch(1, seed=-1), "seed must be at least 0"),
        (lambda: Batch(1, starts=[]), "at least one Board"),
        (lambda: Batch(1, starts="B:W32:B1"), "a sequence of Boards"),
        (lambda: Batch(1, starts=[KINGS, "B:W32:B1"]), r"starts\[1\] must be a Board"),
        (lambda: Batch(1, starts=[KINGS, Board("B:W:B1")]), r"starts\[1\] is a finished game"),
        (lambda: Batch(2).reset(boards=[KINGS]), "must hold 2 Boards, not 1"),
        (lambda: Batch(2).board(2), "index must be from -2 to 1"),
        (lambda: Batch(2).observe(out=()), "out must be a Step"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises((InvalidArgumentError, ArgumentTypeError), match=message):
        call()
