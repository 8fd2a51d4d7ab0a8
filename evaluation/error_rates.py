"""Simulates how often the intervals hold the truth, and how often the test finds a difference.

python evaluation/error_rates.py [RUNS]
"""

from __future__ import annotations

import sys

import numpy as np

from xcoref.study.contrast import LEVEL, p_values
from xcoref.study.intervals import Tally

ZIPF = 1 / np.arange(1, 41) / sum(1 / np.arange(1, 41))  # the shares of 40 labels

Side = tuple[int, int]  # articles, and their mean number of mentions


def simulated(random: np.random.RandomState, size: Side, shares: np.ndarray, side: int = 0) -> Tally:
    """Articles of unequal length, each with its own liking for some of the labels "0", "1" and so on."""
    tally = Tally()
    for n in range(size[0]):
        counts = random.multinomial(random.geometric(1 / size[1]), random.dirichlet(4 * shares))
        for label in np.repeat(range(len(shares)), counts).tolist():
            tally.add((side, n), str(label))
    return tally


def coverage(articles: int, share: float, runs: int) -> float:
    random = np.random.RandomState(1)
    found = (simulated(random, (articles, 8), np.array([share, 1 - share])).share("0") for _ in range(runs))
    return sum(s.low is not None and s.high is not None and s.low <= share <= s.high for s in found) / runs


def findings(first: Side, second: Side, runs: int, gain: float = 0) -> float:
    """How often any label is distinctive, or else the one that gains this share on the first side."""
    random, found = np.random.RandomState(2), 0
    shares = (1 - gain) * ZIPF + gain * (np.arange(len(ZIPF)) == 5)
    for _ in range(runs):
        p = p_values(simulated(random, first, shares), simulated(random, second, ZIPF, 1))
        found += (p.get("5", 1) if gain else min(p.values())) <= LEVEL
    return found / runs


def main(runs: int) -> None:
    for articles in (10, 30, 100):
        held = ", ".join(f"{coverage(articles, share, runs):.1%}" for share in (0.02, 0.1, 0.4))
        print(f"{articles} articles: intervals hold a share of 2%, 10% and 40% in {held}")
    for first, second in (
        ((12, 8), (100, 8)),
        ((12, 3), (100, 12)),
        ((12, 16), (100, 4)),
        ((40, 16), (40, 4)),
    ):
        false, true = findings(first, second, runs), findings(first, second, runs // 5, 0.25)
        print(f"{first} against {second}: false findings in {false:.1%}; a true one is found in {true:.0%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
