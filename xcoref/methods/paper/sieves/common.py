"""What the published sieves share: phrase vectors, indexes, and clustering of whole chains."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import TypeVar

import numpy as np

from xcoref.core.config import unknown
from xcoref.core.errors import InputError
from xcoref.core.records.candidates import Candidate
from xcoref.core.records.chains import ChainType
from xcoref.methods.cascade.partition import Cluster, Link, Partition
from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.cascade.strategies import average_linkage, unit_rows
from xcoref.methods.paper.phrases import DistinctPhrase, wordings
from xcoref.resources.matrices import TypeMatrix
from xcoref.resources.protocols import Embeddings

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

# Words with their weights. Its vector is their weighted mean.
Bag = tuple[tuple[str, float], ...]

TYPES = list(ChainType)
_KINDS = (None, "entity", "event")
_CHUNK = 4096


def plain(words: Iterable[str]) -> Bag:
    return tuple([(word, 1.0) for word in words])


def mean_vectors(embeddings: Embeddings, bags: Sequence[Bag]) -> np.ndarray:
    """One row a bag; zeros for an empty one."""
    row_of: dict[str, int] = {}
    by_length: dict[int, list[int]] = {}
    for n, bag in enumerate(bags):
        by_length.setdefault(len(bag), []).append(n)
        for word, _ in bag:
            row_of.setdefault(word, len(row_of))
    table = np.array([embeddings.vector(word) for word in row_of], dtype=np.float32)
    means = np.zeros((len(bags), embeddings.dim), dtype=np.float32)
    for length, numbers in by_length.items():
        for start in range(0, len(numbers) if length else 0, step := _CHUNK // max(length, 1) + 1):
            chunk = numbers[start : start + step]
            rows = [[row_of[word] for word, _ in bags[n]] for n in chunk]
            weights = np.array([[weight for _, weight in bags[n]] for n in chunk], dtype=np.float32)
            weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)
            means[chunk] = (weights[:, None, :] @ table[rows])[:, 0]
    return means


def unit_vectors(embeddings: Embeddings, bags: Iterable[Iterable[str]]) -> np.ndarray:
    """The direction of each set of words, so that a dot product is a cosine."""
    return unit_rows(mean_vectors(embeddings, [plain(bag) for bag in bags]))


class ChainVectors:
    """Each chain as the mean of its distinct phrases, and each phrase as the mean of its ``bag``."""

    def __init__(
        self,
        clusters: Sequence[Cluster],
        embeddings: Embeddings,
        bag: Callable[[DistinctPhrase], Bag],
        by_mention: bool = False,
    ) -> None:
        bags: list[Bag] = []
        self._mentions: list[Candidate] = []
        uses: list[int] = []
        lengths = []
        for cluster in clusters:
            firsts: dict[Bag, Candidate] = {}
            counts: dict[Bag, int] = {}
            for phrase, wording in wordings(cluster).items():
                firsts.setdefault(key := bag(phrase), wording.first)
                counts[key] = counts.get(key, 0) + wording.uses if by_mention else 1
            bags += firsts or [()]
            self._mentions += firsts.values() or cluster.mentions[:1]
            uses += counts.values() or [1]
            lengths.append(len(firsts) or 1)
        self._starts = [0, *accumulate(lengths)]
        self._phrases = mean_vectors(embeddings, bags)
        sums = self._phrases[self._starts[:-1]]
        for n, length in enumerate(lengths):
            if length > 1:
                rows = slice(self._starts[n], self._starts[n + 1])
                sums[n] = np.array(uses[rows], dtype=np.float32) @ self._phrases[rows]
        self.vectors = unit_rows(sums)

    def nearest(self, chain: int, vector: np.ndarray) -> Candidate:
        """The chain's mention that lies nearest to ``vector``."""
        start, stop = self._starts[chain : chain + 2]
        best = int((unit_rows(self._phrases[start:stop]) @ vector).argmax()) if stop - start > 1 else 0
        return self._mentions[start + best]


def cluster_chains(
    clusters: Sequence[Cluster], table: ChainVectors, matrix: TypeMatrix, max_distance: float, rule: str
) -> Iterator[Link]:
    """Average linkage over whole chains. Chains with equal vectors are clustered as one weighted row."""
    labels = [TYPES.index(cluster.type) * len(_KINDS) + _KINDS.index(cluster.kind) for cluster in clusters]
    kinds = np.array([[a is None or b is None or a == b for b in _KINDS] for a in _KINDS])
    allowed = np.kron(type_cells(matrix) > 0, kinds)
    equal: dict[tuple[bytes, int], list[int]] = {}
    for n in np.flatnonzero(table.vectors.any(axis=1)).tolist():
        together = max_distance > 0 and allowed[labels[n], labels[n]]
        equal.setdefault((table.vectors[n].tobytes(), labels[n] if together else -1 - n), []).append(n)
    rows = [same[0] for same in equal.values()]
    joins = average_linkage(
        table.vectors[rows],
        max_distance,
        weights=[len(same) for same in equal.values()],
        labels=[labels[n] for n in rows],
        allowed=allowed,
    )
    for first, *others in equal.values():
        for n in others:
            left, right = (table.nearest(chain, table.vectors[first]) for chain in (first, n))
            yield Link(left, right, "same-words", 1.0, "they use the same words")
    for join in joins:
        a, b = rows[join.left], rows[join.right]
        left, right = table.nearest(a, table.vectors[b]), table.nearest(b, table.vectors[a])
        yield Link(left, right, rule, join.similarity, "their chains' words are close in meaning")


def type_cells(matrix: TypeMatrix) -> np.ndarray:
    """The matrix as an array, in the order of ``TYPES``."""
    return np.array([[matrix.cell(a, b) for b in TYPES] for a in TYPES])


def compared(chains: Partition, matrix: TypeMatrix) -> list[Cluster]:
    """The chains of the types that a sieve compares, largest first. Pronouns alone offer no words."""
    types = matrix.types
    return [cluster for cluster in chains if cluster.type in types and wordings(cluster)]


def index(items: Iterable[V], keys: Callable[[V], Iterable[K]]) -> dict[K, list[V]]:
    """The items under each of their keys, in their order."""
    found: dict[K, list[V]] = {}
    for item in items:
        for key in keys(item):
            found.setdefault(key, []).append(item)
    return found


def check_types(sieve: Sieve, names: Iterable[object]) -> None:
    for name in names:
        if name not in TYPES:
            raise InputError(unknown(f"type in the sieve {sieve.name}:", name, map(str, ChainType)))
