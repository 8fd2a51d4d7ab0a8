"""Part of S4: a party with its people, and an organisation with its unnamed staff."""

from __future__ import annotations

from collections.abc import Iterator

from xcoref.analysis import words
from xcoref.analysis.referents import Referent
from xcoref.cascade.partition import Link, Partition
from xcoref.methods.default.refined.common import Anchors
from xcoref.methods.default.refined.phrases import Cast
from xcoref.records.chains import ChainType
from xcoref.resources.matrices import TypeMatrix

_PARTY_NOUNS = frozenset({"party", "committee", "convention", "caucus"})


def join_members(chains: Partition, cast: Cast, matrix: TypeMatrix) -> Iterator[Link]:
    """ "Socialists" and "Socialist leaders" join "the Socialist Party"."""
    analysis = cast.analysis
    bodies = [r for r in analysis.referents if r.category in ("org", "people") and not r.relation]
    stems = {_stem(r.uses[0].parts[0]) for r in bodies if r.category == "people"}
    pages = {analysis.traits(m).referent: chains.of(m).page for m in chains.mentions if chains.of(m).page}
    keys = {body: _key(body, pages.get(body, ""), stems) for body in bodies}
    anchors = Anchors(chains, matrix)
    for mention in chains.mentions:
        traits = analysis.traits(mention)
        if traits.referent in keys and (traits.plural or traits.category == "org"):
            yield from anchors.join(keys[traits.referent], mention, "party", 0.8, "a party and its people")
    for phrase in cast.phrases({ChainType.PERSON_NNS, ChainType.GROUP}):
        said = phrase.said
        if words.GOVERNMENTS.intersection(said.modifiers) or phrase.is_another:
            continue
        owners = [owner for owner in phrase.owners() if isinstance(owner, Referent)]
        if len(owners) == 1 and owners[0] in keys and said.lemma in words.STAFF:
            yield from anchors.join(
                keys[owners[0]], phrase.mention, "staff", 0.7, f"they act for {owners[0].label}"
            )
        elif len(owners) == 1 and owners[0].category == "person" and said.lemma in words.ENTOURAGE:
            yield from anchors.join(
                owners[0], phrase.mention, "entourage", 0.6, f"the people around {owners[0].label}"
            )


def _key(body: Referent, page: str, stems: set[str]) -> object:
    for parts in dict.fromkeys([*(name.parts for name in body.uses), tuple(page.lower().split())]):
        if body.category == "people" or _PARTY_NOUNS.intersection(parts):
            for stem in map(_stem, parts):
                if stem in stems:
                    return stem
    return body


def _stem(word: str) -> str:
    return word.removesuffix("s").removesuffix("ic")
