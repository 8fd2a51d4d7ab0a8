"""Comparing a chain's items (labels, wordsets, phrases) with those of all other chains at once."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from xcoref.core.records.candidates import Candidate
from xcoref.methods.cascade.partition import Cluster, Link
from xcoref.methods.paper.sieves.common import TYPES, type_cells, unit_vectors
from xcoref.resources.matrices import TypeMatrix
from xcoref.resources.protocols import Embeddings

ROUNDING = 1e-6  # a cosine that equals its cell reaches it


class Item(NamedTuple):
    words: tuple[str, ...]
    mention: Candidate  # one that has these words


class Comparison(NamedTuple):
    """The similarity of each item of one chain to each of another, and the cell for their types."""

    other: Cluster
    left: list[Item]
    right: list[Item]
    values: np.ndarray
    cell: float

    def link(self, rule: str, reason: str, ends: np.ndarray | None = None) -> Link:
        """A link between the best pair, among ``ends`` if given. ``reason`` has a place for each item."""
        values = self.values if ends is None else np.where(ends, self.values, -np.inf)
        i, j = np.unravel_index(values.argmax(), values.shape)
        a, b = self.left[i], self.right[j]
        score = min(max(float(values[i, j]), 0.0), 1.0)
        return Link(a.mention, b.mention, rule, score, reason.format(" ".join(a.words), " ".join(b.words)))


# From a slice of the items and some of their positions to a table of similarities.
Similarity = Callable[[slice, np.ndarray], np.ndarray]


class ItemTable:
    """The items of the chains that have any, largest chain first."""

    def __init__(self, items: Mapping[Cluster, list[Item]], matrix: TypeMatrix) -> None:
        self.clusters = [cluster for cluster, own in items.items() if own]
        self.items = [item for own in items.values() for item in own]
        lengths = [len(items[cluster]) for cluster in self.clusters]
        self._starts = [0, *np.cumsum(lengths).tolist()]
        self._number = {cluster: n for n, cluster in enumerate(self.clusters)}
        self._owner = np.repeat(np.arange(len(lengths)), lengths)
        self._types = np.array([TYPES.index(cluster.type) for cluster in self.clusters], dtype=int)
        self._cells = type_cells(matrix)

    def cosines(self, embeddings: Embeddings) -> Similarity:
        vectors = unit_vectors(embeddings, (item.words for item in self.items))
        return lambda own, others: (vectors[own] @ vectors.T)[:, others]

    def compare(
        self,
        cluster: Cluster,
        free: Callable[[Cluster], bool],
        similarity: Similarity,
        distances: bool = False,
    ) -> Iterator[Comparison]:
        """With each free chain in which some item reaches the cell; 1 - cell if cells are ``distances``."""
        n = self._number[cluster]
        own = slice(self._starts[n], self._starts[n + 1])
        cells = self._cells[self._types[n]][self._types]
        others = np.flatnonzero(cells[self._owner])
        least = (1 - cells if distances else cells) - ROUNDING
        values = similarity(own, others)
        reached = others[values.max(axis=0) >= least[self._owner[others]]]
        for k in np.unique(self._owner[reached]).tolist():
            if free(self.clusters[k]):
                right = self.items[self._starts[k] : self._starts[k + 1]]
                first = int(np.searchsorted(others, self._starts[k]))
                part = values[:, first : first + len(right)]
                yield Comparison(self.clusters[k], self.items[own], right, part, float(least[k]))
