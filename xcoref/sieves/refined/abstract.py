"""S5: events and abstract entities."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from xcoref.candidates import Candidate
from xcoref.chains import ChainType
from xcoref.clusters import Link, Partition
from xcoref.sieves.cascade import Context, Sieve
from xcoref.sieves.refined.common import analysis_in
from xcoref.sieves.strategies import average_linkage


@dataclass(frozen=True, kw_only=True)
class Abstract(Sieve):
    name: str = "abstract"
    number: str = "S5"
    max_distance: float = 0.35
    head_weight: float = 2.0

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        analysis = analysis_in(context)
        vector = context.embeddings.vector
        points: dict[object, list[Candidate]] = {}
        for mention in chains.mentions:
            traits = analysis.traits(mention)
            if chains.of(mention).type in (ChainType.MISC, ChainType.COUNTRY) and not mention.is_pronoun:
                said = traits.description
                rest = said.modifiers + tuple(n.parts[-1] for n in said.owners) + said.complements[:3]
                points.setdefault((said.lemma, rest), []).append(mention)
        rows = []
        for (head, rest), mentions in points.items():
            rows.append(self.head_weight * vector(head) + sum(map(vector, rest)) / max(len(rest), 1) ** 0.5)
            for other in mentions[1:]:
                yield Link(mentions[0], other, "same-words", 0.8, "the same words")
        firsts = [mentions[0] for mentions in points.values()]
        if rows:
            for join in average_linkage(np.array(rows), self.max_distance):
                yield Link(firsts[join.left], firsts[join.right], "similar-label", join.similarity)
