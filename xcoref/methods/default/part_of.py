"""Part of S4: a country with its government and officials, and an organisation with its people.

Each mention of a referent votes for the whole that it is part of. The referent joins that whole only if
most of its mentions agree, so one odd phrase cannot carry a large chain into another.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from xcoref.core.records.chains import ChainType
from xcoref.methods.cascade.partition import Cluster, Link, Partition
from xcoref.methods.default.anchors import Anchors
from xcoref.methods.default.phrase import Phrase
from xcoref.resources.matrices import TypeMatrix
from xcoref.text.analysis import words
from xcoref.text.analysis.entities import NamedEntity
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.topic import Analysis

_QUORUM = 0.4  # of a referent's mentions
_PARTY_NOUNS = frozenset({"party", "committee", "convention", "caucus"})
_NAMED_PARTS = {
    "country": ("same-country", 1.0, "both name {}"),
    "demonym": ("nationals", 0.6, "the people of {} stand for the country"),
    "capital": ("capital", 0.75, "the capital stands for {}"),
    "seat": ("seat", 0.85, "the seat of government stands for {}"),
    "institution": ("institution", 0.8, "an institution of {}"),
}


class Vote(NamedTuple):
    whole: Hashable
    rule: str
    score: float
    reason: str


class PartOfLinker:
    """Named people stay out: a minister is no wording for the state."""

    def __init__(
        self,
        chains: Partition,
        analysis: Analysis,
        phrases: Sequence[Phrase],
        countries: bool = True,
        home: bool = True,
        members: bool = True,
    ) -> None:
        self._chains, self._analysis = chains, analysis
        self._countries, self._home, self._members = countries, home, members
        bodies = [b for b in analysis.entities if b.category in ("org", "people") and not b.relation]
        stems = {_stem(body.uses[0].parts[0]) for body in bodies if body.category == "people"}
        pages = {analysis.traits(m).entity: chains.of(m).page for m in chains.mentions if chains.of(m).page}
        self._bodies = {body: _party(body, pages.get(body, ""), stems) or body for body in bodies}
        self._bodies |= {b: b for b in analysis.entities if b.relation == "region"}
        self._stated: dict[Hashable, set[str]] = defaultdict(set)
        for phrase in phrases:
            if not phrase.traits.entity and (country := self._stated_country(phrase)):
                self._stated[phrase.traits.lemma].add(country)
                self._stated[phrase.traits.lemma, phrase.mention.document].add(country)

    def links(self, phrases: Sequence[Phrase], matrix: TypeMatrix) -> Iterator[Link]:
        referents: dict[Cluster, list[Phrase]] = {}
        for phrase in phrases:
            chain = self._chains.of(phrase.mention)
            if (
                not phrase.mention.is_pronoun
                and not phrase.mention.is_verb
                and chain.type != ChainType.PERSON_NE
            ):
                referents.setdefault(chain, []).append(phrase)
        elected = filter(None, map(self._elect, referents.values()))
        anchors = Anchors(self._chains, matrix)
        for phrase, vote in sorted(elected, key=lambda pair: -pair[1].score):
            yield from anchors.join(vote.whole, phrase.mention, *vote[1:])

    def _elect(self, phrases: Sequence[Phrase]) -> tuple[Phrase, Vote] | None:
        voters = [phrase for phrase in phrases if phrase.traits.entity] or phrases  # a name knows best
        votes = [(phrase, vote) for phrase in voters if (vote := self.vote(phrase))]
        for whole, count in Counter(vote.whole for _, vote in votes).most_common(1):
            if count >= _QUORUM * len(voters):
                return max((pair for pair in votes if pair[1].whole == whole), key=lambda pair: pair[1].score)
        return None

    def vote(self, phrase: Phrase) -> Vote | None:
        entity = phrase.traits.entity
        if entity and entity.category == "people" and not phrase.traits.plural:
            return None
        if entity and entity.relation in _NAMED_PARTS and self._countries:
            rule, score, reason = _NAMED_PARTS[entity.relation]
            # "The Peruvians refused" speaks of a state; "two Peruvians died" does not.
            if entity.relation == "demonym" and phrase.description.determiner != "definite":
                return None
            if entity.relation == "capital" and phrase.traits.located:
                return None
            return Vote(entity.country, rule, score, reason.format(entity.country))
        if entity:
            known = self._members and entity in self._bodies
            return Vote(self._bodies[entity], "party", 0.85, "a party and its people") if known else None
        if not words.OTHERS.isdisjoint(phrase.description.modifiers):
            return None
        return (self._members and self._staff(phrase)) or (self._countries and self._state(phrase)) or None

    def _staff(self, phrase: Phrase) -> Vote | None:
        """Unnamed staff join their organisation, and a person's aides join each other."""
        lemma, owners = (
            phrase.traits.lemma,
            [owner for owner in phrase.owners if isinstance(owner, NamedEntity)],
        )
        if len(owners) != 1 or words.GOVERNMENTS.intersection(phrase.description.modifiers):
            return None
        owner = owners[0]
        if owner in self._bodies and lemma in words.STAFF | words.MEMBERS | words.GOVERNMENTS:
            return Vote(self._bodies[owner], "staff", 0.7, f"they act for {owner.label}")
        if owner.category == "person" and lemma in words.ENTOURAGE and phrase.sort == "group":
            return Vote(owner, "entourage", 0.6, f"the people around {owner.label}")
        return None

    def _state(self, phrase: Phrase) -> Vote | None:
        if country := self._stated_country(phrase):
            return Vote(country, "acts-for-country", 0.75, f"it acts for {country}")
        if not (self._home and needs_no_country(phrase)):
            return None
        # "Peru's parliament" settles a later "parliament", in whichever country the article is set.
        document, lemma = phrase.mention.document, phrase.traits.lemma
        home = self._analysis.states.home.get(document, "")
        stated = set() if self._analysis.country else self._stated[lemma, document] or self._stated[lemma]
        if len(stated) == 1 and home not in stated:
            (country,) = stated
            return Vote(country, "home-country", 0.55, f"the articles speak only of that of {country}")
        unsure = document in self._analysis.states.abroad and lemma != "administration"
        if home and (home in stated or not stated) and not unsure:
            return Vote(home, "home-country", 0.55, f"no country is given, and the article is set in {home}")
        return None

    def _stated_country(self, phrase: Phrase) -> str:
        description, lemma = phrase.description, phrase.traits.lemma
        owners = [owner for owner in phrase.owners if isinstance(owner, NamedEntity)]
        of_state = lemma in words.STATE_PARTS or lemma in words.COUNTRY_NOUNS
        if phrase.sort in ("person", "group") and lemma not in words.LEADERS:
            # Whoever works for an organ works for the state: "the Senate's chief counsel".
            of_state |= any(owner.relation in ("institution", "seat") for owner in owners)
        if description.determiner == "indefinite" and phrase.sort != "person":
            return ""  # "a Peruvian government" is one of many, or still to be formed
        if not of_state or (lemma == "leader" and not phrase.traits.plural):
            return ""
        if countries := self._analysis.states.owning(description):
            return countries[0] if len(countries) == 1 else ""
        if phrase.names_a_state or words.GOVERNMENTS & set(description.modifiers):
            return next(iter(phrase.owner_countries), "")
        return ""


def needs_no_country(phrase: Phrase) -> bool:
    """Whether a phrase means the state in which its article is set: "the government", "federal agents"."""
    description, lemma, plural = phrase.description, phrase.traits.lemma, phrase.traits.plural
    if description.owners or (description.determiner == "indefinite" and phrase.sort != "person"):
        return False
    if description.possessor and plain(description.possessor) == "our":
        return not plural and (lemma in words.COUNTRY_NOUNS or lemma in words.STATE_BODIES)
    if lemma in words.STATE_PARTS and words.OF_STATE & set(description.modifiers):
        return True
    return lemma in words.HOME_BODIES and not plural


def _party(body: NamedEntity, page: str, stems: set[str]) -> str:
    """The stem that a party shares with its people: "Socialists" and "the Socialist Party"."""
    for parts in dict.fromkeys([*(name.parts for name in body.uses), tuple(page.lower().split())]):
        if body.category == "people" or _PARTY_NOUNS.intersection(parts):
            for stem in map(_stem, parts):
                if stem in stems:
                    return stem
    return ""


def _stem(word: str) -> str:
    return word.removesuffix("s").removesuffix("ic")
