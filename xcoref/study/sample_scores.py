"""Precision, recall and agreement from filled checking sheets, each with a 95% interval.

Mentions were drawn one by one and at random, so these intervals need no resampling of articles. They
speak of this result's mentions, and shrink to nothing once every mention has been checked.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from xcoref.core.errors import InputError
from xcoref.study.intervals import Estimate, around
from xcoref.study.sample import POOLS
from xcoref.study.sample_sheet import CHOICES, Answers

FORMAT_VERSION = 1
_TAIL = 0.025
_DRAWS = 20_000


class Pool(NamedTuple):
    yes: int  # the answers that are in question
    answered: int
    size: int


def score_sheets(coders: Sequence[Answers]) -> dict[str, Any]:
    """Each person's figures, and the agreement of each pair, as plain JSON."""
    first = coders[0]
    for other in coders[1:]:
        if other.rows.keys() != first.rows.keys():
            raise InputError(f"{other.coder}: is another sample than {first.coder}; check each by itself")
    return {
        "format_version": FORMAT_VERSION,
        "concept": first.concept,
        "field": first.design.field,
        "voice": first.design.voice,
        "seed": first.design.seed,
        "coders": [_of_coder(answers) for answers in coders],
        "agreement": [_of_pair(a, b) for a, b in combinations(coders, 2)],
    }


def _of_coder(answers: Answers) -> dict[str, Any]:
    """A pool's yes is the answer "yes", or for tone and portrayal the value that xcoref gave."""
    names, of_concept = POOLS[answers.design.field], answers.design.field == "concept"
    pools = [_pools(answers, "yes" if of_concept else name)[n] for n, name in enumerate(names)]
    return {
        "coder": answers.coder,
        "unanswered": len(answers.rows) - len(answers.said),
        "pools": {name: pool._asdict() for name, pool in zip(names, pools, strict=True)},
        **(_of_concept(answers, pools) if of_concept else _of_values(answers, pools)),
    }


def _pools(answers: Answers, asked: str) -> list[Pool]:
    answered = Counter(answers.rows[key].pool for key in answers.said)
    yes = Counter(answers.rows[key].pool for key, answer in answers.said.items() if answer == asked)
    return [Pool(yes[n], answered[n], size) for n, size in enumerate(answers.design.sizes)]


def _of_concept(answers: Answers, pools: Sequence[Pool]) -> dict[str, Any]:
    figures = {"precision": share(*pools[0]), "recall": recall(pools[0], pools[1:])}
    if any(row.listed for row in answers.rows.values()):
        inside = [(row.listed, answers.said.get(key)) for key, row in answers.rows.items() if not row.pool]
        known = answers.design.listed
        if known is None and len(inside) == pools[0].size:
            known = sum(listed for listed, _ in inside)
        for name, part in (("precision_listed", True), ("precision_found", False)):
            own = [answer for listed, answer in inside if answer and listed == part]
            size = known if part or known is None else pools[0].size - known
            figures[name] = share(own.count("yes"), len(own), size)
    return {name: _plain(estimate) for name, estimate in figures.items()}


def _of_values(answers: Answers, pools: Sequence[Pool]) -> dict[str, Any]:
    values = {}
    for n, name in enumerate(POOLS[answers.design.field]):
        others = _pools(answers, name)
        found = recall(others.pop(n), others)
        values[name] = {"precision": _plain(share(*pools[n])), "recall": _plain(found)}
    return {"accuracy": _plain(accuracy(pools)), "values": values}


def _of_pair(a: Answers, b: Answers) -> dict[str, Any]:
    both = [key for key in a.rows if key in a.said and key in b.said]
    counts, choices = Counter((a.said[key], b.said[key]) for key in both), CHOICES[a.design.field]
    disputed = [a.rows[key].number for key in both if a.said[key] != b.said[key]]
    kappa, alpha = agreement([[counts[x, y] for y in choices] for x in choices])
    return {
        "coders": [a.coder, b.coder],
        "rows": len(both),
        "observed": _plain(share(len(both) - len(disputed), len(both))),
        "kappa": _plain(kappa),
        "alpha": _plain(alpha),
        "disputed": disputed,
    }


def _plain(estimate: Estimate | None) -> dict[str, float] | None:
    return {name: round(float(x), 4) for name, x in estimate._asdict().items()} if estimate else None


def share(yes: int, answered: int, size: int | None = None) -> Estimate | None:
    """The exact interval: every true share under which the answers lie in neither tail.

    It is hypergeometric for a pool of known ``size``, and else Clopper and Pearson's.
    """
    if not answered:
        return None
    return Estimate(yes / answered, _lowest(yes, answered, size), 1 - _lowest(answered - yes, answered, size))


def _lowest(yes: int, answered: int, size: int | None) -> float:
    from scipy.stats import beta, hypergeom

    if size is None:
        return float(beta.ppf(_TAIL, yes, answered - yes + 1)) if yes else 0.0
    fewest = bisect_left(
        range(size), True, key=lambda right: hypergeom.sf(yes - 1, size, right, answered) > _TAIL
    )
    return fewest / size


def recall(concept: Pool, misses: Sequence[Pool]) -> Estimate | None:
    """The first pool's yeses as a share of those in all pools, each scaled to its size."""
    right = _scaled([concept, *misses])
    if right is None or not right[:, 0].any():
        return None
    shares = right[0] / right.sum(axis=0)
    return around(shares[0], shares[1:])


def accuracy(pools: Sequence[Pool]) -> Estimate | None:
    """The share of yeses among all mentions, with each pool scaled to its size."""
    if (right := _scaled(pools)) is None:
        return None
    shares = right.sum(axis=0) / sum(pool.size for pool in pools)
    return around(shares[0], shares[1:])


def _scaled(pools: Sequence[Pool]) -> np.ndarray | None:
    """Each pool's yeses: the estimate, then simulations of its unchecked mentions under Jeffreys' prior."""
    if any(pool.size and not pool.answered for pool in pools):
        return None
    random = np.random.RandomState(0)  # the one generator whose numbers no release of NumPy changes
    rows = []
    for yes, answered, size in pools:
        drawn = yes + random.binomial(size - answered, random.beta(yes + 0.5, answered - yes + 0.5, _DRAWS))
        rows.append(np.append(yes / max(answered, 1) * size, drawn))
    return np.array(rows)


def agreement(table: Sequence[Sequence[int]]) -> tuple[Estimate | None, Estimate | None]:
    """Cohen's kappa and Krippendorff's alpha, from the count of each pair of answers.

    Neither exists if every answer is the same. The intervals come from simulating the shares of the pairs
    with two more rows spread over them, so that full agreement on a few rows does not pass for certainty.
    """
    counts = np.array(table)
    if (n := counts.sum()) in counts.diagonal():
        return None, None
    drawn = np.random.RandomState(0).dirichlet(counts.ravel() + 2 / counts.size, _DRAWS)
    shares = np.vstack([counts.ravel() / n, drawn]).reshape(-1, *counts.shape)
    first, second, differ = shares.sum(axis=2), shares.sum(axis=1), 1 - shares.trace(axis1=1, axis2=2)
    kappa = 1 - differ / (1 - (first * second).sum(axis=1))
    alpha = 1 - differ / (1 - (((first + second) / 2) ** 2).sum(axis=1)) * (2 * n - 1) / (2 * n)
    return around(kappa[0], kappa[1:]), around(alpha[0], alpha[1:])
