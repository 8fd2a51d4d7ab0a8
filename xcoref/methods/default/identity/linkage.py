"""Merges chains, best pair first: those that share a word, then those whose words are alike."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from xcoref.cascade.partition import Cluster, Link, Partition
from xcoref.cascade.strategies import blocks, unit_rows
from xcoref.methods.default.identity.likeness import Likeness, Tables, word_vectors
from xcoref.methods.default.identity.marks import ChainMarks
from xcoref.methods.default.identity.readings import SORTS, Reading
from xcoref.resources.matrices import TypeMatrix

BLOCK = 500  # chains compared at once
_PASSES = 2  # over more chains than that
_SAMPLE = 8  # the mentions of a chain that are tried as the end of a link

# How far each pair of chains lies above the threshold for a merge.
Margin = Callable[[Likeness], np.ndarray]
# From the two mentions that match best, and their chains' margin, to the link.
Explain = Callable[[Reading, Reading, float], Link]


class Linkage:
    """The matrix, the chains' facts and their marks can each bar a merge."""

    def __init__(
        self, chains: Partition, matrix: TypeMatrix, readings: Sequence[Reading], marks: bool
    ) -> None:
        self._chains, self._matrix, self._readings = chains, matrix, readings
        self._marks: dict[Cluster, ChainMarks] = {}
        for reading in readings:
            own = ChainMarks(reading.marks if marks else {})
            if (known := self._marks.setdefault(chains.of(reading.mention), own)) is not own:
                known.absorb(own)

    def by_word(self, margin: Margin, explain: Explain) -> Iterator[Link]:
        """Compare chains by their mentions of one word, commonest word first."""
        filed: dict[str, list[Reading]] = {}
        for reading in self._readings:
            if reading.key:
                filed.setdefault(reading.key, []).append(reading)
        for readings in sorted(filed.values(), key=len, reverse=True):
            for _ in range(_PASSES):
                rows = sorted(self._by_chain(readings), key=len, reverse=True)
                for start in range(0, len(rows), BLOCK):
                    yield from self._merge(rows[start : start + BLOCK], margin, explain, 0)
                if len(rows) <= BLOCK:
                    break

    def by_meaning(self, margin: Margin, explain: Explain, dim: int) -> Iterator[Link]:
        """Compare whole chains. Many are cut into blocks of like words, so that the cost stays linear."""
        for seed in range(_PASSES):
            rows = self._by_chain(self._readings)
            sorts = np.eye(len(SORTS), dtype=np.float32)[[SORTS.index(row[0].sort) for row in rows]]
            vectors = unit_rows(np.hstack([unit_rows(word_vectors(rows, dim)), sorts]))
            for block in blocks(vectors, BLOCK, seed):
                yield from self._merge([rows[n] for n in block], margin, explain, dim)
            if len(rows) <= BLOCK:
                break

    def _by_chain(self, readings: Sequence[Reading]) -> list[list[Reading]]:
        rows: dict[Cluster, list[Reading]] = {}
        for reading in readings:
            rows.setdefault(self._chains.of(reading.mention), []).append(reading)
        return list(rows.values())

    def _merge(self, rows: list[list[Reading]], margin: Margin, explain: Explain, dim: int) -> Iterator[Link]:
        if len(rows) < 2:
            return
        clusters = [self._chains.of(row[0].mention) for row in rows]
        tables = Tables(rows, dim)
        margins = margin(tables.likeness(slice(None)))
        np.fill_diagonal(margins, -np.inf)
        best = margins.max(axis=1)  # never too low: a row is brought up to date when it comes first
        while best[a := int(best.argmax())] >= 0:
            b = int(margins[a].argmax())
            if margins[a, b] < best[a]:
                best[a] = margins[a, b]
            elif not self._may_merge(clusters[a], clusters[b]):
                margins[a, b] = margins[b, a] = -np.inf
            else:
                a, b = (a, b) if len(clusters[a]) >= len(clusters[b]) else (b, a)
                yield explain(*_ends(rows[a], rows[b]), float(margins[a, b]))
                self._marks[clusters[a]].absorb(self._marks.pop(clusters[b]))
                rows[a] += rows[b]
                tables.join(a, b)
                barred = np.isinf(margins[a]) | np.isinf(margins[b])
                renewed = margin(tables.likeness(slice(a, a + 1)))[0]
                margins[a] = margins[:, a] = np.where(barred, -np.inf, renewed)
                margins[b] = margins[:, b] = -np.inf
                best = np.maximum(best, margins[a])

    def _may_merge(self, a: Cluster, b: Cluster) -> bool:
        if not self._matrix.allows(a.type, b.type) or self._marks[a].clashes(self._marks[b]):
            return False
        return self._chains.may_merge(a, b)


def _ends(kept: Sequence[Reading], taken: Sequence[Reading]) -> tuple[Reading, Reading]:
    """The two mentions that match best, among a sample of each chain's. A pronoun is the last choice."""

    def sample(readings: Sequence[Reading]) -> Sequence[Reading]:
        phrases = [reading for reading in readings if not reading.mention.is_pronoun] or readings
        return phrases[:: 1 + len(phrases) // _SAMPLE]

    def match(pair: tuple[Reading, Reading]) -> float:
        a, b = pair
        words = float(a.meaning.vector @ b.meaning.vector) if a.meaning and b.meaning else 0
        return words + sum(weight * b.context[f] for f, weight in a.context.items() if f in b.context)

    others = sample(taken)
    return max(((a, b) for a in sample(kept) for b in others), key=match)
