"""S4 under strict identity."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from xcoref.clusters import Link, Partition
from xcoref.sieves.cascade import Context, Sieve
from xcoref.sieves.refined.common import Anchors, analysis_in


@dataclass(frozen=True, kw_only=True)
class Groups(Sieve):
    name: str = "groups"
    number: str = "S4"

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        analysis, anchors = analysis_in(context), Anchors(chains, self.matrix)
        for mention in chains.mentions:
            traits = analysis.traits(mention)
            if not traits.name and not mention.is_pronoun and traits.category not in ("event", "thing"):
                yield from anchors.join(traits.lemma, mention, "same-head", 0.6, "the same head word")
