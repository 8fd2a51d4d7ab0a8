"""T5: the chains' frequent sets of words are close in meaning."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from xcoref.baselines.tca.frequent import wordsets
from xcoref.baselines.tca.items import ItemTable
from xcoref.clusters import Cluster, Link, Partition
from xcoref.context import Context
from xcoref.sieves.cascade import Sieve
from xcoref.sieves.paper.common import compared
from xcoref.sieves.strategies import absorb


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
