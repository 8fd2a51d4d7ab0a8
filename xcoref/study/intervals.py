"""Intervals from resampling articles, since the mentions in one article are not independent.

The study page repeats these steps with the same random numbers, so that both give the same figures.
"""

from __future__ import annotations

from functools import lru_cache

import numpy as np

RESAMPLES = 1000
FEWEST_ARTICLES = 10  # with fewer, a percentile interval is far too narrow


def _random(first: int, count: int) -> np.ndarray:
    """Fixed numbers from 0 to 1: the finaliser of MurmurHash3 on a counter."""
    x = (np.arange(first, first + count, dtype=np.uint32) * np.uint32(2) + np.uint32(1)) * np.uint32(
        0x9E3779B9
    )
    x = (x ^ (x >> 16)) * np.uint32(0x85EBCA6B)
    x = (x ^ (x >> 13)) * np.uint32(0xC2B2AE35)
    return (x ^ (x >> 16)) / 2**32


@lru_cache(maxsize=32)
def _weights(articles: int) -> np.ndarray:
    """How often each resample draws each article."""
    draws = ((_random(r * articles, articles) * articles).astype(int) for r in range(RESAMPLES))
    return np.array([np.bincount(drawn, minlength=articles) for drawn in draws], dtype=np.uint8)


class Resampler:
    """The articles of one cell of a table, each with at least one mention of the concept."""

    def __init__(self, totals: list[int]) -> None:
        self._articles = len(totals)
        if self._articles >= FEWEST_ARTICLES:
            self._weights = _weights(len(totals))
            self._totals = self._weights @ np.array(totals, dtype=float)

    def interval(self, counts: dict[int, int]) -> tuple[float, float] | None:
        """The 95% interval of a label's share, from its count in each article that has it, by position.

        There is none if the articles are too few, or if they all agree, so that resampling shows no spread.
        """
        if self._articles < FEWEST_ARTICLES:
            return None
        drawn = self._weights[:, list(counts)] @ np.array(list(counts.values()), dtype=float)
        shares = np.sort(drawn / self._totals)
        low, high = float(shares[RESAMPLES // 40]), float(shares[-1 - RESAMPLES // 40])
        return (low, high) if low < high else None
