"""T4: one chain's heads and adjectives are the other's compounds."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from xcoref.methods.baselines.tca.frequent import wordsets
from xcoref.methods.baselines.tca.items import ROUNDING, Comparison, Item
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Cluster, Link, Partition
from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.cascade.strategies import absorb
from xcoref.methods.paper.phrases import wordings, words_of
from xcoref.methods.paper.sieves.common import compared, index, unit_vectors
from xcoref.resources.protocols import Embeddings


class _Words:
    def __init__(self, cluster: Cluster) -> None:
        self.cluster = cluster
        self.plain = words_of(cluster, lambda phrase: (phrase.head, *phrase.adjectives))
        self.compounds = words_of(cluster, lambda phrase: phrase.compounds)
        self.frequent = {word for item in wordsets(cluster) for word in item.words}
        self.pairs: dict[Item, set[str]] = {}  # each compound with its head, and the names among the two
        seen = set()
        for phrase, wording in wordings(cluster).items():
            for compound in phrase.compounds:
                words = compound.folded, phrase.head.folded
                if words not in seen and (names := {w.text for w in (compound, phrase.head) if w.tag}):
                    seen.add(words)
                    self.pairs[Item(words, wording.first)] = names
        self.keys = {*self.plain, *self.compounds}


@dataclass(frozen=True, kw_only=True)
class Compounds(Sieve):
    """Joins chains by words used as compounds, or by a name: "Navy pilots" and "Navy crews"."""

    min_shared_words: int
    min_share: float

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        words = {cluster: _Words(cluster) for cluster in compared(chains, self.matrix)}
        by_word = index(words, lambda cluster: words[cluster].keys)

        def matches(cluster: Cluster, free: Callable[[Cluster], bool]) -> Iterator[Link]:
            a = words[cluster]
            others = {other for word in a.keys for other in by_word[word]}
            for other in sorted(filter(free, others), key=lambda other: (-len(other), other.id)):
                if cell := self.matrix.cell(cluster.type, other.type):
                    b = words[other]
                    if link := self._by_words(a, b) or self._by_pairs(a, b, cell, context.embeddings):
                        yield link

        yield from absorb(chains, list(words), matches)

    def _by_words(self, a: _Words, b: _Words) -> Link | None:
        for left, right in ((a.plain, b.compounds), (a.compounds, b.plain)):
            shared = [word for word in right if word in left]
            if len(shared) < self.min_shared_words:
                shared = [word for word in shared if word.lower() in a.frequent]
            if shared:
                word = shared[0]
                return Link(left[word].first, right[word].first, "shared-compound", 1.0, f"both use “{word}”")
        return None

    def _by_pairs(self, a: _Words, b: _Words, cell: float, embeddings: Embeddings) -> Link | None:
        share = np.array([[bool(x & y) for y in b.pairs.values()] for x in a.pairs.values()])
        if not share.any():
            return None
        left, right = (unit_vectors(embeddings, (item.words for item in side.pairs)) for side in (a, b))
        found = Comparison(b.cluster, list(a.pairs), list(b.pairs), left @ right.T, cell)
        if (found.values[share] >= cell - ROUNDING).mean() < self.min_share:
            return None
        return found.link("similar-compounds", "“{}” and “{}” share a name and are close in meaning", share)
