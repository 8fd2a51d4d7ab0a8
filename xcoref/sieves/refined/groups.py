"""S4: groups of persons, with their members and labels, and countries with their agents."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from xcoref.candidates import Candidate
from xcoref.chains import ChainType
from xcoref.clusters import Link, Partition
from xcoref.preprocessing.analysis import words
from xcoref.preprocessing.analysis.referents import Referent
from xcoref.preprocessing.analysis.topic import Analysis
from xcoref.sieves.cascade import Context, Sieve
from xcoref.sieves.refined.common import Anchors, analysis_in
from xcoref.sieves.refined.countries import join_countries
from xcoref.sieves.strategies import average_linkage

_PARTY_NOUNS = {"party", "committee", "convention", "caucus"}


@dataclass(frozen=True, kw_only=True)
class Groups(Sieve):
    name: str = "groups"
    number: str = "S4"
    countries: bool = True
    home_country: bool = True
    members: bool = True
    max_distance: float = 0.4
    head_weight: float = 2.0

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        analysis = analysis_in(context)
        if self.members:
            yield from self._members(chains, analysis)
        if self.countries:
            yield from join_countries(chains, analysis, self.matrix, self.home_country)
        yield from self._labels(chains, analysis, context)

    def _members(self, chains: Partition, analysis: Analysis) -> Iterator[Link]:
        anchors = Anchors(chains, self.matrix)
        stems = {_stem(r.uses[0].parts[0]) for r in analysis.referents if r.category == "people" and not r.relation}

        def key(referent: Referent) -> object:
            for name in referent.uses:
                own = referent.category == "people" or _PARTY_NOUNS & set(name.parts)
                if own and (found := [s for p in name.parts if (s := _stem(p)) in stems]):
                    return found[0]
            return referent

        keys = {r: key(r) for r in analysis.referents if r.category in ("org", "people") and not r.relation}
        for mention in chains.mentions:
            traits = analysis.traits(mention)
            if traits.referent in keys and (traits.plural or traits.category == "org"):
                yield from anchors.join(keys[traits.referent], mention, "party", 0.8, "a party and its people")
        for mention in chains.mentions:
            traits = analysis.traits(mention)
            if not traits.referent and traits.lemma in words.STAFF and chains.of(mention).type != ChainType.PERSON_NE:
                owners = [r for r in analysis.referents_in(traits.description.owners) if r in keys]
                if owners:
                    reason = f"they act for {owners[0].label}"
                    yield from anchors.join(keys[owners[0]], mention, "members", 0.7, reason)

    def _labels(self, chains: Partition, analysis: Analysis, context: Context) -> Iterator[Link]:
        vector = context.embeddings.vector
        points: dict[object, list[Candidate]] = {}
        for mention in chains.mentions:
            traits = analysis.traits(mention)
            if chains.of(mention).type in (ChainType.PERSON_NNS, ChainType.GROUP, ChainType.PERSON_NN) and not mention.is_pronoun:
                said = traits.description
                head = said.lemma
                rest = said.modifiers + tuple(n.parts[-1] for n in said.owners)
                if head in words.ANYONE or head in words.PARTITIVES:
                    rest += said.complements
                points.setdefault((head, rest), []).append(mention)
        rows = []
        for (head, rest), mentions in points.items():
            weight = 0.5 if head in words.ANYONE or head in words.PARTITIVES else self.head_weight
            rows.append(weight * vector(head) + sum(map(vector, rest)) / max(len(rest), 1) ** 0.5)
            for other in mentions[1:]:
                yield Link(mentions[0], other, "same-words", 0.8, "the same words")
        firsts = [mentions[0] for mentions in points.values()]
        if rows:
            for join in average_linkage(np.array(rows), self.max_distance):
                yield Link(firsts[join.left], firsts[join.right], "similar-label", join.similarity)


def _stem(word: str) -> str:
    return word.removesuffix("s").removesuffix("ic")
