"""Average linkage over the learned scores: the likeliest pair of chains merges, until none is likely."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from xcoref.core.records.chains import Suggestion
from xcoref.core.records.evidence import Reading
from xcoref.methods.cascade.partition import Cluster, Link, Partition

LEARNED = "learned"  # the rule of a merge whose score is a probability
_SUGGESTED, _SEVERAL, _WORTH_A_LOOK = 8, 3, 0.1


class Tie(NamedTuple):
    """All scored pairs of phrases between two chains."""

    total: float  # the sum of their probabilities
    best: tuple[float, int, int]  # the likeliest, with its two mentions


class Linkage:
    """The mean probability between any two chains, over the pairs of their phrases that were scored."""

    def __init__(self, chains: Partition, reading: Reading) -> None:
        self._chains = chains
        self.sizes: Counter[Cluster] = Counter()  # pronouns apart
        self._blocks: dict[Cluster, Counter[int]] = {cluster: Counter() for cluster in chains}
        for mention, held in zip(chains.mentions, reading.blocks.tolist(), strict=True):
            if not mention.is_pronoun:
                self.sizes[chains.of(mention)] += 1
                self._blocks[chains.of(mention)].update(held)
        self.ties: dict[Cluster, dict[Cluster, Tie]] = {cluster: {} for cluster in self._blocks}
        for a, b, tie in _ties(chains, reading):
            self.ties[a][b] = self.ties[b][a] = tie

    def mean(self, a: Cluster, b: Cluster) -> float:
        few, many = sorted((self._blocks[a], self._blocks[b]), key=len)
        return self.ties[a][b].total / sum(count * many[block] for block, count in few.items())

    def links(self, lowest: float, admits: Callable[[Cluster, Cluster], bool]) -> Iterator[Link]:
        """Two chains merge if their mean is at least ``lowest``, and the caller ``admits`` them."""
        chains = self._chains
        heap = [(-self.mean(a, b), a.id, b.id) for a, row in self.ties.items() for b in row if a.id < b.id]
        heap = sorted(entry for entry in heap if -entry[0] >= lowest)
        while heap:
            was, *ids = heapq.heappop(heap)
            a, b = sorted((chains.of(chains.mentions[n]) for n in ids), key=len, reverse=True)
            if a is b or (mean := self.mean(a, b)) < lowest:
                continue
            if mean < -was:  # one of the two has grown since, so the pair waits for its new turn
                heapq.heappush(heap, (-mean, a.id, b.id))
            elif admits(a, b) and chains.may_merge(a, b):
                yield self._link(a, b, mean)
                for other in self._join(a, b):
                    if (mean := self.mean(a, other)) >= lowest:
                        heapq.heappush(heap, (-mean, a.id, other.id))

    def _link(self, a: Cluster, b: Cluster, mean: float) -> Link:
        ends = (self._chains.mentions[n] for n in self.ties[a][b].best[1:])
        left, right = sorted(ends, key=lambda mention: self._chains.of(mention) is b)
        return Link(left, right, LEARNED, mean, "in their sentences the two read as one concept")

    def _join(self, a: Cluster, b: Cluster) -> list[Cluster]:
        """Add ``b`` to ``a``, and return the chains whose mean with ``a`` may have risen."""
        self.sizes[a] += self.sizes.pop(b)
        self._blocks[a].update(self._blocks.pop(b))
        ours, theirs = self.ties[a], self.ties.pop(b)
        del ours[b], theirs[a]
        for other, tie in theirs.items():
            del self.ties[other][b]
            if known := ours.get(other):
                tie = Tie(tie.total + known.total, max(tie.best, known.best))
            ours[other] = self.ties[other][a] = tie
        return list(theirs)


def _ties(chains: Partition, reading: Reading) -> Iterator[tuple[Cluster, Cluster, Tie]]:
    mentions, pairs = chains.mentions, reading.pairs
    chain = np.array([chains.of(mention).id for mention in mentions], np.int64)
    ends = np.sort([chain[pairs.left], chain[pairs.right]], axis=0)
    apart = np.flatnonzero(ends[0] != ends[1])
    apart = apart[np.argsort(-pairs.concept[apart], kind="stable")]
    _, first, group = np.unique((ends[0] * len(chain) + ends[1])[apart], True, True)
    best = (column[apart[first]].tolist() for column in (pairs.concept, pairs.left, pairs.right))
    for total, *pair in zip(np.bincount(group, pairs.concept[apart]).tolist(), *best, strict=True):
        yield chains.of(mentions[pair[1]]), chains.of(mentions[pair[2]]), Tie(total, tuple(pair))


def suggestions(chains: Partition, reading: Reading) -> list[Suggestion]:
    """The chains that nearly merged, likeliest first: a few for each chain of several phrases."""
    linkage, found = Linkage(chains, reading), set()
    for a, row in linkage.ties.items():
        near = [(linkage.mean(a, b), *row[b].best[1:]) for b in row if chains.may_merge(a, b)]
        for mean, left, right in heapq.nlargest(_SUGGESTED * (linkage.sizes[a] >= _SEVERAL), near):
            if mean >= _WORTH_A_LOOK:
                found.add(Suggestion(left, right, round(mean, 3)))
    return sorted(found, key=lambda one: (-one.probability, one.left, one.right))
