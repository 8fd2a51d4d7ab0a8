"""MUC, B³, CEAF-e and LEA, as the CoNLL reference scorer (v8) and Moosavi and Strube (2016) define them.

Scores are kept as counts, so that topics pool by addition and are divided once.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Self, TypeVar

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components

M = TypeVar("M", bound=Hashable)
Overlaps = Mapping[tuple[int, int], int]  # mentions shared by a key chain and a response chain


@dataclass(frozen=True)
class Tally:
    """A record of counts, which adds field by field."""

    def __add__(self, other: Self) -> Self:
        return type(self)(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))


@dataclass(frozen=True)
class Counts(Tally):
    """The numerators and denominators of one metric. Its scores run from 0 to 1."""

    recalled: float = 0.0
    key: float = 0.0
    correct: float = 0.0
    response: float = 0.0

    @property
    def recall(self) -> float:
        return self.recalled / self.key if self.key else 0.0

    @property
    def precision(self) -> float:
        return self.correct / self.response if self.response else 0.0

    @property
    def f1(self) -> float:
        total = self.recall + self.precision
        return 2 * self.recall * self.precision / total if total else 0.0


@dataclass(frozen=True)
class Scores(Tally):
    """Every metric. Pool topics with ``sum(scores, Scores())``."""

    muc: Counts = Counts()
    b3: Counts = Counts()
    ceafe: Counts = Counts()
    lea: Counts = Counts()
    mentions: Counts = Counts()

    @property
    def conll(self) -> float:
        return (self.muc.f1 + self.b3.f1 + self.ceafe.f1) / 3


def score(key: Iterable[Iterable[M]], response: Iterable[Iterable[M]], *, singletons: bool = True) -> Scores:
    """Score two lists of chains. Without ``singletons``, one-mention chains leave both sides first."""
    key_of, key_sizes = _index(key, singletons)
    response_of, response_sizes = _index(response, singletons)
    overlaps = Counter((k, response_of[mention]) for mention, k in key_of.items() if mention in response_of)
    mirrored = {(r, k): n for (k, r), n in overlaps.items()}
    muc, b3, lea = (
        Counts(*side(overlaps, key_sizes, response_sizes), *side(mirrored, response_sizes, key_sizes))
        for side in (_muc, _b3, _lea)
    )
    aligned = sum(best_pairs(dice(overlaps, key_sizes, response_sizes)).values())
    shared = sum(overlaps.values())
    ceafe = Counts(aligned, len(key_sizes), aligned, len(response_sizes))
    return Scores(muc, b3, ceafe, lea, Counts(shared, len(key_of), shared, len(response_of)))


def chains_of(labels: Iterable[tuple[M, Hashable]]) -> list[list[M]]:
    """Group (mention, chain id) pairs into chains."""
    chains: dict[Hashable, list[M]] = {}
    for mention, chain in labels:
        chains.setdefault(chain, []).append(mention)
    return list(chains.values())


def dice(overlaps: Overlaps, rows: Sequence[int], columns: Sequence[int]) -> dict[tuple[int, int], float]:
    """The F1 of each pair of chains that share a mention."""
    return {(i, j): 2 * n / (rows[i] + columns[j]) for (i, j), n in overlaps.items()}


def best_pairs(weights: Mapping[tuple[int, int], float]) -> dict[tuple[int, int], float]:
    """The one-to-one pairs of rows and columns with the highest total, for positive weights."""
    if not weights:
        return {}
    rows, columns = zip(*weights, strict=True)
    offset = max(rows) + 1
    size = offset + max(columns) + 1
    graph = csr_matrix(([1] * len(rows), (rows, [offset + j for j in columns])), shape=(size, size))
    component = connected_components(graph, directed=False)[1]
    # Solving each connected part alone keeps a corpus of many thousand chains small.
    parts = chains_of((pair, component[pair[0]]) for pair in weights)
    return {pair: weights[pair] for part in parts for pair in _assign(part, weights)}


def _assign(pairs: list[tuple[int, int]], weights: Mapping[tuple[int, int], float]) -> list[tuple[int, int]]:
    if len(pairs) == 1:
        return pairs
    rows, i = np.unique([row for row, _ in pairs], return_inverse=True)
    columns, j = np.unique([column for _, column in pairs], return_inverse=True)
    matrix = np.zeros((len(rows), len(columns)))
    matrix[i, j] = [weights[pair] for pair in pairs]
    chosen = zip(*linear_sum_assignment(-matrix), strict=True)
    return [(int(rows[a]), int(columns[b])) for a, b in chosen if matrix[a, b]]


def _index(chains: Iterable[Iterable[M]], singletons: bool) -> tuple[dict[M, int], list[int]]:
    chain_of: dict[M, int] = {}
    sizes: list[int] = []
    for chain in map(list, chains):
        if len(chain) > (0 if singletons else 1):
            for mention in chain:
                if mention in chain_of:
                    raise ValueError(f"the mention {mention!r} is listed twice")
                chain_of[mention] = len(sizes)
            sizes.append(len(chain))
    return chain_of, sizes


def _muc(overlaps: Overlaps, sizes: Sequence[int], _: Sequence[int]) -> tuple[float, float]:
    return sum(n - 1 for n in overlaps.values()), sum(n - 1 for n in sizes)


def _b3(overlaps: Overlaps, sizes: Sequence[int], _: Sequence[int]) -> tuple[float, float]:
    return sum(n * n / sizes[i] for (i, _j), n in overlaps.items()), sum(sizes)


def _lea(overlaps: Overlaps, sizes: Sequence[int], others: Sequence[int]) -> tuple[float, float]:
    """A singleton has one link, to itself, which only another singleton resolves."""
    resolved = (
        n * (n - 1) / (sizes[i] - 1) if sizes[i] > 1 else others[j] == 1 for (i, j), n in overlaps.items()
    )
    return sum(resolved), sum(sizes)
