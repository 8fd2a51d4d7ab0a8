"""S5: events and abstract entities."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Link, Partition
from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.paper.phrases import DistinctPhrase
from xcoref.methods.paper.sieves.common import Bag, ChainVectors, cluster_chains, compared


@dataclass(frozen=True, kw_only=True)
class Abstract(Sieve):
    """Average linkage over head-weighted lemma vectors: "the summit meeting" and "meet the leader"."""

    head_weight: float
    max_distance: float

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        clusters = compared(chains, self.matrix)
        table = ChainVectors(clusters, context.embeddings, self._bag)
        yield from cluster_chains(clusters, table, self.matrix, self.max_distance, "similar-meaning")

    def _bag(self, phrase: DistinctPhrase) -> Bag:
        return tuple(
            [
                (
                    word.lemma if word.tag else word.lemma.lower(),
                    self.head_weight if word is phrase.head else 1.0,
                )
                for word in phrase.words
                if not word.determiner
            ]
        )
