"""Tables over pairs of chains, from which evidence is computed.

Each table holds sums over the chains' phrases, so that of a merged chain follows by addition.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any

import numpy as np

from xcoref.methods.default.phrase import Phrase

# Both name an attribute of Phrase. Features are keys, keys with weights, or a vector; a measure is a number.
Features = str
Measure = str


class Pairs:
    """Compares the chains in ``rows`` with all chains. A table is built when evidence first asks for it."""

    def __init__(self, chains: Sequence[Sequence[Phrase]]) -> None:
        self.chains = [list(chain) for chain in chains]
        self.rows = slice(None)
        self._tables: dict[tuple[Features, Features], np.ndarray] = {}
        self._sums: dict[Measure, np.ndarray] = {}

    def join(self, a: int, b: int) -> None:
        """Add chain ``b`` to chain ``a``."""
        self.chains[a] += self.chains[b]
        for table in self._tables.values():
            table[a] += table[b]
            table[:, a] += table[:, b]
        for sums in self._sums.values():
            sums[a] += sums[b]

    def total(self, measure: Measure) -> tuple[np.ndarray, np.ndarray]:
        """The sum of a measure over each of the two chains."""
        if measure not in self._sums:
            self._sums[measure] = np.array(
                [sum(map(attrgetter(measure), chain)) for chain in self.chains], np.float32
            )
        return self._sums[measure][self.rows, None], self._sums[measure][None, :]

    def share(self, measure: Measure, of: Measure = "is_noun") -> tuple[np.ndarray, np.ndarray]:
        """The mean of a measure over each chain's phrases; by default, over those that are no pronouns."""
        (a, b), (m, n) = self.total(measure), self.total(of)
        return a / np.maximum(m, 1), b / np.maximum(n, 1)

    def of_smaller(self, values: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
        """Of two chains' values, that of the chain with fewer mentions; the mean if they are equal."""
        m, n = self.total("is_noun")
        first = (np.sign(n - m) + 1) / 2
        return first * values[0] + (1 - first) * values[1]

    def matches(self, features: Features, others: Features | None = None) -> np.ndarray:
        """The features that the two chains share, summed over all pairs of their phrases.

        With ``others``, one chain's ``features`` are matched against the other's ``others``, both ways.
        """
        return self._table(features, others or features)[self.rows]

    def mean(self, features: Features, of: Measure = "is_noun") -> np.ndarray:
        m, n = self.total(of)
        return self.matches(features) / (np.maximum(m, 1) * np.maximum(n, 1))

    def cosine(self, features: Features, doubt: float = 1e-6, spread: float = 0.0) -> np.ndarray:
        """``doubt`` discounts chains with few phrases, and ``spread`` long ones with scattered features."""
        table, sizes = self._table(features, features), self.total("one")[1][0]
        lengths = np.sqrt(np.maximum(table.diagonal(), 0) + doubt + spread * sizes**2)
        return table[self.rows] / (lengths[self.rows, None] * lengths)

    def _table(self, features: Features, others: Features) -> np.ndarray:
        if (features, others) not in self._tables:
            ours = [_added(map(attrgetter(features), chain)) for chain in self.chains]
            if others == features:
                table = _products(ours, ours)
            else:
                table = _products(ours, [_added(map(attrgetter(others), chain)) for chain in self.chains])
                table = table + table.T
            self._tables[features, others] = table
        return self._tables[features, others]


def _added(chain: Iterable[Any]) -> Any:
    bags = list(chain)
    if len(bags) == 1 and isinstance(bags[0], dict):
        return bags[0]
    total: dict[Hashable, float] = {}
    vector = None
    for bag in bags:
        if isinstance(bag, np.ndarray):
            vector = bag if vector is None else vector + bag
        elif isinstance(bag, dict):
            for key, weight in bag.items():
                total[key] = total.get(key, 0) + weight
        else:
            for key in bag:
                total[key] = total.get(key, 0) + 1
    return total if vector is None else vector


def _products(ours: Sequence[Any], theirs: Sequence[Any]) -> np.ndarray:
    """The dot product of each of ``ours`` with each of ``theirs``."""
    if (vector := next((v for v in (*ours, *theirs) if isinstance(v, np.ndarray)), None)) is not None:
        a, b = (np.array([v if len(v) else 0 * vector for v in side], np.float32) for side in (ours, theirs))
        return a @ b.T
    columns: dict[Hashable, int] = {}
    entries = (
        [_entries(ours, columns)] * 2 if ours is theirs else [_entries(s, columns) for s in (ours, theirs)]
    )
    counts = [np.bincount(keys, minlength=len(columns)) for _, keys, _ in entries]
    shared = counts[0] > 1 if ours is theirs else counts[0] * counts[1] > 0  # the others add to no product
    place, dense = np.cumsum(shared) - 1, []
    for rows, keys, weights in entries:
        dense.append(np.zeros((len(ours), int(shared.sum())), np.float32))
        dense[-1][rows[shared[keys]], place[keys[shared[keys]]]] = weights[shared[keys]]
    table = dense[0] @ dense[1].T
    if ours is theirs:
        np.fill_diagonal(table, np.bincount(entries[0][0], entries[0][2] ** 2, len(ours)))
    return table


def _entries(
    bags: Sequence[Mapping[Hashable, float]], columns: dict[Hashable, int]
) -> tuple[np.ndarray, ...]:
    keys = [columns.setdefault(key, len(columns)) for bag in bags for key in bag]
    weights = [weight for bag in bags for weight in bag.values()]
    return (
        np.repeat(np.arange(len(bags)), list(map(len, bags))),
        np.array(keys, int),
        np.array(weights, float),
    )
