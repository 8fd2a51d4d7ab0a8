"""The S4 of the paper's intermediate model."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Link, Partition
from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.paper.sieves.common import ChainVectors, cluster_chains, compared, plain


@dataclass(frozen=True, kw_only=True)
class PlainGroups(Sieve):
    """Average linkage over whole chains, each the mean of its mentions' unweighted vectors."""

    max_distance: float

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        clusters = compared(chains, self.matrix)
        table = ChainVectors(
            clusters,
            context.embeddings,
            lambda phrase: plain(w.folded for w in phrase.words),
            by_mention=True,
        )
        yield from cluster_chains(clusters, table, self.matrix, self.max_distance, "similar-group")
