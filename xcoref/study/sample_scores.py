"""Precision, recall and agreement from filled checking sheets, each with a 95% interval.

Mentions were drawn one by one and at random, so these intervals need no resampling of articles. They
speak of this result's mentions, and shrink to nothing once every mention has been checked.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from xcoref.errors import InputError
from xcoref.study.sample import POOLS
from xcoref.study.sample_sheet import Answers

FORMAT_VERSION = 1
_Z = 1.959964
_DRAWS = 20_000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Tally(NamedTuple):
    yes: int
    answered: int
    size: int  # of the pool


def score_sheets(coders: Sequence[Answers]) -> dict[str, Any]:
    """Each person's figures, and the agreement of each pair, as plain JSON."""
    first = coders[0]
    for other in coders[1:]:
        if other.rows.keys() != first.rows.keys():
            raise InputError(f"{other.coder}: is another sample than {first.coder}; check each by itself")
    return {
        "format_version": FORMAT_VERSION,
        "concept": first.concept,
        "seed": first.design.seed,
        "coders": [_of_coder(answers) for answers in coders],
        "agreement": [_of_pair(a, b) for a, b in combinations(coders, 2)],
    }


def _of_coder(answers: Answers) -> dict[str, Any]:
    said = [(answers.rows[key], answer) for key, answer in answers.said.items()]
    tallies = [
        Tally(sum(yes for row, yes in said if row.pool == n), sum(row.pool == n for row, _ in said), size)
        for n, size in enumerate(answers.design.sizes)
    ]
    figures = {"precision": share(*tallies[0]), "recall": recall(tallies[0], tallies[1:])}
    if any(row.listed for row in answers.rows.values()):
        for name, listed in (("precision_listed", True), ("precision_found", False)):
            own = [yes for row, yes in said if not row.pool and row.listed == listed]
            figures[name] = share(
                sum(own), len(own), len(own) if tallies[0].answered == tallies[0].size else None
            )
    return {
        "coder": answers.coder,
        "unanswered": len(answers.rows) - len(said),
        "pools": {name: tally._asdict() for name, tally in zip(POOLS, tallies, strict=True)},
        **{name: _plain(estimate) for name, estimate in figures.items()},
    }


def _of_pair(a: Answers, b: Answers) -> dict[str, Any]:
    both = [key for key in a.rows if key in a.said and key in b.said]
    counts = Counter((a.said[key], b.said[key]) for key in both)
    table = [counts[x, y] for x in (True, False) for y in (True, False)]
    return {
        "coders": [a.coder, b.coder],
        "rows": len(both),
        "observed": _plain(share(table[0] + table[3], len(both))),
        **{
            name: _plain(estimate)
            for name, estimate in zip(("kappa", "alpha"), agreement(table), strict=True)
        },
        "disputed": [a.rows[key].number for key in both if a.said[key] != b.said[key]],
    }


def _plain(estimate: Estimate | None) -> dict[str, float] | None:
    return {name: round(float(x), 4) for name, x in estimate._asdict().items()} if estimate else None


def share(yes: int, answered: int, size: int | None = None) -> Estimate | None:
    """Wilson's interval, narrowed as far as the sample exhausts a pool of ``size``."""
    if not answered:
        return None
    p = yes / answered
    if answered == size:
        return Estimate(p, p, p)
    n = answered * (size - 1) / (size - answered) if size else answered
    middle, half = p + _Z**2 / (2 * n), _Z * math.sqrt(p * (1 - p) / n + _Z**2 / (4 * n * n))
    return Estimate(p, max((middle - half) / (1 + _Z**2 / n), 0), min((middle + half) / (1 + _Z**2 / n), 1))


def recall(concept: Tally, misses: Sequence[Tally]) -> Estimate | None:
    """The concept's right mentions as a share of all right ones in the pools, each scaled to its size.

    The interval comes from simulating the unchecked mentions of each pool under Jeffreys' prior.
    """
    pools = [concept, *(pool for pool in misses if pool.size)]
    if not all(pool.answered for pool in pools) or not any(pool.yes for pool in pools):
        return None
    random = np.random.RandomState(0)  # the one generator whose numbers no release of NumPy changes
    right = [yes / answered * size for yes, answered, size in pools]
    drawn = [
        yes + random.binomial(size - answered, random.beta(yes + 0.5, answered - yes + 0.5, _DRAWS))
        for yes, answered, size in pools
    ]
    return _around(right[0] / sum(right), drawn[0] / np.sum(drawn, axis=0))


def agreement(table: Sequence[int]) -> tuple[Estimate | None, Estimate | None]:
    """Cohen's kappa and Krippendorff's alpha from the counts of yes-yes, yes-no, no-yes and no-no.

    Neither exists if every answer is the same. The intervals come from simulating the four shares under
    Jeffreys' prior, so that full agreement on a few rows does not pass for certainty.
    """
    n = sum(table)
    if n in (table[0], table[3]):
        return None, None
    drawn = np.random.RandomState(0).dirichlet(np.array(table) + 0.5, _DRAWS)
    both, first, second, _ = np.vstack([np.array(table) / n, drawn]).T
    a, b, differ = both + first, both + second, first + second
    kappa = 1 - differ / (a * (1 - b) + b * (1 - a))
    alpha = 1 - differ / ((a + b) * (2 - a - b) / 2) * (2 * n - 1) / (2 * n)
    return _around(kappa[0], kappa[1:]), _around(alpha[0], alpha[1:])


def _around(value: float, drawn: np.ndarray) -> Estimate:
    low, high = np.quantile(drawn, [0.025, 0.975])
    return Estimate(value, min(low, value), max(high, value))
