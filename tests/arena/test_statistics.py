import math
import random

import pytest

from checkers import CheckersError
from checkers.arena import Elo, Sprt


def elo_of(score):
    return -400 * math.log10(1 / score - 1)


def test_elo_and_interval_match_a_worked_example():
    # 100 pairs: mean 0.6, mean square 0.41, so the variance is 0.05.
    margin = 1.959964 * math.sqrt(0.05 / 100)
    expected = 70.4365, elo_of(0.6 - margin), elo_of(0.6 + margin)
    assert Elo.from_pairs([3, 8, 46, 32, 11]) == pytest.approx(expected, abs=1e-3)


def test_the_opponent_sees_the_mirror_image():
    ours, theirs = Elo.from_pairs([1, 4, 20, 9, 2]), Elo.from_pairs([2, 9, 20, 4, 1])
    assert ours == pytest.approx((-theirs.estimate, -theirs.high, -theirs.low))


def test_pairs_that_are_all_alike_do_not_claim_certainty():
    few, many = Elo.from_pairs([0, 0, 5, 0, 0]), Elo.from_pairs([0, 0, 500, 0, 0])
    assert few.low < many.low < many.estimate == 0 < many.high < few.high
    sweep = Elo.from_pairs([0, 0, 0, 0, 20])
    assert 0 < sweep.low < sweep.estimate == sweep.high == math.inf
    assert Elo.from_pairs([0] * 5) == (0, -math.inf, math.inf)


def test_with_only_two_results_the_llr_is_walds():
    p0, p1 = 0.5, 1 / (1 + 10 ** (-50 / 400))
    wald = 600 * math.log(p1 / p0) + 400 * math.log((1 - p1) / (1 - p0))
    assert Sprt(0, 50).llr([400, 0, 0, 0, 600]) == pytest.approx(wald, rel=1e-3)
    assert Sprt().bounds == pytest.approx((-math.log(19), math.log(19)))


def test_a_few_lucky_pairs_decide_nothing():
    for pairs in [0] * 5, [0, 0, 0, 3, 0], [0, 0, 10, 0, 0], [2, 0, 0, 0, 0]:
        assert Sprt(0, 10).verdict(pairs) is None


@pytest.mark.parametrize(
    ("weights", "truth"), [([5, 20, 50, 20, 5], "H0"), ([3, 8, 46, 32, 11], "H1")]
)
def test_simulated_matches_reach_the_true_hypothesis(weights, truth):
    chance, sprt, right = random.Random(1), Sprt(0, 70.4), 0
    for _ in range(60):
        pairs = [0] * 5
        while (verdict := sprt.verdict(pairs)) is None:
            for points in chance.choices(range(5), weights, k=2):
                pairs[points] += 1
        right += verdict == truth
    assert right >= 54


@pytest.mark.parametrize(
    "call",
    [
        lambda: Sprt(5, 5),
        lambda: Sprt(0, math.nan),
        lambda: Sprt("0", 5),
        lambda: Sprt(alpha=0),
        lambda: Elo.from_pairs([1, 2, 3]),
        lambda: Elo.from_pairs([1, 2, 3, 4, -1]),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(CheckersError):
        call()
