"""How alike the chains of a block are, kept up to date while they merge."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from xcoref.methods.default.identity.readings import Reading

_SENSE_WEIGHT = 0.5  # of shared WordNet senses, beside the cosine of the word vectors
_SAME_WORD = 0.6  # one word twice is weak evidence, once the first step has left the two apart
_DOUBT = 1.0  # added to a pooled context's squared length, so that one mention's counts half
# Added to a mean context's squared length. Long chains with scattered contexts would else all look alike.
_SPREAD = 0.02


class Likeness(NamedTuple):
    """Tables over pairs of chains."""

    words: np.ndarray  # the mean similarity of their words
    mean_context: np.ndarray  # the mean cosine of their mentions' contexts
    pooled_context: np.ndarray  # the cosine of their summed contexts
    sentence_pairs: np.ndarray  # the share of their pairs of mentions that stand in one sentence
    sentences: np.ndarray  # the number of such pairs, for each mention of the smaller chain
    one_article: np.ndarray  # whether some article mentions both
    one_sort: np.ndarray  # whether both are mostly persons, groups, places, times or things
    named: np.ndarray  # whether either has a name
    vagueness: np.ndarray  # that of the vaguer


class Tables:
    """Dot products between the sums of chains' readings. Those of a merged chain follow by addition."""

    def __init__(self, chains: Sequence[Sequence[Reading]], dim: int = 0) -> None:
        """Words are compared only if ``dim``, the length of their vectors, is given."""
        worded = [[r for r in chain if r.meaning] for chain in chains]
        self._counts = np.array(
            [
                (len(chain), len(some), sum(r.named for r in chain), sum(r.vagueness for r in chain))
                for chain, some in zip(chains, worded, strict=True)
            ],
            dtype=np.float32,
        )
        tables = [
            _products([r.context for r in chain] for chain in chains),
            _products([{(r.mention.document, r.head.sentence): 1} for r in chain] for chain in chains),
        ]
        if dim:
            vectors = word_vectors(worded, dim)
            senses = _products([r.meaning.senses for r in chain if r.meaning] for chain in worded)
            tables += [
                vectors @ vectors.T + _SENSE_WEIGHT * senses,
                _products([{r.key: 1} for r in chain if r.key] for chain in worded),
                _products([{r.mention.document: 1} for r in chain] for chain in chains),
                _products([{r.sort: 1} for r in chain] for chain in chains),
            ]
        self._tables = np.zeros((6, len(chains), len(chains)), dtype=np.float32)
        self._tables[: len(tables)] = tables

    def likeness(self, rows: slice) -> Likeness:
        """Between the chains in ``rows`` and all of them."""
        context, sentences, words, same, articles, sorts = self._tables[:, rows]
        sizes, worded, named, vagueness = self._counts.T[:, None, :]
        worded, vagueness = np.maximum(worded, 1), vagueness / sizes
        pairs, worded_pairs = sizes.T[rows] * sizes, worded.T[rows] * worded
        lengths = np.sqrt(self._tables[0].diagonal() + _DOUBT + _SPREAD * sizes[0] ** 2)
        same = same / worded_pairs
        return Likeness(
            words / worded_pairs * (1 - same) + _SAME_WORD * same,
            context / pairs,
            context / (lengths[rows, None] * lengths),
            sentences / pairs,
            sentences / np.minimum(sizes.T[rows], sizes),
            articles > 0,
            sorts > pairs / 2,
            named.T[rows] + named > 0,
            np.maximum(vagueness.T[rows], vagueness),
        )

    def join(self, a: int, b: int) -> None:
        """Add chain ``b`` to chain ``a``."""
        self._tables[:, a] += self._tables[:, b]
        self._tables[:, :, a] += self._tables[:, :, b]
        self._counts[a] += self._counts[b]


def word_vectors(chains: Sequence[Sequence[Reading]], dim: int) -> np.ndarray:
    """The sum of each chain's word vectors."""
    vectors = np.zeros((len(chains), dim), dtype=np.float32)
    for row, chain in zip(vectors, chains, strict=True):
        for reading in chain:
            if reading.meaning:
                row += reading.meaning.vector
    return vectors


def _products(rows: Iterable[Sequence[Mapping[Any, float]]]) -> np.ndarray:
    """The dot products between the sums of each row's sparse vectors."""
    sums = [bags[0] if len(bags) == 1 else _added(bags) for bags in rows]
    counts = Counter(feature for bag in sums for feature in bag)
    columns = {feature: n for n, feature in enumerate(f for f, count in counts.items() if count > 1)}
    dense = np.zeros((len(sums), len(columns)), dtype=np.float32)
    for row, bag in zip(dense, sums, strict=True):
        if shared := [feature for feature in bag if feature in columns]:
            row[[columns[feature] for feature in shared]] = [bag[feature] for feature in shared]
    table = dense @ dense.T
    np.fill_diagonal(table, [sum(weight * weight for weight in bag.values()) for bag in sums])
    return table


def _added(bags: Iterable[Mapping[Any, float]]) -> dict[Hashable, float]:
    total: dict[Hashable, float] = {}
    for bag in bags:
        for feature, weight in bag.items():
            total[feature] = total.get(feature, 0) + weight
    return total
