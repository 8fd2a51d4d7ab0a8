"""Seeded simulations hold the intervals and the test to the error rates that they claim."""

import numpy as np
import pytest

from xcoref.study.contrast import LEVEL, contrasts, p_values
from xcoref.study.intervals import Tally

ZIPF = 1 / np.arange(1, 41) / sum(1 / np.arange(1, 41))


def simulated(random, articles, shares, length=8, freedom=5, side=""):
    """Articles of unequal length. The less ``freedom``, the more each keeps to a few labels."""
    tally = Tally()
    for n in range(articles):
        counts = random.multinomial(
            random.geometric(1 / length), random.dirichlet(freedom * np.array(shares))
        )
        for label in np.repeat(range(len(shares)), counts):
            tally.add((side, n), str(label))
    return tally


@pytest.mark.parametrize(("articles", "share"), [(10, 0.02), (12, 0.4), (30, 0.02), (30, 0.1), (60, 0.3)])
def test_intervals_cover_the_true_share_of_a_rare_label_and_in_a_small_group(articles, share):
    random = np.random.RandomState(1)
    found = [simulated(random, articles, [share, 1 - share], freedom=2).share("0") for _ in range(200)]
    assert np.mean([s.low <= share <= s.high for s in found]) >= 0.91
    assert np.mean([s.high - s.low for s in found]) < 1.6 / articles**0.5


def test_intervals_cover_a_balance_and_a_difference():
    random, held = np.random.RandomState(2), np.zeros(2)
    for _ in range(200):
        first, second = (simulated(random, 15, shares) for shares in ([0.4, 0.5, 0.1], [0.2, 0.5, 0.3]))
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


@pytest.mark.parametrize(
    "sides", [((12, 8), (100, 8)), ((12, 3), (100, 12)), ((40, 16), (40, 4))], ids=["few", "short", "long"]
)
def test_without_a_difference_one_comparison_in_twenty_finds_any_label(sides):
    random, runs = np.random.RandomState(3), 200
    alarms = 0
    for _ in range(runs):
        first, second = (simulated(random, n, ZIPF, length, side=s) for s, (n, length) in enumerate(sides))
        alarms += min(p_values(first, second).values()) <= LEVEL
    assert alarms / runs <= LEVEL + 2 * (LEVEL * (1 - LEVEL) / runs) ** 0.5


def test_a_true_difference_is_found_whichever_side_comes_first():
    random, found = np.random.RandomState(4), 0
    shifted = 0.75 * ZIPF + 0.25 * (np.arange(40) == 5)
    for _ in range(20):
        first, second = simulated(random, 20, shifted, side="a"), simulated(random, 100, ZIPF, side="b")
        surest = contrasts(first, second)[0]
        found += surest.name == "5" and surest.distinctive and surest.difference.low > 0
    assert found >= 16
    assert p_values(first, second) == p_values(second, first)


def test_one_article_that_repeats_a_label_makes_no_difference():
    first = Tally([*((("a", n), ["plain"]) for n in range(12)), *[(("a", 0), ["odd"])] * 200])
    second = Tally((("b", n), ["odd" if n < 2 else "plain"]) for n in range(100))
    assert [found.distinctive for found in contrasts(first, second)] == [False, False]
