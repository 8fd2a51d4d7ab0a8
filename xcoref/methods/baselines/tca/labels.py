"""T3: the chains' typical adjective-head pairs are close in meaning."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from xcoref.methods.baselines.tca.items import Item, ItemTable
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Cluster, Link, Partition
from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.cascade.strategies import absorb
from xcoref.methods.paper.phrases import wordings
from xcoref.methods.paper.sieves.common import compared, index, unit_vectors
from xcoref.resources.protocols import Embeddings

_DAMPING, _ITERATIONS = 0.7, 100


@dataclass(frozen=True, kw_only=True)
class Labels(Sieve):
    """A pair of labels scores 1 at the cell and 2 well above it: "illegal aliens", "illegal immigrants"."""

    strong_margin: float
    min_score: float
    min_comparisons_across_types: int

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        frequency: Counter[str] = Counter()
        for cluster in chains:
            for phrase, wording in wordings(cluster).items():
                frequency.update({word.folded: wording.uses for word in phrase.adjectives})
        labels = {c: _labels(c, frequency, context.embeddings) for c in compared(chains, self.matrix)}
        table = ItemTable(labels, self.matrix)
        cosines = table.cosines(context.embeddings)

        def matches(cluster: Cluster, free: Callable[[Cluster], bool]) -> Iterator[Link]:
            for found in table.compare(cluster, free, cosines):
                score = sum((found.values >= found.cell + m).mean() for m in (0, self.strong_margin))
                enough = (
                    cluster.type == found.other.type or found.values.size >= self.min_comparisons_across_types
                )
                if enough and score >= self.min_score:
                    yield found.link("similar-labels", "the labels “{}” and “{}” are close in meaning")

        yield from absorb(chains, table.clusters, matches, follow="all")


def _labels(cluster: Cluster, frequency: Counter[str], embeddings: Embeddings) -> list[Item]:
    """From each cluster of a chain's adjective-head pairs, the one with the most frequent adjective."""
    pairs: dict[tuple[str, ...], Item] = {}
    for phrase, wording in wordings(cluster).items():
        for adjective in phrase.adjectives:
            words = adjective.folded, phrase.head.folded
            pairs.setdefault(words, Item(words, wording.first))
    items = list(pairs.values())
    if len(items) < 2:
        return items
    from sklearn.cluster import AffinityPropagation

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # without convergence, all pairs get one label, which serves
        model = AffinityPropagation(damping=_DAMPING, max_iter=_ITERATIONS, random_state=0)
        label = dict(zip(pairs, model.fit_predict(unit_vectors(embeddings, pairs)).tolist(), strict=True))
    alike = index(items, lambda item: [label[item.words]])
    return [max(members, key=lambda item: frequency[item.words[0]]) for members in alike.values()]
