"""Part of S4: a party with its people, and an organisation with its unnamed staff."""

from __future__ import annotations

from collections.abc import Iterator

from xcoref.chains import ChainType
from xcoref.clusters import Link, Partition
from xcoref.preprocessing.analysis import words
from xcoref.preprocessing.analysis.referents import Referent
from xcoref.preprocessing.analysis.topic import Analysis
from xcoref.resources.matrices import TypeMatrix
from xcoref.sieves.refined.common import Anchors

_PARTY_NOUNS = frozenset({"party", "committee", "convention", "caucus"})


def join_members(chains: Partition, analysis: Analysis, matrix: TypeMatrix) -> Iterator[Link]:
    """ "Socialists" and "Socialist leaders" join "the Socialist Party"."""
    bodies = [r for r in analysis.referents if r.category in ("org", "people") and not r.relation]
    stems = {_stem(r.uses[0].parts[0]) for r in bodies if r.category == "people"}
    keys = {body: _key(body, stems) for body in bodies}
    anchors = Anchors(chains, matrix)
    for mention in chains.mentions:
        traits = analysis.traits(mention)
        if traits.referent in keys and (traits.plural or traits.category == "org"):
            yield from anchors.join(keys[traits.referent], mention, "party", 0.8, "a party and its people")
    for mention in chains.mentions:
        traits = analysis.traits(mention)
        if traits.lemma in words.STAFF and traits.plural and chains.of(mention).type == ChainType.PERSON_NNS:
            for owner in [r for r in analysis.referents_in(traits.description.owners) if r in keys][:1]:
                yield from anchors.join(keys[owner], mention, "staff", 0.7, f"they act for {owner.label}")


def _key(body: Referent, stems: set[str]) -> object:
    for name in body.uses:
        if body.category == "people" or _PARTY_NOUNS.intersection(name.parts):
            for stem in map(_stem, name.parts):
                if stem in stems:
                    return stem
    return body


def _stem(word: str) -> str:
    return word.removesuffix("s").removesuffix("ic")
