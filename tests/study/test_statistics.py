"""Seeded simulations hold the intervals and the test to the error rates that they claim."""

from pathlib import Path
from runpy import run_path
from types import SimpleNamespace

import numpy as np
import pytest

from xcoref.study.contrast import LEVEL, contrasts, p_values
from xcoref.study.intervals import Tally

rates = SimpleNamespace(**run_path(str(Path(__file__).parents[2] / "evaluation" / "error_rates.py")))


@pytest.mark.parametrize(("articles", "share"), [(10, 0.02), (10, 0.4), (30, 0.02), (30, 0.1)])
def test_intervals_cover_the_true_share_of_a_rare_label_and_in_a_small_group(articles, share):
    assert rates.coverage(articles, share, 200) >= 0.92


def test_intervals_of_many_articles_are_as_narrow_as_the_binomial_one():
    share = Tally((n, ["a"] * (n < 120)) for n in range(400)).share("a")
    assert (share.low, share.high) == pytest.approx((0.257, 0.346), abs=0.006)


def test_intervals_cover_a_balance_and_a_difference():
    random, held = np.random.RandomState(2), np.zeros(2)
    for _ in range(200):
        first, second = (
            rates.simulated(random, (15, 8), np.array(shares))
            for shares in ([0.4, 0.5, 0.1], [0.2, 0.5, 0.3])
        )
        balance, difference = first.balance("2", "0"), first.less(second, "0")
        held += balance.low <= -0.3 <= balance.high, difference.low <= 0.2 <= difference.high
    assert all(held / 200 >= 0.91) and all(held < 200)


def test_too_few_articles_give_no_interval_and_none_give_no_share():
    assert Tally((n % 9, ["a"]) for n in range(90)).share("a") == (90, 9, 1, None, None)
    assert Tally().share("a").value is Tally().balance("a", "b").value is None


def test_a_label_that_no_article_uses_may_still_exist():
    tally = Tally((n, ["a"]) for n in range(20))
    assert tally.share("b").low == 0 and 0.05 < tally.share("b").high < 0.2
    assert tally.share("a").low == pytest.approx(1 - tally.share("b").high, abs=0.03)


@pytest.mark.parametrize("sides", [((12, 8), (100, 8)), ((12, 3), (100, 12)), ((40, 16), (40, 4))])
def test_without_a_difference_one_comparison_in_twenty_finds_any_label(sides):
    runs = 200
    assert rates.findings(*sides, runs) <= LEVEL + 2 * (LEVEL * (1 - LEVEL) / runs) ** 0.5


def test_a_true_difference_is_found_whichever_side_comes_first():
    assert rates.findings((30, 8), (100, 8), 20, gain=0.25) >= 0.8
    random = np.random.RandomState(0)
    first, second = (rates.simulated(random, (20, 8), rates.ZIPF, side) for side in (0, 1))
    assert p_values(first, second) == p_values(second, first)


def test_one_article_that_repeats_a_label_makes_no_difference():
    first = Tally([*((("a", n), ["plain"]) for n in range(12)), *[(("a", 0), ["odd"])] * 200])
    second = Tally((("b", n), ["odd" if n < 2 else "plain"]) for n in range(100))
    assert [found.distinctive for found in contrasts(first, second)] == [False, False]
