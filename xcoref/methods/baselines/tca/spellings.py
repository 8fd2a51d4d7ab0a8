"""T6: the chains' representative phrases are spelt alike."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from xcoref.methods.baselines.tca.items import Item, ItemTable
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Cluster, Link, Partition
from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.cascade.strategies import absorb
from xcoref.methods.paper.phrases import representatives
from xcoref.methods.paper.sieves.common import compared


@dataclass(frozen=True, kw_only=True)
class Spellings(Sieve):
    """Chains merge when one's phrase is within the cell's edit distance of most of the other's."""

    representatives: int
    min_share: float

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        items = {
            cluster: [
                Item((text,), w.first) for text, w in representatives(cluster, self.representatives).items()
            ]
            for cluster in compared(chains, self.matrix)
        }
        table = ItemTable(items, self.matrix)
        texts = np.array([item.words[0] for item in table.items], dtype=object)

        def similarity(own: slice, others: np.ndarray) -> np.ndarray:
            return cdist(
                texts[own].tolist(), texts[others].tolist(), scorer=Levenshtein.normalized_similarity
            )

        def matches(cluster: Cluster, free: Callable[[Cluster], bool]) -> Iterator[Link]:
            for found in table.compare(cluster, free, similarity, distances=True):
                alike = found.values >= found.cell
                best = max([*alike, *alike.T], key=lambda line: (line.sum(), len(line)))
                if len(best) >= 2 and best.mean() >= self.min_share:
                    yield found.link("similar-spelling", "“{}” and “{}” are spelt alike")

        yield from absorb(chains, table.clusters, matches, follow="one")
