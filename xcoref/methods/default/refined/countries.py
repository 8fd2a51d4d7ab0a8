"""Part of S4: a country with its government, capital and unnamed officials; a body with its staff."""

from __future__ import annotations

from collections.abc import Iterator

from xcoref.analysis import words
from xcoref.analysis.nouns import plain
from xcoref.analysis.referents import Referent
from xcoref.analysis.states import NATIONAL
from xcoref.analysis.topic import Analysis, Traits
from xcoref.cascade.partition import Link, Partition
from xcoref.methods.default.refined.common import Anchors
from xcoref.records.candidates import Candidate
from xcoref.records.chains import ChainType
from xcoref.resources.matrices import TypeMatrix

_NAMED_PARTS = {
    "country": ("same-country", 1.0, "both name {}"),
    "demonym": ("nationals", 0.85, "the people of {} stand for the country"),
    "capital": ("capital", 0.8, "the capital stands for {}"),
    "seat": ("seat", 0.8, "the seat of government stands for {}"),
    "institution": ("institution", 0.7, "an institution of {}"),
}


def join_countries(chains: Partition, analysis: Analysis, matrix: TypeMatrix, home: bool) -> Iterator[Link]:
    """Named people stay out: a minister is no wording for the state."""
    anchors = Anchors(chains, matrix)
    for relation in NATIONAL:
        rule, score, reason = _NAMED_PARTS[relation]
        for mention in chains.mentions:
            traits = analysis.traits(mention)
            referent = traits.referent
            if referent and referent.relation == relation and (traits.plural or relation != "demonym"):
                yield from anchors.join(
                    referent.country, mention, rule, score, reason.format(referent.country)
                )
    for mention in chains.mentions:
        traits = analysis.traits(mention)
        if traits.referent or mention.is_pronoun or chains.of(mention).type == ChainType.PERSON_NE:
            continue
        if country := _stated(chains, analysis, mention, traits):
            yield from anchors.join(country, mention, "acts-for-country", 0.75, f"it acts for {country}")
        elif (
            home and _needs_no_country(traits) and (country := analysis.states.home.get(mention.document, ""))
        ):
            reason = f"no country is given, and the article is set in {country}"
            yield from anchors.join(country, mention, "home-country", 0.55, reason)


def _stated(chains: Partition, analysis: Analysis, mention: Candidate, traits: Traits) -> str:
    said = traits.description
    of_state = said.lemma in words.STATE_BODIES or said.lemma in words.STATE_AGENTS
    if traits.category in ("person", "people", "org") and said.lemma not in words.LEADERS:
        # Whoever works for an organ works for the state: "the Senate's chief counsel".
        of_state |= any(r.relation in ("institution", "seat") for r in analysis.referents_in(said.owners))
    if not (of_state or said.lemma in words.COUNTRY_NOUNS) or mention.is_verb:
        return ""
    if said.lemma == "leader" and not traits.plural:
        return ""
    if countries := analysis.states.owning(said):
        return countries[0] if len(countries) == 1 else ""
    if said.lemma in words.GOVERNMENTS | words.COUNTRY_NOUNS or words.GOVERNMENTS & set(said.modifiers):
        owners = analysis.referents_in(said.owners) or _possessors(chains, analysis, mention, traits)
        return next((owner.country for owner in owners if owner.country), "")
    return ""


def _possessors(chains: Partition, analysis: Analysis, mention: Candidate, traits: Traits) -> list[Referent]:
    """Who "his" is in "his government"."""
    possessor = traits.description.possessor
    if possessor is None:
        return []
    for other in chains.mentions[max(mention.id - 2, 0) : mention.id + 4]:
        if other.document is mention.document and other.head.i == possessor.i:
            named = (analysis.traits(m).referent for m in chains.of(other).mentions)
            return [referent] if (referent := next(filter(None, named), None)) else []
    return []


def _needs_no_country(traits: Traits) -> bool:
    said = traits.description
    if said.owners or said.determiner == "indefinite" or words.OTHERS & set(said.modifiers):
        return False
    if said.possessor and plain(said.possessor) == "our":
        return not traits.plural and (said.lemma in words.COUNTRY_NOUNS or said.lemma in words.STATE_BODIES)
    of_state = said.lemma in words.STATE_AGENTS or said.lemma in words.STATE_BODIES
    if of_state and words.OF_STATE & set(said.modifiers):
        return True
    return said.lemma in (words.HOME_AGENTS if traits.plural else words.HOME_BODIES)
