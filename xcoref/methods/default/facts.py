"""What is known of a chain in the default method: its type, and its cannot-link constraints."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from xcoref.analysis import words
from xcoref.analysis.nouns import plain
from xcoref.analysis.states import NATIONAL
from xcoref.analysis.topic import Analysis, Traits
from xcoref.cascade.partition import Profile
from xcoref.records.candidates import Candidate
from xcoref.records.chains import ChainType

_NAMED_TYPES = {
    "person": ChainType.PERSON_NE,
    "people": ChainType.PERSON_NES,
    "org": ChainType.GROUP_NE,
    "place": ChainType.COUNTRY_NE,
}
_COMMON_TYPES = {
    "person": ChainType.PERSON_NN,
    "people": ChainType.PERSON_NNS,
    "org": ChainType.GROUP,
    "place": ChainType.COUNTRY,
}
_OUTRANKING = (ChainType.PERSON_NE, ChainType.COUNTRY_NE, ChainType.GROUP_NE, ChainType.PERSON_NES)


@dataclass(eq=False)
class Facts:
    """Two chains conflict if they hold different values for one key of ``values``.

    Facts only add up, so a constraint holds through every later merge.
    """

    types: Counter[ChainType] = field(default_factory=Counter)
    values: dict[object, object] = field(default_factory=dict)
    type: ChainType = ChainType.MISC

    def absorb(self, other: Profile) -> None:
        assert isinstance(other, Facts)
        self.values.update(other.values)
        self.types.update(other.types)
        named = next((kind for kind in _OUTRANKING if kind in self.types), None)
        self.type = named or max(self.types, key=lambda kind: self.types[kind], default=ChainType.MISC)

    def conflicts(self, other: Profile) -> bool:
        assert isinstance(other, Facts)
        few, many = sorted((self.values, other.values), key=len)
        return any(many.get(key, value) != value for key, value in few.items())


def facts_of(analysis: Analysis, mention: Candidate, granularity: str) -> Facts:
    traits = analysis.traits(mention)
    if traits.category == "pronoun":
        return Facts()
    kind = _type(traits)
    values = _identity(analysis, traits, granularity) | _numbers(traits)
    if place := _place_in_list(mention, traits, granularity):
        values[place[0]] = place[1]
    return Facts(Counter([kind]), values, kind)


def _type(traits: Traits) -> ChainType:
    if traits.referent and traits.category == "people" and not traits.plural:
        return ChainType.PERSON_NN
    return (_NAMED_TYPES if traits.referent else _COMMON_TYPES).get(traits.category, ChainType.MISC)


def _identity(analysis: Analysis, traits: Traits, granularity: str) -> dict[object, object]:
    referent = traits.referent or (analysis.referent_of[traits.titled] if traits.titled else None)
    if referent and referent.category == "person":
        return {"bearer": referent}
    if referent and referent.relation in ("capital", "seat") and traits.located:
        return {"bearer": referent}  # "in Lima" is the city, not the state
    if referent and referent.relation in NATIONAL and (referent.relation != "demonym" or traits.plural):
        if granularity == "concept":
            return {"bearer": referent.country}
        return {"bearer": referent.country if referent.relation == "country" else referent}
    if referent and referent.relation and referent.category == "place":
        return {"bearer": referent}
    return {}


def _numbers(traits: Traits) -> dict[object, object]:
    """ "The 2016 election" is not "the 2020 election", nor "the first summit" "the second"."""
    values: dict[object, object] = {}
    if traits.category not in ("event", "thing"):
        return values
    for number in traits.description.numbers:
        if number.isdigit() and len(number) == 4 and 1500 <= int(number) <= 2100:
            values["year"] = number
        elif number in words.ORDINALS:
            values["ordinal"] = number
    return values


def _place_in_list(mention: Candidate, traits: Traits, granularity: str) -> tuple[object, int] | None:
    """The coordination that a mention stands in, and its place there."""
    tokens, head = mention.document.tokens, mention.head
    if mention.is_verb or (head.dep != "conj" and not mention.document.children(head.i, "conj")):
        return None
    # A country spans its parts: "the Senate and the army". Two countries conflict anyway.
    part = traits.referent.relation in NATIONAL if traits.referent else traits.lemma in words.STATE_PARTS
    if granularity == "concept" and part:
        return None
    first = head
    while first.dep == "conj":
        if any(plain(t) == "or" for t in mention.document.children(first.head, "cc")):
            return None  # "the Joint Plan, or JP"
        first = tokens[first.head]
    return (mention.document.id, first.i), head.i
