"""Ways of merging that several sieves share: largest-first absorption and average linkage."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from xcoref.methods.cascade.partition import Cluster, Link, Partition

EXACT_ROWS = 2048
# With more rows, each pass cuts other blocks and asks for this much more than the final similarity.
_MARGINS = (0.2, 0.1, 0.05, 0.0, 0.0)

# From a chain and a test of whether another is still free, to links with the free chains that match it.
Matches = Callable[[Cluster, Callable[[Cluster], bool]], Iterable[Link]]


def absorb(
    chains: Partition, clusters: Sequence[Cluster], matches: Matches, follow: str = "none"
) -> Iterator[Link]:
    """Visit ``clusters``, given largest first. Each takes all the later ones that match it, at once.

    A free chain has not changed since the sieve began, so ``matches`` can use an index built beforehand.
    ``follow`` lets each match bring "one" match of its own, or "all" of them, transitively.
    """
    free = set(clusters)
    for cluster in clusters:
        if cluster not in free:
            continue
        free.remove(cluster)
        links: list[Link] = []
        sources = [cluster]
        for source in sources:
            for link in matches(source, free.__contains__):
                other = chains.of(link.right)
                if other in free and chains.may_merge(cluster, other):
                    free.remove(other)
                    links.append(link)
                    if follow == "one" and source is not cluster:
                        break
                    if follow != "none":
                        sources.append(other)
        page = cluster.page
        yield from links
        chains.set_page(cluster.mentions[0], page)  # a chain keeps its own title, even an empty one


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Each row at length 1. A row of zeros stays so."""
    return vectors / np.maximum(np.sqrt(np.add.reduce(vectors * vectors, -1, keepdims=True)), 1e-12)


def blocks(vectors: np.ndarray, limit: int, seed: int = 0) -> list[np.ndarray]:
    """Row numbers in sets of at most ``limit``, with similar rows together (bisecting k-means)."""
    random = np.random.default_rng(seed)
    done, waiting = [], [np.arange(len(vectors))]
    while waiting:
        rows = waiting.pop()
        if len(rows) <= limit:
            done.append(rows)
            continue
        part = vectors[rows]
        centres = part[random.choice(len(rows), 2, replace=False)]
        for _ in range(4):
            lean = part @ (centres[0] - centres[1])
            first = lean > 0
            centres = unit_rows(np.array([first, ~first], dtype=part.dtype) @ part)
        cut = int(np.clip((~first).sum(), len(rows) // 8 + 1, len(rows) - len(rows) // 8 - 1))
        order = np.argsort(lean, kind="stable")
        waiting += [np.sort(rows[order[:cut]]), np.sort(rows[order[cut:]])]
    return done


class Join(NamedTuple):
    """A merge of two clusters: the row of each that is nearest to the other, and their mean cosine."""

    left: int
    right: int
    similarity: float


def average_linkage(
    vectors: np.ndarray,
    max_distance: float,
    *,
    weights: Sequence[float] | None = None,
    labels: Sequence[int] | None = None,
    allowed: np.ndarray | None = None,
) -> list[Join]:
    """Merge clusters of rows while their mean cosine distance is below ``max_distance``.

    A row counts as ``weights[row]`` equal rows. Two rows never share a cluster unless the symmetric table
    ``allowed`` permits their ``labels``, which are below 63. Up to ``EXACT_ROWS`` rows, the clusters equal
    SciPy's, whose import alone takes longer than all five sieves. More rows are clustered in blocks of
    neighbours, in several passes, so that time and memory grow about linearly.
    """
    forest = _Forest(vectors, weights, labels, allowed)
    for seed, margin in enumerate(_MARGINS):
        alive = np.flatnonzero(forest.sizes)
        if len(alive) <= EXACT_ROWS:
            forest.cluster(alive, 1 - max_distance)
            break
        for rows in blocks(forest.means[alive], EXACT_ROWS, seed):
            forest.cluster(alive[rows], 1 - max_distance + margin)
    return forest.joins


class _Forest:
    """Clusters of unit vectors. The mean cosine between two is the dot product of their means."""

    def __init__(
        self,
        vectors: np.ndarray,
        weights: Sequence[float] | None,
        labels: Sequence[int] | None,
        allowed: np.ndarray | None,
    ) -> None:
        n = len(vectors)
        self.vectors = unit_rows(np.asarray(vectors, dtype=np.float32))
        self.means = self.vectors.copy()
        self.sizes = np.ones(n) if weights is None else np.array(weights, dtype=float)
        self.members = [[row] for row in range(n)]
        self.joins: list[Join] = []
        # Bit sets: the labels in each cluster, and those that may not join it.
        self.holds, self.bars = np.zeros(n, dtype=np.int64), np.zeros(n, dtype=np.int64)
        if labels is not None and allowed is not None:
            bits, at = 1 << np.arange(len(allowed), dtype=np.int64), np.array(labels, dtype=int)
            self.holds, self.bars = bits[at], (~allowed @ bits)[at]

    def cluster(self, rows: np.ndarray, floor: float) -> None:
        """The nearest-neighbour chain algorithm. A cluster with no neighbour above ``floor`` is finished."""
        if len(rows) < 2:
            return
        means = self.means[rows]
        table = means @ means.T
        holds, bars = self.holds[rows], self.bars[rows]
        if np.bitwise_or.reduce(holds) & np.bitwise_or.reduce(bars):
            table[(holds[:, None] & bars) != 0] = -np.inf
        np.fill_diagonal(table, -np.inf)
        gone = np.where(table.max(axis=1) > floor, 0, -np.inf).astype(np.float32)
        for start in range(len(rows)):
            path = [start] if gone[start] == 0 else []
            while path:
                a = path[-1]
                near = table[a] + gone
                b = int(near.argmax())
                if not near[b] > floor:
                    gone[path.pop()] = -np.inf
                elif len(path) > 1 and (near[path[-2]] >= near[b] or b in path):
                    a, b = sorted((path.pop(), path.pop()))
                    share = self._join(int(rows[a]), int(rows[b]), float(table[a, b]))
                    table[a] = table[:, a] = share * table[a] + (1 - share) * table[b]
                    gone[b] = -np.inf
                    path = path or [a]
                else:
                    path.append(b)

    def _join(self, a: int, b: int, similarity: float) -> float:
        """Put ``b`` into ``a``, and return the share of ``a`` in the whole."""
        left = self._nearest(a, self.means[b])
        self.joins.append(Join(left, self._nearest(b, self.vectors[left]), min(max(similarity, 0.0), 1.0)))
        share = float(self.sizes[a] / (self.sizes[a] + self.sizes[b]))
        self.means[a] = share * self.means[a] + (1 - share) * self.means[b]
        self.members[a] += self.members[b]
        self.holds[a] |= self.holds[b]
        self.bars[a] |= self.bars[b]
        self.sizes[a], self.sizes[b] = self.sizes[a] + self.sizes[b], 0
        return share

    def _nearest(self, cluster: int, vector: np.ndarray) -> int:
        members = self.members[cluster]
        return members[int((self.vectors[members] @ vector).argmax())] if len(members) > 1 else members[0]
