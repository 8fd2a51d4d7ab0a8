"""Shares with intervals from resampling articles, since the mentions in one article are not independent.

Resampling knows only the articles at hand, which makes it too sure of a rare label and of a small group.
So each resample also draws about half an article that has the label throughout, and half an article that
never has it. For single mentions that is Jeffreys' prior.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

RESAMPLES = 1000
FEWEST_ARTICLES = 10  # for an interval


class Estimate(NamedTuple):
    """A figure and its 95% interval. What the articles are too few for is None."""

    value: float | None
    low: float | None = None
    high: float | None = None


class Share(NamedTuple):
    mentions: int
    articles: int
    value: float | None
    low: float | None = None
    high: float | None = None


class Tally:
    """Some mentions, article by article, each counted under any number of names such as its label.

    An article is given by any key that sorts.
    """

    def __init__(self, mentions: Iterable[tuple[Any, Iterable[str]]] = ()) -> None:
        self.totals: Counter[Any] = Counter()
        self.counts: dict[str, Counter[Any]] = defaultdict(Counter)  # by name, then by article
        self._base: tuple[dict[Any, int], np.ndarray] | None = None
        for article, names in mentions:
            self.add(article, *names)

    def add(self, article: Any, *names: str) -> None:
        self._base = None
        self.totals[article] += 1
        for name in set(names):
            self.counts[name][article] += 1

    @property
    def mentions(self) -> int:
        return self.totals.total()

    @property
    def articles(self) -> int:
        return len(self.totals)

    @property
    def names(self) -> list[str]:
        """The commonest first."""
        return sorted(self.counts, key=lambda name: (-self.count(name), name))

    def count(self, name: str) -> int:
        return self.counts[name].total() if name in self.counts else 0

    def share(self, name: str) -> Share:
        count, articles = self.count(name), len(self.counts.get(name, ()))
        if self.articles < FEWEST_ARTICLES:
            return Share(count, articles, count / self.mentions if self.totals else None)
        return Share(count, articles, *around(count / self.mentions, self._resampled(name)))

    def balance(self, plus: str, minus: str) -> Estimate:
        """The share of one name less that of another, from -1 to 1."""
        value = (self.count(plus) - self.count(minus)) / self.mentions if self.totals else None
        if value is None or self.articles < FEWEST_ARTICLES:
            return Estimate(value)
        return around(value, self._resampled(plus) - self._resampled(minus, unseen=1))

    def less(self, other: Tally, name: str) -> Estimate:
        """A name's share here less its share in other articles."""
        if not (self.totals and other.totals):
            return Estimate(None)
        value = self.count(name) / self.mentions - other.count(name) / other.mentions
        if min(self.articles, other.articles) < FEWEST_ARTICLES:
            return Estimate(value)
        # The other side takes the resamples in another order, so that the two are independent.
        return around(value, self._resampled(name) - np.roll(other._resampled(name), RESAMPLES // 2))

    def _resampled(self, name: str, unseen: int = 0) -> np.ndarray:
        """The name's share in each resample. ``unseen`` is the one of the two half articles that has it."""
        weights, halves = _weights(self.articles), _halves() * (self.mentions / self.articles)
        if self._base is None:
            places = {article: n for n, article in enumerate(sorted(self.totals))}
            self._base = places, np.array([self.totals[a] for a in places], float) @ weights + halves.sum(0)
        places, totals = self._base
        counts = self.counts.get(name, Counter())
        drawn = np.array(list(counts.values()), float) @ weights[[places[article] for article in counts]]
        return (drawn + halves[unseen]) / totals


def around(value: float, drawn: np.ndarray) -> Estimate:
    """The middle 95% of the draws, stretched to hold the value."""
    ordered, tail = np.sort(drawn), len(drawn) // 40
    return Estimate(value, min(float(ordered[tail]), value), max(float(ordered[-1 - tail]), value))


def _random(first: int, count: int) -> np.ndarray:
    """Fixed numbers from 0 to 1, which a page can draw too: the finaliser of MurmurHash3 on a counter."""
    odd = np.arange(first, first + count, dtype=np.uint32) * np.uint32(2) + np.uint32(1)
    x = odd * np.uint32(0x9E3779B9)
    x = (x ^ (x >> 16)) * np.uint32(0x85EBCA6B)
    x = (x ^ (x >> 13)) * np.uint32(0xC2B2AE35)
    return (x ^ (x >> 16)) / 2**32


@lru_cache(maxsize=64)
def _weights(articles: int) -> np.ndarray:
    """How often each article is drawn in each resample."""
    drawn = (_random(0, RESAMPLES * articles) * articles).astype(int)
    places = drawn * RESAMPLES + np.repeat(np.arange(RESAMPLES), articles)
    return np.bincount(places, minlength=articles * RESAMPLES).reshape(articles, -1).astype(np.uint8)


@lru_cache(maxsize=1)
def _halves() -> np.ndarray:
    """The weights of the two unseen articles in each resample: Gamma(1/2), by Box and Muller's method."""
    u, v = _random(2**30, 4 * RESAMPLES).reshape(2, 2, RESAMPLES)
    return np.asarray(-np.log(u) * np.cos(2 * np.pi * v) ** 2)
