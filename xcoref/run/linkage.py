"""Average-linkage clustering of sparse, dated vectors, without a matrix of all pairs.

Two groups' mean similarity is the product of their mean vectors. Mutually nearest groups merge, round by
round, and only a group that lost its nearest one searches again.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy import sparse

_BLOCK_CELLS = 4_000_000  # similarities held at once


@dataclass(frozen=True)
class GroupingLimits:
    """When two groups are one story. The values on text were chosen on ECB+'s training topics."""

    min_similarity: float = 0.18
    # Two matches of one boxer are alike, but far less so than two reports of one match. So groups of
    # ``min_sources`` articles or more must also reach this share of the similarity inside them.
    min_share: float = 0.65
    min_sources: int = 4
    copy_similarity: float = 0.75  # wire copies count as one source, and say nothing of a story's spread
    free_days: float = 3  # a gap up to this costs nothing...
    max_days: float = 30  # ...and similarity then falls evenly, to nothing at this gap


@dataclass(frozen=True)
class _Group:
    members: list[int]
    sources: int = 1
    pairs: int = 0  # of members that are not copies
    similarity: float = 0.0  # summed over those pairs

    def joined(self, other: _Group, similarity: float, limits: GroupingLimits) -> _Group:
        copies = similarity >= limits.copy_similarity
        pairs = 0 if copies else len(self.members) * len(other.members)
        return _Group(
            self.members + other.members,
            max(self.sources, other.sources) if copies else self.sources + other.sources,
            self.pairs + other.pairs + pairs,
            self.similarity + other.similarity + pairs * similarity,
        )

    def cohesion(self, limits: GroupingLimits) -> float:
        return self.similarity / self.pairs if self.sources >= limits.min_sources else 0.0


def link(vectors: sparse.csr_matrix, days: np.ndarray, limits: GroupingLimits) -> list[list[int]]:
    """The rows of each group. ``days`` is NaN for a row without a date, which may join any group."""
    groups = [_Group([n]) for n in range(len(days))]
    finished: list[list[int]] = []
    nearest, score = np.full(len(groups), -1), np.zeros(len(groups))
    while groups:
        _find_nearest(groups, vectors, days, nearest, score, limits)
        active = score >= limits.min_similarity
        finished += [groups[n].members for n in np.flatnonzero(~active)]
        pairs = [(a, b) for a in np.flatnonzero(active) if a < (b := nearest[a]) and nearest[b] == a]
        if not pairs and active.any():  # ties can form a ring; the nearest pair of all is always safe
            pairs = [(score.argmax(), nearest[score.argmax()])]
        changed = ~active
        for a, b in pairs:
            if active[a] and active[b]:
                groups[a] = groups[a].joined(groups[b], score[a], limits)
                changed[[a, b]], active[b] = True, False
        position = np.where(changed, -1, np.cumsum(active) - 1)
        nearest, score = np.where(changed, -1, position[nearest])[active], score[active]
        groups = [groups[n] for n in np.flatnonzero(active)]
    return finished


def _find_nearest(
    groups: list[_Group],
    vectors: sparse.csr_matrix,
    article_days: np.ndarray,
    nearest: np.ndarray,
    score: np.ndarray,
    limits: GroupingLimits,
) -> None:
    """Fill in ``nearest`` and ``score`` where ``nearest`` is -1. Groups far apart in time never meet."""
    averaging = _averaging(groups, len(article_days))
    means = averaging @ vectors
    with np.errstate(invalid="ignore"):
        days = (averaging @ np.nan_to_num(article_days)) / (averaging @ ~np.isnan(article_days))
    floor = np.sqrt([limits.min_share * group.cohesion(limits) for group in groups])
    open_rows = np.flatnonzero(nearest < 0)
    periods = np.nan_to_num(days[open_rows] // (limits.max_days / 2), nan=-1)
    for period in np.unique(periods):
        rows = open_rows[periods == period]
        earliest, latest = days[rows].min() - limits.max_days, days[rows].max() + limits.max_days
        columns = np.flatnonzero(~((days < earliest) | (days > latest)))  # NaN passes both tests
        others = means[columns].T.tocsr()
        step = max(1, _BLOCK_CELLS // len(columns))
        for block in np.split(rows, range(step, len(rows), step)):
            similarity = (means[block] @ others).toarray()
            if period >= 0:
                gap = np.nan_to_num(np.abs(days[block, None] - days[columns]))
                similarity *= np.interp(gap, (limits.free_days, limits.max_days), (1, 0))
            if floor[block].any():
                similarity[similarity < floor[block, None] * floor[columns]] = 0
            similarity[np.arange(len(block)), np.searchsorted(columns, block)] = -1
            similarity.round(9, out=similarity)  # so that a pair scores the same from both sides
            nearest[block], score[block] = columns[similarity.argmax(axis=1)], similarity.max(axis=1)


def _averaging(groups: list[_Group], articles: int) -> sparse.csr_matrix:
    """The matrix that turns a row for each article into a mean row for each group."""
    sizes = np.array([len(group.members) for group in groups])
    members = np.concatenate([group.members for group in groups])
    cells = np.repeat(1 / sizes, sizes), members, np.concatenate([[0], np.cumsum(sizes)])
    return sparse.csr_matrix(cells, (len(groups), articles))
