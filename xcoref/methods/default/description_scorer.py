"""Part of S3: the evidence that one description, such as "the mayor", means one named person."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.document import Document
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Partition
from xcoref.methods.default.marks import gender_marks
from xcoref.text.analysis import words
from xcoref.text.analysis.descriptions import Description
from xcoref.text.analysis.entities import NamedEntity
from xcoref.text.analysis.states import leads_a_state

_NEARBY = 40  # mentions of names before a description, and a quarter as many after it
_BY_KIND = 8  # entities that the whole story describes with the same noun
_DECAY = 0.7  # of salience, for each sentence

Fit = dict[str, float]  # by the names in the [description] table of weights.toml


class DescriptionScorer:
    def __init__(self, chains: Partition, context: Context) -> None:
        self._chains, self._analysis = chains, context.analysis
        self._named: dict[Document, list[tuple[Candidate, NamedEntity]]] = defaultdict(list)
        self._by_kind: dict[str, list[NamedEntity]] = defaultdict(list)
        self._titled, self._ranks = cache(self._read_titles), cache(_ranks)
        traits = self._analysis.traits
        entity_of = {chains.of(m): entity for m in chains.mentions if (entity := traits(m).entity)}
        self._first = {(m.document, traits(m).lemma): m for m in reversed(chains.mentions)}
        for mention in chains.mentions:
            if entity := traits(mention).entity or entity_of.get(chains.of(mention)):
                self._named[mention.document].append((mention, entity))
        for entity in sorted(self._analysis.entities, key=lambda entity: -len(entity.uses)):
            for kind in sorted(self._analysis.kinds(entity)):
                self._by_kind[kind].append(entity)

    def __iter__(self) -> Iterator[tuple[Candidate, list[tuple[NamedEntity, Fit]]]]:
        """Each mention whose chain has no name yet, if it could describe somebody."""
        named = {mention for rows in self._named.values() for mention, _ in rows} | self._chains.applied
        found = [
            (m, options) for m in self._chains.mentions if m not in named and (options := list(self._of(m)))
        ]
        # A noun that mostly follows one name means that name, whatever the story says of it.
        nearby: dict[str, Counter[NamedEntity]] = defaultdict(Counter)
        for mention, options in found:
            entity, fit = max(options, key=lambda option: option[1]["recent"] + option[1]["same_kind"] / 4)
            nearby[self._analysis.traits(mention).lemma][entity] += bool(
                fit["definite"] and not self._analysis.traits(mention).description.owners
            )
        totals = {lemma: counts.total() for lemma, counts in nearby.items()}
        for mention, options in found:
            lemma = self._analysis.traits(mention).lemma
            counts, total = nearby[lemma], totals[lemma]
            yield mention, [(b, fit | {"usual_noun": counts[b] / (total + 2)}) for b, fit in options]

    def _of(self, mention: Candidate) -> Iterator[tuple[NamedEntity, Fit]]:
        """The entities that a mention could describe, each with its evidence."""
        traits = self._analysis.traits(mention)
        description, named = traits.description, self._named[mention.document]
        single = not traits.plural and not mention.is_verb and traits.category == "person"
        if not single or description.determiner == "indefinite" or words.OTHERS & set(description.modifiers):
            return
        here = bisect_left(named, mention.id, key=lambda row: row[0].id)
        known = (self._by_kind[kind][:_BY_KIND] for kind in _synonyms(traits.lemma))
        salience: dict[NamedEntity, float] = dict.fromkeys(chain.from_iterable(known), 0)
        # News often goes on from its subject with a new noun: "Ortiz sued. The veteran activist said..."
        fresh = (
            self._first[mention.document, traits.lemma] is mention and description.determiner == "definite"
        )
        subject, leading = (
            fresh and mention.head.dep.startswith("nsubj") and not description.complements,
            None,
        )
        barred, governor = set(self._analysis.entities_in(description.participants)), _governor(mention)
        for other, entity in named[max(here - _NEARBY, 0) : here + _NEARBY // 4]:
            weight = 0.3 if other.id > mention.id else 1 if other.head.dep.startswith("nsubj") else 0.6
            distance = abs(mention.head.sentence - other.head.sentence)
            salience[entity] = salience.get(entity, 0) + weight * _DECAY**distance
            if (
                subject
                and weight == 1
                and distance in (1, 2)
                and other.document.tokens[other.head.head].dep == "ROOT"
            ):
                leading = entity
            if _governor(other) == governor or other.head is description.possessor:
                barred.add(entity)  # in "Ortiz met the mayor", Ortiz is not the mayor
        countries = self._analysis.states.owning(description)
        for entity, recent in salience.items():
            if entity.category == "person" and entity not in barred:
                fit = self._fit(description, countries, entity)
                if fit and self._agrees(description, countries, entity):
                    yield entity, fit | {"recent": math.log1p(recent), "takes_over": entity is leading}

    def _read_titles(self, entity: NamedEntity) -> tuple[set[NamedEntity | str], set[str]]:
        """The owners and the words in what a person is called."""
        titles = [title.description for title in entity.titles[:50]]
        return (
            {owner for title in titles for owner in self._analysis.entities_in(title.owners)},
            {word for title in titles for word in (*title.modifiers, *title.complements)},
        )

    def _fit(self, description: Description, countries: Sequence[str], entity: NamedEntity) -> Fit | None:
        lemma, analysis = description.lemma, self._analysis
        same = lemma in analysis.kinds(entity)
        anyone = (
            lemma in words.ANYONE or lemma == "old" or (lemma in words.YOUNG and not analysis.kinds(entity))
        )
        owners: set[NamedEntity | str] = {*analysis.entities_in(description.owners)}
        known_owners, known = self._titled(entity)
        if bodies := [
            owner for owner in owners if isinstance(owner, NamedEntity) and owner.category == "org"
        ]:
            owners = {*bodies}  # "the CIA chief" is somebody of the CIA, and not anybody of its country
        else:
            owners.update(countries)
            known_owners = known_owners | {entity.country} if entity.country else known_owners
        shared_owner = bool(owners & known_owners)
        if owners and not shared_owner and known_owners:
            return None
        if shared_owner and not analysis.kinds(entity).isdisjoint(_synonyms(lemma)):
            same = True  # "the CIA chief" is the CIA's director
        alike = shared_owner or not known.isdisjoint((*description.modifiers, *description.complements))
        at_home = bool(entity.country) and entity.country == analysis.states.home.get(description.document)
        return {
            "same_kind": same,
            "same_title": same and (alike or (at_home and leads_a_state(description))),
            "any_kind": anyone,
            "definite": description.determiner in ("definite", "demonstrative"),
        }

    def _agrees(self, description: Description, countries: Sequence[str], entity: NamedEntity) -> bool:
        """A vice president is no president, and Peru's is not Chile's."""
        if countries and entity.country and entity.country not in countries:
            return False
        if entity.gender and any(gender != entity.gender for _, gender in gender_marks(description.lemma)):
            return False
        return words.SUBORDINATE.intersection(description.modifiers) in self._ranks(entity, description.lemma)


def _ranks(entity: NamedEntity, lemma: str) -> set[frozenset[str]]:
    """Words such as "vice" in each of a person's titles with this noun."""
    titles = (title.description for title in entity.titles if title.description.lemma == lemma)
    return {words.SUBORDINATE.intersection(title.modifiers) for title in titles} or {frozenset()}


@cache
def _synonyms(lemma: str) -> list[str]:
    groups = [group for group in (*words.ROLE_SYNONYMS, words.LEADERS) if lemma in group]
    return sorted({lemma}.union(*groups))


def _governor(mention: Candidate) -> int | None:
    """The verb of which a mention is an argument, through a preposition if need be."""
    tokens, head = mention.document.tokens, mention.head
    if head.dep == "pobj":
        return tokens[head.head].head
    return head.head if head.dep in ("nsubj", "nsubjpass", "dobj", "dative", "conj") else -1 - head.i
