"""Scores to links: antecedents within a context, then merges across contexts."""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from torch import Tensor

from xcoref.neural.wording import Wording


class Link(NamedTuple):
    """Two mentions or two clusters, by number, with the model's probability."""

    left: int
    right: int
    probability: float


def ranked_links(scores: Tensor, candidates: Tensor, start: int) -> list[list[Link]]:
    """For the rows from ``start`` on, the few best links that have a positive score, the best first."""
    scores, order = scores.sort(dim=1, descending=True, stable=True)
    rows = zip(candidates.gather(1, order[:, :4]).tolist(), scores[:, :4].sigmoid().tolist(), strict=True)
    return [
        [Link(j, i, p) for j, p in zip(*row, strict=True) if p > 0.5] for i, row in enumerate(rows, start)
    ]


def face_of(members: Sequence[int], wordings: Sequence[Wording]) -> int:
    """The mention that stands for a cluster: its first name, else description, else pronoun."""
    return max(members, key=lambda i: (bool(wordings[i].name), not wordings[i].is_pronoun))


def choose_antecedents(options: Sequence[Sequence[Link]], wordings: Sequence[Wording]) -> list[Link]:
    """Give each mention the first of its ``options``, unless that would plainly fuse two people.

    It would if a pronoun joined two different names, or if one chain held both "he" and "she".
    """
    links = []
    root = list(range(len(options)))
    known = [set(wording.name) for wording in wordings]
    genders = [wording.genders for wording in wordings]
    for i, choices in enumerate(options):
        own = wordings[i].name
        for link in choices:
            chain = root[link.left]
            other_name = own and known[chain] and own.isdisjoint(known[chain])
            if not (other_name and wordings[link.left].is_pronoun or len(genders[chain] | genders[i]) > 1):
                links.append(link)
                root[i] = chain
                known[chain] |= known[i]
                genders[chain] |= genders[i]
                break
    return links


def components(count: int, links: Iterable[Link]) -> list[list[int]]:
    """The connected sets of ``range(count)``, each in order, ordered by their first members."""
    parent = list(range(count))

    def find(i: int) -> int:
        while parent[i] != i:
            parent[i] = parent[parent[i]]
            i = parent[i]
        return i

    for link in links:
        parent[find(link.left)] = find(link.right)
    found: dict[int, list[int]] = {}
    for i in range(count):
        found.setdefault(find(i), []).append(i)
    return list(found.values())


def merge_clusters(
    pairs: Iterable[Link],
    context: Sequence[int],
    document: Sequence[int],
    wordings: Sequence[Wording],
    threshold: float,
) -> list[Link]:
    """Merge groups of clusters, the likeliest first, while their scored pairs average above ``threshold``.

    Two clusters of one context never share a group, nor do a "he" and a "she". A cluster of pronouns alone
    stays in its document, and is placed last, so that it cannot bridge two groups.
    """
    groups = _Groups(context, wordings)
    first, last = [], []
    for pair in pairs:
        if not (wordings[pair.left].is_pronoun or wordings[pair.right].is_pronoun):
            first.append(pair)
        elif document[pair.left] == document[pair.right]:
            last.append(pair)
    return groups.merge(first, threshold, named=True) + groups.merge(last, threshold, named=False)


class _Edge(NamedTuple):
    total: float
    pairs: int
    best: tuple[float, int, int]

    def plus(self, other: _Edge | None) -> _Edge:
        if other is None:
            return self
        return _Edge(self.total + other.total, self.pairs + other.pairs, max(self.best, other.best))


class _Groups:
    """Average linkage over a sparse graph."""

    def __init__(self, context: Sequence[int], wordings: Sequence[Wording]) -> None:
        self._group = list(range(len(context)))
        self._members = [[i] for i in self._group]
        self._contexts = [{one} for one in context]
        self._named = [not wording.is_pronoun for wording in wordings]
        self._genders = [wording.genders for wording in wordings]

    def merge(self, pairs: Iterable[Link], threshold: float, *, named: bool) -> list[Link]:
        """Merge along ``pairs``. Two groups that both hold more than pronouns merge only if ``named``."""
        edges: list[dict[int, _Edge]] = [{} for _ in self._group]
        for left, right, probability in pairs:
            a, b = self._group[left], self._group[right]
            if a != b:
                edges[a][b] = edges[b][a] = _Edge(probability, 1, (probability, left, right)).plus(
                    edges[a].get(b)
                )
        heap = [(-e.total / e.pairs, a, b) for a, row in enumerate(edges) for b, e in row.items() if a < b]
        heap = [entry for entry in heap if -entry[0] > threshold]
        heapq.heapify(heap)
        links = []
        while heap:
            priority, a, b = heapq.heappop(heap)
            edge = edges[a].get(b)
            if edge is None or edge.total / edge.pairs != -priority:  # out of date
                continue
            if not self._may_merge(a, b, named):
                continue
            links.append(Link(*edge.best[1:], -priority))
            a, b = (a, b) if len(edges[a]) >= len(edges[b]) else (b, a)
            self._absorb(a, b)
            for c, moved in edges[b].items():
                del edges[c][b]
                if c != a:
                    edge = edges[a][c] = edges[c][a] = moved.plus(edges[a].get(c))
                    if edge.total / edge.pairs > threshold:
                        heapq.heappush(heap, (-edge.total / edge.pairs, min(a, c), max(a, c)))
            edges[b] = {}
        return links

    def _may_merge(self, a: int, b: int, named: bool) -> bool:
        bridge = not named and self._named[a] and self._named[b]
        return not (
            bridge or self._contexts[a] & self._contexts[b] or len(self._genders[a] | self._genders[b]) > 1
        )

    def _absorb(self, a: int, b: int) -> None:
        for member in self._members[b]:
            self._group[member] = a
        self._members[a] += self._members[b]
        self._contexts[a] |= self._contexts[b]
        self._named[a] |= self._named[b]
        self._genders[a] |= self._genders[b]
