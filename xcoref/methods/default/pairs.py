"""Tables over pairs of chains, from which evidence is computed.

Each table holds sums over the chains' phrases, so that of a merged chain follows by addition.
"""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from xcoref.methods.default.phrase import Phrase

# Both name an attribute of Phrase. Features are keys, keys with weights, or a vector; a measure is a number.
Features = str
Measure = str

_FEW = 4  # bags, which Python multiplies faster than it sets up their table
_RARE = 40  # a key in fewer than one bag of so many is multiplied pair by pair, and not as a whole column


class Pairs:
    """Compares the chains in ``rows`` with all chains. A table is built when evidence first asks for it."""

    def __init__(self, chains: Sequence[Sequence[Phrase]]) -> None:
        self.chains = list(map(list, chains))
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
        sums = self._sum(measure)
        return sums[self.rows, None], sums[None, :]

    def share(self, measure: Measure, of: Measure = "is_noun") -> tuple[np.ndarray, np.ndarray]:
        """The mean of a measure over each chain's phrases; by default, over those that are no pronouns."""
        shares = self._sum(measure) / np.maximum(self._sum(of), 1)
        return shares[self.rows, None], shares[None, :]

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
        sizes = np.maximum(self._sum(of), 1)
        return self.matches(features) / (sizes[self.rows, None] * sizes)

    def cosine(self, features: Features, doubt: float = 1e-6, spread: float = 0.0) -> np.ndarray:
        """``doubt`` discounts chains with few phrases, and ``spread`` long ones with scattered features."""
        table, sizes = self._table(features, features), self._sum("one")
        lengths = np.sqrt(np.maximum(table.diagonal(), 0) + doubt + spread * sizes**2)
        return table[self.rows] / (lengths[self.rows, None] * lengths)

    def _sum(self, measure: Measure) -> np.ndarray:
        if measure not in self._sums:
            value = attrgetter(measure)
            sums = [value(one[0]) if len(one) == 1 else sum(map(value, one)) for one in self.chains]
            self._sums[measure] = np.array(sums, np.float32)
        return self._sums[measure]

    def _table(self, features: Features, others: Features) -> np.ndarray:
        if (features, others) not in self._tables:
            ours = self._added(features)
            if others == features:
                table = products(ours, ours)
            else:
                table = products(ours, self._added(others))
                table = table + table.T
            self._tables[features, others] = table
        return self._tables[features, others]

    def _added(self, features: Features) -> list[Any]:
        value = attrgetter(features)
        return [as_bag(value(one[0])) if len(one) == 1 else _total(map(value, one)) for one in self.chains]


def as_bag(features: Any) -> Any:
    """Some features as a vector, or as keys with weights."""
    if type(features) is not tuple:
        return features
    return _total([features]) if len(features) > 1 else {features[0]: 1} if features else {}


def _total(bags: Iterable[Any]) -> Any:
    total: dict[Hashable, float] = {}
    vector = None
    for bag in bags:
        if type(bag) is tuple:
            for key in bag:
                total[key] = total.get(key, 0) + 1
        elif type(bag) is dict:
            both = {key: total[key] + bag[key] for key in total.keys() & bag.keys()}
            total |= bag
            total |= both
        else:
            vector = bag if vector is None else vector + bag
    return total if vector is None else vector


def products(ours: Sequence[Any], theirs: Sequence[Any]) -> np.ndarray:
    """The dot product of each of ``ours`` with each of ``theirs``."""
    sides = [ours] if ours is theirs else [ours, theirs]
    if np.ndarray in map(type, itertools.chain(*sides)):
        nothing = 0 * next(bag for bag in itertools.chain(*sides) if len(bag))
        vectors = [np.array([v if len(v) else nothing for v in side], np.float32) for side in sides]
        return vectors[0] @ vectors[-1].T
    if len(ours) <= _FEW:
        return np.array([[_dot(a, b) for b in theirs] for a in ours], np.float32)
    columns: dict[Hashable, int] = defaultdict(itertools.count().__next__)  # numbers each new key
    entries = [_entries(side, columns) for side in sides]
    counts = [np.bincount(side.keys, minlength=len(columns)) for side in entries]
    met, least = counts[0] * counts[-1], int(ours is theirs)  # a key in one bag adds only to the diagonal
    rare = max((len(ours) // _RARE) ** 2, least)
    dense = [side.dense(met > rare, len(ours)) for side in entries]
    table = dense[0] @ dense[-1].T
    if rare > least:
        _add_pairs(table, entries[0].of((met > least) & (met <= rare)), entries[-1], counts[-1])
    if ours is theirs:
        np.fill_diagonal(table, np.bincount(entries[0].rows, entries[0].weights ** 2, len(ours)))
    return table


def _dot(a: Mapping[Hashable, float], b: Mapping[Hashable, float]) -> float:
    return (
        math.hypot(*a.values()) ** 2
        if a is b
        else math.fsum([a[key] * b[key] for key in a.keys() & b.keys()])
    )


class _Entries(NamedTuple):
    """Bags as a sparse matrix."""

    rows: np.ndarray
    keys: np.ndarray
    weights: np.ndarray

    def of(self, wanted: np.ndarray) -> _Entries:
        kept = wanted[self.keys]
        return _Entries(self.rows[kept], self.keys[kept], self.weights[kept])

    def dense(self, wanted: np.ndarray, height: int) -> np.ndarray:
        rows, keys, weights = self.of(wanted)
        matrix = np.zeros((height, np.count_nonzero(wanted)), np.float32)
        matrix[rows, wanted.cumsum()[keys] - 1] = weights
        return matrix


def _entries(bags: Sequence[dict[Hashable, float]], columns: dict[Hashable, int]) -> _Entries:
    keys = np.fromiter(map(columns.__getitem__, itertools.chain.from_iterable(bags)), int)
    weights = np.fromiter(itertools.chain.from_iterable(map(dict.values, bags)), float, len(keys))
    return _Entries(np.arange(len(bags)).repeat(list(map(len, bags))), keys, weights)


def _add_pairs(table: np.ndarray, ours: _Entries, theirs: _Entries, counts: np.ndarray) -> None:
    """Add the product of every two entries with one key. ``counts`` are those of their keys."""
    partners = counts[ours.keys]
    left = np.arange(len(partners)).repeat(partners)
    places = (counts.cumsum()[ours.keys] - partners.cumsum())[left] + np.arange(len(left))
    right = theirs.keys.argsort()[places]
    cells = ours.rows[left] * len(table) + theirs.rows[right]
    np.add.at(table.reshape(-1), cells, (ours.weights[left] * theirs.weights[right]).astype(np.float32))
