"""Hypothesis strategies for positions and games."""

from hypothesis import strategies as st

from checkers import Board, CaptureRule, DrawRules, Game

capture_rules = st.sampled_from(CaptureRule)
draw_rules = st.one_of(
    st.sampled_from([DrawRules.STANDARD, DrawRules.FIFTY_MOVE, DrawRules.NONE]),
    st.builds(
        DrawRules, st.none() | st.integers(2, 4), st.none() | st.integers(1, 20), st.booleans()
    ),
)


@st.composite
def fens(draw, least=1, most=12):
    """Any possible position with `least` to `most` pieces a side, from all men to all kings."""
    random = draw(st.randoms(use_true_random=True))
    king_share = draw(st.sampled_from([0, 0.3, 0.7, 1]))
    free = random.sample(range(1, 33), 32)

    def listed(far_row):
        squares = sorted(free.pop() for _ in range(random.randint(least, most)))
        return ",".join(
            f"K{square}" if square in far_row or random.random() < king_share else str(square)
            for square in squares
        )

    return f"{draw(st.sampled_from('BW'))}:W{listed(range(1, 5))}:B{listed(range(29, 33))}"


def boards(least=1, most=12, captures=capture_rules):
    return st.builds(Board, fens(least, most), captures)


@st.composite
def games(draw, max_plies=60, captures=capture_rules):
    """A game of random moves under any rules, from the start or any position; it may be over."""
    start = st.builds(Board, captures=captures) | boards(1, 12, captures) | boards(1, 3, captures)
    game = Game(draw(start), draw(draw_rules), draw(st.sampled_from([0, 0, 3, 70])))
    random = draw(st.randoms(use_true_random=True))
    for _ in range(random.randint(0, max_plies)):
        if game.outcome is None:
            game.push(random.choice(game.legal_moves))
    return game
