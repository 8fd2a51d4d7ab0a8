"""The labels that set two groups of articles apart: a permutation test that allows for their number.

Whole articles are permuted between the two groups. A label is distinctive if few permutations give any
label so strong a difference (the step-down method of Westfall and Young).
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from xcoref.study.intervals import Estimate, Share, Tally

PERMUTATIONS = 1000  # the true division is one of them
LEVEL = 0.05  # the chance that any label is called distinctive when the groups do not differ
FEWEST_USERS = 3  # articles with a label, in both groups together, before it is tested
_ENOUGH = 100 * PERMUTATIONS
_AT_ONCE = 200  # labels, which bounds the memory


class Contrast(NamedTuple):
    name: str
    first: Share
    second: Share
    difference: Estimate
    p: float  # allows for the number of labels

    @property
    def distinctive(self) -> bool:
        return self.p <= LEVEL


def contrasts(first: Tally, second: Tally) -> list[Contrast]:
    """Each tested name of two tallies over different articles, the surest difference first."""
    return [
        Contrast(name, first.share(name), second.share(name), first.less(second, name), p)
        for name, p in p_values(first, second).items()
    ]


def p_values(first: Tally, second: Tally) -> dict[str, float]:
    """The adjusted p of each name that enough articles use, the strongest difference first."""
    names = sorted(
        name
        for name in first.counts.keys() | second.counts.keys()
        if len(first.counts.get(name, ())) + len(second.counts.get(name, ())) >= FEWEST_USERS
    )
    if not (names and first.totals and second.totals):
        return {}
    # Either order of the two tallies must give the same permutations.
    sides = sorted((first, second), key=lambda side: min(side.totals))
    articles = sorted((n, s, article) for s in (0, 1) for article, n in sides[s].totals.items())
    places = {(s, article): place for place, (_, s, article) in enumerate(articles)}
    counts = np.zeros((len(articles), len(names)))
    for column, name in enumerate(names):
        for s, side in enumerate(sides):
            for article, count in side.counts.get(name, {}).items():
                counts[places[s, article], column] = count
    totals, groups = np.array([row[:2] for row in articles]).T
    permuted = _permutations(totals, groups)
    parts = (counts[:, n : n + _AT_ONCE] for n in range(0, len(names), _AT_ONCE))
    strengths = np.hstack([_strengths(permuted, part, totals[:, None]) for part in parts])
    order = np.argsort(-strengths[0].round(6), kind="stable")
    # In each permutation, the strongest among each name and those that are truly weaker than it.
    rivals = np.maximum.accumulate(strengths[:, order[::-1]], axis=1)[:, ::-1]
    p = np.maximum.accumulate((rivals >= strengths[0, order] - 1e-6).mean(axis=0))
    return {names[n]: float(value) for n, value in zip(order, p, strict=True)}


def _permutations(totals: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each article's group in each permutation. The articles come sorted by their number of mentions.

    A long article has more occasion for a rare label, so articles change places within bands of like
    length: 4 to 5 mentions, 6 to 7, 8 to 11 and so on. The bands widen if they allow too few orders.
    """
    for doublings in (0.5, 1, 2, 64):
        edges = np.flatnonzero(np.diff(np.log2(totals) // doublings)) + 1
        bands = np.split(groups.astype(float), edges)
        if math.prod(math.comb(len(band), int(band.sum())) for band in bands) >= _ENOUGH:
            break
    return np.hstack([band[_shuffles(len(band), seed)] for seed, band in enumerate(bands)])


@lru_cache(maxsize=256)
def _shuffles(articles: int, seed: int) -> np.ndarray:
    """Orders of some articles. The first leaves them as they are."""
    random = np.random.RandomState(seed)  # the one generator whose numbers no release of NumPy changes
    draws = random.random_sample((PERMUTATIONS, articles))
    orders = draws.argsort(axis=1).astype(np.min_scalar_type(articles))
    orders[0] = np.arange(articles)
    return orders


def _strengths(permuted: np.ndarray, counts: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """The log-likelihood ratio of each name's two shares, in each permutation.

    The more articles keep to one label, the less their repeats weigh (Williams's weights). Otherwise a
    group with longer articles would seem to differ more.
    """
    share = counts.sum(axis=0) / totals.sum()
    spread = np.maximum(share * (1 - share), 1e-12)
    excess = ((counts - share * totals) ** 2).sum(axis=0) / spread - totals.sum()
    likeness = np.clip(excess / max((totals * (totals - 1)).sum(), 1), 0, 1)
    weights = 1 / (1 + likeness * (totals - 1))
    used, unused = counts * weights, (totals - counts) * weights
    all_used, all_unused = used.sum(axis=0), unused.sum(axis=0)
    used, unused = permuted @ used, permuted @ unused
    apart = _fit(used, unused) + _fit(all_used - used, all_unused - unused)
    return np.asarray(apart - _fit(all_used, all_unused))


def _fit(used: np.ndarray, unused: np.ndarray) -> np.ndarray:
    """The log-likelihood of counts under their own share."""
    a, b, both = (x * np.log(np.maximum(x, 1e-12)) for x in (used, unused, used + unused))
    return np.asarray(a + b - both)
