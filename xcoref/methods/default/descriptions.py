"""S3: descriptions join the names that the articles give them to."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Decision, Link, Partition
from xcoref.methods.cascade.sieve import Levels, Sieve
from xcoref.methods.default.anchors import Anchors
from xcoref.methods.default.applied import applied_links
from xcoref.methods.default.description_scorer import DescriptionScorer
from xcoref.methods.default.weights import probability, weights


@dataclass(frozen=True, kw_only=True)
class Descriptions(Sieve):
    """ "CIA director Ana Ortiz" in one article resolves "the CIA chief" in all of them."""

    name: str = "descriptions"
    number: str = "S3"
    titles: bool = True
    labels: bool = True
    short_names: bool = True  # descriptions of bodies and places, which only the learned evidence joins
    min_evidence: float = 1.0

    levels: ClassVar[Levels] = ("referent",)

    def __call__(self, chains: Partition, context: Context) -> Iterator[Decision]:
        yield from self.stated(chains, context)
        if self.titles:
            yield from self._anaphors(chains, context)

    def stated(self, chains: Partition, context: Context) -> Iterator[Decision]:
        """The titles and labels that a sentence gives in so many words."""
        analysis, anchors = context.analysis, self._names(chains, context)
        for mention in chains.mentions:
            if titled := analysis.traits(mention).titled:
                entity = analysis.entity_of[titled]
                yield from anchors.join(entity, mention, "title", 0.9, f"it describes {entity.label}")
        if self.labels:
            yield from applied_links(analysis, chains, self.matrix)

    def _names(self, chains: Partition, context: Context) -> Anchors:
        anchors = Anchors(chains, self.matrix)
        for mention in chains.mentions:
            if entity := context.analysis.traits(mention).entity:
                anchors.seed(entity, mention)
        return anchors

    def _anaphors(self, chains: Partition, context: Context) -> Iterator[Link]:
        """Each description takes the entity with the most evidence, if that is enough."""
        anchors, table = self._names(chains, context), weights()["description"]
        threshold = table["threshold"] + self.min_evidence - 1
        threshold -= context.given_mentions * weights()["given"]["description"]
        for mention, options in DescriptionScorer(chains, context):
            entity, fit = max(options, key=lambda option: sum(table[k] * v for k, v in option[1].items()))
            margin = sum(table[name] * value for name, value in fit.items()) - threshold
            if margin >= 0:
                reason = f"the description suits {entity.label}, and nothing nearby suits it better"
                yield from anchors.join(entity, mention, "fitting-title", probability(margin), reason)
