"""Average linkage over the learned scores: the likeliest pair of chains merges, until none is likely."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import numpy as np

from xcoref.core.records.chains import Suggestion
from xcoref.core.records.evidence import PairScores, Reading
from xcoref.methods.cascade.partition import Cluster, Link, Partition

LEARNED = "learned"  # the rule of a merge whose score is a probability
_SUGGESTED, _SEVERAL, _WORTH_A_LOOK = 8, 3, 0.1


class Linkage:
    """The mean probability between any two chains, over the pairs of their phrases that were scored.

    A tie stands for all such pairs between two chains. There are tens of thousands, so they are numbers
    that index flat lists, and chains go by the id that they had at the start.
    """

    def __init__(self, chains: Partition, reading: Reading) -> None:
        self._chains = chains
        self._clusters = [chains.of(mention) for mention in chains.mentions]
        self._number = {cluster: cluster.id for cluster in chains}
        ids = [cluster.id for cluster in self._clusters]
        nouns = [mention.id for mention in chains.mentions if not mention.is_pronoun]
        self.sizes: Counter[Cluster] = Counter(self._clusters[n] for n in nouns)  # pronouns apart
        self._blocks: list[dict[int, int]] = [{} for _ in ids]  # how many of its phrases each block holds
        for n, held in zip(nouns, reading.blocks[nouns].tolist(), strict=True):
            _add(self._blocks[ids[n]], dict.fromkeys(held, 1))
        ends, totals, best = _ties(np.array(ids, np.int64), reading.pairs)
        self._totals: list[float] = totals.tolist()  # the sum of a tie's probabilities
        self._best = list(zip(*(column.tolist() for column in best), strict=True))  # with its two mentions
        self._ties = _by_chain(ends, len(ids))

    def mean(self, a: Cluster, b: Cluster) -> float:
        return self._mean(self._number[a], self._number[b])

    def partners(self, chain: Cluster, lowest: float) -> Iterator[tuple[Cluster, float, int, int]]:
        """The chains whose mean with ``chain`` is at least ``lowest``, with the likeliest two mentions."""
        own = self._number[chain]
        for other, mean in self._reaching(own, self._ties[own], lowest):
            _, left, right = self._best[self._ties[own][other]]
            yield self._clusters[other], mean, left, right

    def links(self, lowest: float, admits: Callable[[Cluster, Cluster], bool]) -> Iterator[Link]:
        """Two chains merge if their mean is at least ``lowest``, and the caller ``admits`` them."""
        chains, mentions = self._chains, self._chains.mentions
        heap = sorted(
            (-mean, n, other)
            for n in self._number.values()
            for other, mean in self._reaching(n, [other for other in self._ties[n] if other > n], lowest)
        )
        while heap:
            was, first, second = heapq.heappop(heap)
            a, b = chains.of(mentions[first]), chains.of(mentions[second])
            if a is b or (mean := self.mean(a, b)) < lowest:
                continue
            if len(a.mentions) < len(b.mentions):
                a, b = b, a
            if mean < -was:  # one of the two has grown since, so the pair waits for its new turn
                heapq.heappush(heap, (-mean, a.id, b.id))
            elif admits(a, b) and chains.may_merge(a, b):
                yield self._link(a, b, mean)
                for other, mean in self._reaching(self._number[a], self._join(a, b), lowest):
                    heapq.heappush(heap, (-mean, a.id, self._clusters[other].id))

    def _mean(self, a: int, b: int) -> float:
        few, many, pairs = self._blocks[a], self._blocks[b], 0
        if len(few) > len(many):
            few, many = many, few
        for block in few:
            if block in many:
                pairs += few[block] * many[block]
        return self._totals[self._ties[a][b]] / pairs

    def _reaching(self, chain: int, others: Iterable[int], lowest: float) -> list[tuple[int, float]]:
        ties, totals = self._ties[chain], self._totals  # most ties are too weak even for a single pair
        return [(n, m) for n in others if totals[ties[n]] >= lowest and (m := self._mean(chain, n)) >= lowest]

    def _link(self, a: Cluster, b: Cluster, mean: float) -> Link:
        _, *ends = self._best[self._ties[self._number[a]][self._number[b]]]
        left, right = (self._chains.mentions[n] for n in ends)
        if self._chains.of(left) is b:
            left, right = right, left
        return Link(left, right, LEARNED, mean, "in their sentences the two read as one concept")

    def _join(self, kept: Cluster, taken: Cluster) -> Iterable[int]:
        """Add one chain to another, and return those whose mean with it may have risen."""
        self.sizes[kept] += self.sizes.pop(taken)
        a, b = self._number[kept], self._number.pop(taken)
        ties, totals, best = self._ties, self._totals, self._best
        _add(self._blocks[a], self._blocks[b])
        ours, theirs = ties[a], ties[b]
        del ours[b], theirs[a]
        for other, tie in theirs.items():
            del ties[other][b]
            if (known := ours.get(other)) is None:
                ours[other] = ties[other][a] = tie
            else:
                totals[known] += totals[tie]
                if best[tie] > best[known]:
                    best[known] = best[tie]
        return theirs


def _add(counts: dict[int, int], more: dict[int, int]) -> None:
    for key, count in more.items():
        counts[key] = counts.get(key, 0) + count


def _ties(chain: np.ndarray, pairs: PairScores) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
    """For each tie its two chains, its total, and its likeliest pair's probability and mentions."""
    left, right = chain[pairs.left], chain[pairs.right]
    apart = np.flatnonzero(left != right)
    apart = apart[np.argsort(-pairs.concept[apart], kind="stable")]
    keys = (np.minimum(left, right) * len(chain) + np.maximum(left, right))[apart]
    keys, first, group = np.unique(keys, True, True)
    best = [column[apart[first]] for column in (pairs.concept, pairs.left, pairs.right)]
    return np.array(np.divmod(keys, len(chain))), np.bincount(group, pairs.concept[apart]), best


def _by_chain(ends: np.ndarray, count: int) -> list[dict[int, int]]:
    """For each chain, its tie with each other chain."""
    order = ends.ravel().argsort()
    entries = zip(ends[::-1].ravel()[order].tolist(), (order % ends.shape[1]).tolist(), strict=True)
    return [dict(islice(entries, size)) for size in np.bincount(ends.ravel(), minlength=count).tolist()]


def suggestions(chains: Partition, reading: Reading) -> list[Suggestion]:
    """The chains that nearly merged, likeliest first: a few for each chain of several phrases."""
    linkage, found = Linkage(chains, reading), set()
    for a in (chain for chain, size in linkage.sizes.items() if size >= _SEVERAL):
        near = [one[1:] for one in linkage.partners(a, _WORTH_A_LOOK) if chains.may_merge(a, one[0])]
        for mean, left, right in heapq.nlargest(_SUGGESTED, near):
            found.add(Suggestion(left, right, round(mean, 3)))
    return sorted(found, key=lambda one: (-one.probability, one.left, one.right))
