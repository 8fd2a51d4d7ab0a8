"""What keeps two chains apart. Both levels use the same constraints, with different marks.

A mark is a kind and a value, such as ("year", "2016"). Two chains clash if both have marks of one kind
and share no value of it. Marks only add up, so a clash holds through every later merge.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator

from xcoref.analysis import words
from xcoref.analysis.nouns import plain
from xcoref.analysis.states import NATIONAL
from xcoref.analysis.topic import Analysis, Traits
from xcoref.cascade.partition import Profile
from xcoref.records.candidates import Candidate
from xcoref.records.chains import ChainType

Mark = tuple[str, Hashable]
# Begins the kinds of mark that often misread a phrase. They count only if a chain often bears them.
WEAK = "weak "
_WEAK_SHARE = 1 / 3

_TYPES = {  # with a name, and without
    "person": (ChainType.PERSON_NE, ChainType.PERSON_NN),
    "people": (ChainType.PERSON_NES, ChainType.PERSON_NNS),
    "org": (ChainType.GROUP_NE, ChainType.GROUP),
    "place": (ChainType.COUNTRY_NE, ChainType.COUNTRY),
}
_OUTRANKING = (ChainType.PERSON_NE, ChainType.COUNTRY_NE, ChainType.GROUP_NE, ChainType.PERSON_NES)


class Constraints:
    """A chain's type and marks."""

    def __init__(self, marks: Iterable[Mark] = (), kind: ChainType | None = None) -> None:
        self.type = kind or ChainType.MISC
        self._types = {kind: 1} if kind else {}
        self._values: dict[str, set[Hashable]] = {}
        for name, value in marks:
            self._values.setdefault(name, set()).add(value)
        self._stated = dict.fromkeys(self._values, 1)
        self._size = 1

    def absorb(self, other: Profile) -> None:
        assert isinstance(other, Constraints)
        for name, values in other._values.items():
            self._values.setdefault(name, set()).update(values)
            self._stated[name] = self._stated.get(name, 0) + other._stated[name]
        self._size += other._size
        if other._types:
            types = self._types
            for kind, count in other._types.items():
                types[kind] = types.get(kind, 0) + count
            self.type = next(filter(types.__contains__, _OUTRANKING), None) or max(
                types, key=types.__getitem__
            )

    def conflicts(self, other: Profile) -> bool:
        assert isinstance(other, Constraints)
        for name in self._values.keys() & other._values.keys():
            differ = self._values[name].isdisjoint(other._values[name])
            if differ and (self._insists(name) or other._insists(name)):
                return True
        return False

    def _insists(self, name: str) -> bool:
        return not name.startswith(WEAK) or self._stated[name] >= _WEAK_SHARE * self._size


def chain_type(traits: Traits) -> ChainType | None:
    if traits.category == "pronoun":
        return None
    if traits.bearer and traits.category == "people" and not traits.plural:
        return ChainType.PERSON_NN
    return _TYPES[traits.category][not traits.bearer] if traits.category in _TYPES else ChainType.MISC


def binding(analysis: Analysis, mention: Candidate, level: str) -> Constraints:
    """The constraints that no rule may break: two people, two places, two years, two items of one list."""
    traits = analysis.traits(mention)
    if traits.category == "pronoun":
        return Constraints()
    marks = *_bearer(analysis, traits, level), *_numbers(traits), *_listed(mention, traits, level)
    return Constraints((*marks, *_sides(traits)), chain_type(traits))


def _bearer(analysis: Analysis, traits: Traits, level: str) -> Iterator[Mark]:
    """Within a concept, a country's capital and institutions count as the country."""
    bearer = traits.bearer or (analysis.bearer_of[traits.titled] if traits.titled else None)
    if bearer is None:
        return
    if bearer.relation == "capital" and level == "referent":
        yield "the city itself", traits.located
    if bearer.category == "person" or (bearer.relation in ("capital", "seat") and traits.located):
        yield "bearer", bearer  # "in Lima" is the city, not the state
    elif bearer.relation in NATIONAL and (bearer.relation != "demonym" or traits.plural):
        yield "bearer", bearer.country if level == "concept" or bearer.relation == "country" else bearer
    elif bearer.relation and bearer.category == "place":
        yield "bearer", bearer


def _numbers(traits: Traits) -> Iterator[Mark]:
    """Years and ordinals tell events apart: "the 2016 election" is not "the 2020 election"."""
    for number in traits.description.numbers if traits.category in ("event", "thing") else ():
        if number.isdecimal() and len(number) == 4 and 1500 <= int(number) <= 2100:
            yield "year", number
        elif number in words.ORDINALS:
            yield "ordinal", number


def _sides(traits: Traits) -> Iterator[Mark]:
    """Those for a cause are not those against it: "pro-government crowds", "anti-government crowds"."""
    description = traits.description
    if traits.bearer or not any(word.startswith(("pro", "anti")) for word in description.modifiers):
        return
    front = description.document.tokens[max(description.head.i - 6, 0) : description.head.i]
    for side, dash, cause in zip(front, front[1:], front[2:], strict=False):
        if plain(side) in ("pro", "anti") and dash.text == "-":
            yield f"side on {plain(cause)}", plain(side)


def _listed(mention: Candidate, traits: Traits, level: str) -> Iterator[Mark]:
    """The items of a list differ, unless "or" joins them: "the Joint Plan, or JP"."""
    tokens, head = mention.document.tokens, mention.head
    if mention.is_verb or (head.dep != "conj" and not mention.document.children(head.i, "conj")):
        return
    # A country spans its parts: "the Senate and the army". Two countries clash anyway.
    part = traits.bearer.relation in NATIONAL if traits.bearer else traits.lemma in words.STATE_PARTS
    if level == "concept" and part:
        return
    first = head
    while first.dep == "conj":
        if any(plain(t) == "or" for t in mention.document.children(first.head, "cc")):
            return
        first = tokens[first.head]
    yield f"place in the list at {first.i} of {mention.document.id}", head.i
