"""What keeps two chains apart. Both levels use the same constraints, with different marks.

A mark is a kind and a value, such as ("year", "2016"). Two chains clash if both have marks of one kind
and share no value of it. Marks only add up, so a clash holds through every later merge.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.chains import ChainType
from xcoref.core.records.document import Document, Token
from xcoref.methods.cascade.partition import Profile
from xcoref.methods.default.camps import camp_marks
from xcoref.text.analysis import words
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.states import NATIONAL
from xcoref.text.analysis.topic import Analysis
from xcoref.text.analysis.traits import Traits

Mark = tuple[str, Hashable]
# Begins the kinds of mark that often misread a phrase. They count only if a chain often bears them.
WEAK = "weak "
_WEAK_SHARE = 1 / 3
_CONTAINING = ("inside", "outside", "within")

_TYPES = {  # with a name, and without
    "person": (ChainType.PERSON_NE, ChainType.PERSON_NN),
    "people": (ChainType.PERSON_NES, ChainType.PERSON_NNS),
    "org": (ChainType.GROUP_NE, ChainType.GROUP),
    "place": (ChainType.COUNTRY_NE, ChainType.COUNTRY),
}
# In the order in which they decide the type of a chain.
NAMED = (ChainType.PERSON_NE, ChainType.COUNTRY_NE, ChainType.GROUP_NE, ChainType.PERSON_NES)


class Constraints:
    """A chain's type and marks."""

    __slots__ = ("_size", "_stated", "_types", "_values", "type")

    def __init__(self, marks: Iterable[Mark] = (), kind: ChainType | None = None) -> None:
        self.type = kind or ChainType.MISC
        self._types = {kind: 1} if kind else {}
        self._values: dict[str, set[Hashable]] = {}
        for name, value in marks:
            if name in self._values:
                self._values[name].add(value)
            else:
                self._values[name] = {value}
        self._stated = dict.fromkeys(self._values, 1)
        self._size = 1

    def absorb(self, other: Profile) -> None:
        assert isinstance(other, Constraints)
        for name, values in other._values.items():
            if name in self._values:
                self._values[name] |= values
                self._stated[name] += other._stated[name]
            else:
                self._values[name], self._stated[name] = set(values), other._stated[name]
        self._size += other._size
        if other._types:
            types = self._types
            for kind, count in other._types.items():
                types[kind] = types.get(kind, 0) + count
            self.type = next(filter(types.__contains__, NAMED), None) or max(types, key=types.__getitem__)

    def conflicts(self, other: Profile) -> bool:
        assert isinstance(other, Constraints)
        return bool(self.clashes(other))

    def clashes(self, other: Constraints) -> list[str]:
        """The kinds of mark in which two chains differ."""
        found, few, many = [], self._values, other._values
        if len(few) > len(many):
            few, many = many, few
        for name in few:
            differ = name in many and few[name].isdisjoint(many[name])
            if differ and (self._insists(name) or other._insists(name)):
                found.append(name)
        return found

    def _insists(self, name: str) -> bool:
        return not name.startswith(WEAK) or self._stated[name] >= _WEAK_SHARE * self._size


def chain_type(traits: Traits) -> ChainType | None:
    if traits.category == "pronoun":
        return None
    if traits.entity and traits.category == "people" and not traits.plural:
        return ChainType.PERSON_NN
    return _TYPES[traits.category][not traits.entity] if traits.category in _TYPES else ChainType.MISC


def binding(analysis: Analysis, mention: Candidate, level: str) -> Constraints:
    """The constraints that no rule may break: two people, places, years or camps, a denied label, a list."""
    traits = analysis.traits(mention)
    if traits.category == "pronoun":
        return Constraints()
    document, head = mention.document, traits.description.head
    marks = [*_entity(analysis, traits, level)] if traits.entity or traits.titled else []
    if traits.description.numbers:
        marks += _numbers(traits)
    # A concept spans its parts: "the Senate and the army", "women and children". Two countries clash anyway.
    if level == "referent" or (traits.entity and traits.entity.relation not in NATIONAL):
        marks += listed(mention)
    marks += analysis.denials.get((document, head.i), ())
    if not traits.entity:
        marks += camp_marks(traits)
        if traits.category == "thing":
            marks += _container(document, head)
    return Constraints(marks, chain_type(traits))


def _entity(analysis: Analysis, traits: Traits, level: str) -> Iterator[Mark]:
    """Within a concept, a country's capital and institutions count as the country."""
    entity = traits.entity or (analysis.entity_of[traits.titled] if traits.titled else None)
    if entity is None:
        return
    if entity.relation == "capital" and level == "referent":
        yield "the city itself", traits.located
    if entity.category == "person" or (entity.relation in ("capital", "seat") and traits.located):
        yield "entity", entity  # "in Lima" is the city, not the state
    elif entity.relation in NATIONAL and (entity.relation != "demonym" or traits.plural):
        yield "entity", entity.country if level == "concept" or entity.relation == "country" else entity
    elif entity.relation and entity.category == "place":
        yield "entity", entity


def _numbers(traits: Traits) -> Iterator[Mark]:
    """Years and ordinals tell events apart: "the 2016 election" is not "the 2020 election"."""
    for number in traits.description.numbers if traits.category in ("event", "thing") else ():
        if number.isdecimal() and len(number) == 4 and 1500 <= int(number) <= 2100:
            yield "year", number
        elif number in words.ORDINALS:
            yield "ordinal", number


def _container(document: Document, head: Token) -> Iterator[Mark]:
    """A thing is not what it lies in or outside of: "the seed inside the pod", "it grows outside the pod"."""
    anchors = [head.i]
    if head.dep in ("nsubj", "dobj"):
        anchors += [head.head, *[t.i for t in document.children(head.head, "acomp")]]
    for anchor in anchors:
        for prep in document.children(anchor):
            if prep.dep == "prep" and plain(prep) in _CONTAINING:
                yield f"container at {prep.i} of {document.id}", False
    if head.dep == "pobj" and plain(document.tokens[head.head]) in _CONTAINING:
        yield f"container at {head.head} of {document.id}", True


def listed(mention: Candidate) -> Iterator[Mark]:
    """The items of a list differ, unless "or" joins them: "the Joint Plan, or JP"."""
    tokens, head = mention.document.tokens, mention.head
    if mention.is_verb or (head.dep != "conj" and not mention.document.children(head.i, "conj")):
        return
    first = head
    while first.dep == "conj":
        if any(plain(t) == "or" for t in mention.document.children(first.head, "cc")):
            return
        first = tokens[first.head]
    yield f"place in the list at {first.i} of {mention.document.id}", head.i
