"""T1 and T2: the heads of two chains are equal, or close in meaning."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from xcoref.core.records.candidates import Candidate
from xcoref.methods.baselines.tca.items import Item, ItemTable
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Cluster, Link, Partition
from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.cascade.strategies import absorb
from xcoref.methods.paper.phrases import wordings, words_of
from xcoref.methods.paper.sieves.common import compared, index, unit_vectors


@dataclass(frozen=True, kw_only=True)
class RepresentativeHeads(Sieve):
    """T1: the heads of the chains' first representative mentions are the same word."""

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        first = {cluster: _representative(cluster) for cluster in compared(chains, self.matrix)}
        by_head = index(first, lambda cluster: [first[cluster].head.text])

        def matches(cluster: Cluster, free: Callable[[Cluster], bool]) -> Iterator[Link]:
            head = first[cluster].head.text
            for other in filter(free, by_head[head]):
                if self.matrix.allows(cluster.type, other.type):
                    yield Link(first[cluster], first[other], "same-head", 1.0, f"both are headed by “{head}”")

        yield from absorb(chains, list(first), matches)


@dataclass(frozen=True, kw_only=True)
class HeadSets(Sieve):
    """T2, and the intermediate model's S5: the means of the distinct heads reach the cell."""

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        heads = {c: words_of(c, lambda phrase: [phrase.head]) for c in compared(chains, self.matrix)}
        items = {c: [Item(tuple(own), c.mentions[0])] for c, own in heads.items()}
        table = ItemTable(items, self.matrix)
        cosines = table.cosines(context.embeddings)

        def matches(cluster: Cluster, free: Callable[[Cluster], bool]) -> Iterator[Link]:
            words = list(heads[cluster])
            vectors = unit_vectors(context.embeddings, zip(words))
            for found in table.compare(cluster, free, cosines):
                theirs = list(heads[found.other])
                pairs = vectors @ unit_vectors(context.embeddings, zip(theirs)).T
                i, j = divmod(int(pairs.argmax()), len(theirs))
                ends = heads[cluster][words[i]].first, heads[found.other][theirs[j]].first
                reason = f"the heads “{words[i]}” and “{theirs[j]}” are close in meaning"
                yield Link(*ends, "similar-heads", min(float(found.values[0, 0]), 1.0), reason)

        yield from absorb(chains, table.clusters, matches)


def _representative(cluster: Cluster) -> Candidate:
    """Backbones mark no representative mention: take the first that is headed by a name."""
    phrases = wordings(cluster)
    return phrases[min(phrases, key=lambda p: (p.head.tag is None, phrases[p].first.id))].first
