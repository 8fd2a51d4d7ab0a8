"""Who or what each name stands for. Only the text and the gazetteer's places decide, never fame."""

from __future__ import annotations

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from xcoref.text.analysis import words
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.titles import Title


@dataclass(eq=False)
class NamedEntity:
    """The person, organisation, place or thing that one or more names stand for."""

    category: str  # person, people, org, place or thing
    label: str  # its fullest usual name
    relation: str = ""  # to its country, by the gazetteer: country, demonym, capital, seat...
    country: str = ""
    page: str = ""
    gender: str = ""
    uses: list[Name] = field(default_factory=list)
    titles: list[Title] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._hash = zlib.crc32(self.label.encode(errors="replace"))

    def __hash__(self) -> int:
        return self._hash  # the same in every process, so that sets iterate alike

    def __repr__(self) -> str:
        return f"<{self.category} {self.label}>"


def revised(
    entity_of: Mapping[Name, NamedEntity], revise: Callable[[NamedEntity], NamedEntity]
) -> dict[Name, NamedEntity]:
    """The same names, with ``revise(entity)`` in place of each entity."""
    new = {entity: revise(entity) for entity in dict.fromkeys(entity_of.values())}
    return {name: new[entity] for name, entity in entity_of.items()}


def commonest_text(names: Iterable[Name]) -> str:
    counts = Counter(name.text for name in names)
    return max(counts, key=lambda text: (counts[text], not text.isupper(), len(text), text))


def group_by_parts(names: Iterable[Name]) -> dict[tuple[str, ...], list[Name]]:
    groups = defaultdict(list)
    for name in names:
        groups[name.parts].append(name)
    return groups


def gender_of(name: Name, titles: Mapping[Name, Sequence[Title]]) -> str:
    """By the honorific or title of this use of a name. First names are not consulted."""
    marks = {title.description.lemma for title in titles[name]}
    if name.before:
        marks.add(name.before.text.lower().rstrip("."))
    if marks & (words.FEMALE_TITLES | words.FEMALE_NOUNS):
        return "female"
    return "male" if marks & (words.MALE_TITLES | words.MALE_NOUNS) else ""
