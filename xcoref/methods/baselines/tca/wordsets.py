"""T5: the chains' frequent sets of words are close in meaning."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from xcoref.methods.baselines.tca.frequent import wordsets
from xcoref.methods.baselines.tca.items import ItemTable
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Cluster, Link, Partition
from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.cascade.strategies import absorb
from xcoref.methods.paper.sieves.common import compared


@dataclass(frozen=True, kw_only=True)
class Wordsets(Sieve):
    """Chains merge when enough pairs of their wordsets reach the cell."""

    min_share: float

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        table = ItemTable(
            {cluster: wordsets(cluster) for cluster in compared(chains, self.matrix)}, self.matrix
        )
        cosines = table.cosines(context.embeddings)

        def matches(cluster: Cluster, free: Callable[[Cluster], bool]) -> Iterator[Link]:
            for found in table.compare(cluster, free, cosines):
                if (found.values >= found.cell).mean() >= self.min_share:
                    yield found.link(
                        "similar-wordsets", "the frequent words “{}” and “{}” are close in meaning"
                    )

        yield from absorb(chains, table.clusters, matches, follow="one")
