"""Tells which personal names belong to one person, and keeps namesakes apart."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from rapidfuzz.fuzz import ratio

from xcoref.text.analysis import words
from xcoref.text.analysis.entities import NamedEntity, commonest_text, gender_of, group_by_parts
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.titles import Title

_SAME_SOUND = str.maketrans("cqgyz", "kkkis")
Parts = tuple[str, ...]
# A bare surname goes to the namesake who is named this many times more often.
_DOMINANCE = 2


def core(parts: Parts) -> Parts:
    """A name without middle initials and "Jr."."""
    kept = [p for n, p in enumerate(parts) if p not in words.NAME_SUFFIXES and (len(p) > 1 or n == 0)]
    return tuple(kept) or parts


class Persons:
    """Full names make the persons; single names then go to one of them, or make their own."""

    core = staticmethod(core)

    def __init__(self, titles: Mapping[Name, Sequence[Title]]) -> None:
        self._titles = titles
        self._forms: dict[NamedEntity, list[Parts]] = {}
        self._by_part: dict[str, dict[NamedEntity, None]] = defaultdict(dict)
        self._sure: dict[NamedEntity, list[Name]] = defaultdict(list)  # uses that could mean no one else
        self.entity_of: dict[Name, NamedEntity] = {}

    def add_full_names(self, names: Sequence[Name]) -> None:
        groups = group_by_parts(names)
        for parts in sorted(groups, key=lambda p: (-len(self.core(p)), -len(groups[p]), groups[p][0].first)):
            uses = groups[parts]
            fitting = [entity for entity in self._options(parts) if self._fits(entity, parts, uses)]
            entity = max(fitting, key=lambda r: len(r.uses)) if fitting else self._new(uses)
            self._forms.setdefault(entity, []).append(parts)
            self._file(entity, parts)
            for name in uses:
                self._assign(name, entity, sure=True)
        for entity in self._forms:
            entity.label = commonest_text(entity.uses)

    def entities(self, name: Name) -> list[NamedEntity]:
        """The persons whose surname this is, else those whose first name it is."""
        word = core(name.parts)[0]
        known = self._by_part.get(word, {})
        for position in (-1, 0):
            if found := [r for r in known if any(core(f)[position] == word for f in self._forms[r])]:
                return found
        return []

    def add_single_names(self, names: Sequence[Name]) -> None:
        unknown: dict[str, list[NamedEntity]] = defaultdict(list)
        for name in sorted(names, key=lambda n: not (self._titles[n] or gender_of(n, self._titles))):
            gender = gender_of(name, self._titles)
            strangers = unknown[self.core(name.parts)[0]]
            options = [r for r in self.entities(name) + strangers if {r.gender, gender} != {"male", "female"}]
            roles = {title.description.lemma for title in self._titles[name] if title.rule == "title"}
            titled = [r for r in options if roles & {title.description.lemma for title in r.titles}]
            if not options:
                strangers.append(self._new([name]))
            chosen = self._choose(name, titled or options or strangers[-1:], gender)
            self._assign(name, chosen, sure=len(titled) == 1 or (bool(gender) and len(options) <= 1))

    def _file(self, entity: NamedEntity, parts: Parts) -> None:
        for part in core(parts):
            self._by_part[part][entity] = None

    def _options(self, parts: Parts) -> Iterable[NamedEntity]:
        return dict.fromkeys(entity for part in core(parts) for entity in self._by_part[part])

    def _same(self, a: Parts, b: Parts) -> bool:
        return same_person(a, b)

    def _choose(self, name: Name, options: list[NamedEntity], gender: str) -> NamedEntity:
        if len(options) == 1:
            return options[0]
        named = {r: [n.first for n in self._sure[r] if n.document is name.document] for r in options}
        juniors = {r for r in options if self._forms.get(r) and self._forms[r][0][-1] in words.NAME_SUFFIXES}
        options = [r for r in options if (r in juniors) == (name.parts[-1] in words.NAME_SUFFIXES)] or options
        options = [r for r in options if gender and r.gender == gender] or options
        options = [r for r in options if named[r]] or options
        ranked = sorted(options, key=lambda r: -len(self._sure[r]))
        if len(ranked) == 1 or len(self._sure[ranked[0]]) > _DOMINANCE * len(self._sure[ranked[1]]):
            return ranked[0]
        return self._among_equals({r: [i for i in named[r] if i < name.first] for r in ranked})

    def _among_equals(self, named_at: Mapping[NamedEntity, Sequence[int]]) -> NamedEntity:
        """Of namesakes, each with the earlier places that name them in full, the latest."""
        return max(named_at, key=lambda entity: max(named_at[entity], default=-1))

    def _fits(self, entity: NamedEntity, parts: Parts, uses: list[Name]) -> bool:
        if not self._same(parts, self._forms[entity][0]):
            return False
        genders = {gender_of(name, self._titles) for name in uses} | {entity.gender}
        if {"male", "female"} <= genders:
            return False
        # "Jr." is often dropped. It marks another man if he is called a son, or is introduced second.
        junior = parts[-1] in words.NAME_SUFFIXES
        others = [n for n in entity.uses if (n.parts[-1] in words.NAME_SUFFIXES) != junior]
        juniors, elders = (uses, others) if junior else (others, uses)
        sons = any(title.description.lemma == "son" for n in juniors for title in self._titles[n])
        later = any(j.document is e.document and j.first > e.first for j in juniors for e in elders)
        return not (elders and (sons or later))

    def _new(self, uses: Sequence[Name]) -> NamedEntity:
        return NamedEntity("person", commonest_text(uses))

    def _assign(self, name: Name, entity: NamedEntity, sure: bool) -> None:
        self.entity_of[name] = entity
        entity.uses.append(name)
        entity.titles.extend(self._titles[name])
        entity.gender = entity.gender or gender_of(name, self._titles)
        if sure:
            self._sure[entity].append(name)


def same_person(a: Parts, b: Parts) -> bool:
    """Whether two full names can be one person's: "Mike Ortiz" and "Michael J. Ortiz"."""
    for marks in (words.NAME_SUFFIXES, None):
        x, y = ({p for p in n[1:] if (p in marks if marks else len(p) == 1)} for n in (a, b))
        if x and y and not x & y:
            return False
    short, long = sorted((core(a), core(b)), key=len)
    rest = iter(long)
    if "".join(short) == "".join(long) or all(part in rest for part in short):
        return True
    if short[0] == long[0] and len(short) == len(long) == 2:
        return _respelt(short[-1], long[-1])
    return short[-1] == long[-1] and len(short) == 2 and same_first_name(short[0], long[0])


def same_first_name(a: str, b: str) -> bool:
    short, long = sorted((a, b), key=len)
    # "Paul" is not short for "Paula", nor "Daniel" for "Danielle".
    clipped = long.startswith(short) and long[len(short) :] not in ("a", "e", "ia", "le", "la", "ine", "ina")
    if clipped or (len(short) >= 6 and _sound(a) == _sound(b)):
        return True
    return any(a in group and b in group for group in words.NICKNAMES)


def _respelt(a: str, b: str) -> bool:
    if min(len(a), len(b)) < 6:
        return False
    # The first ratio is quick, and never below the second.
    return _sound(a) == _sound(b) or (ratio(a, b) > 84 and SequenceMatcher(None, a, b).ratio() >= 0.85)


@lru_cache(maxsize=1 << 14)
def _sound(word: str) -> str:
    """What transliterations share: "Mohammed", "Muhamad". A last vowel stays, since it can mark a woman."""
    word = word.translate(_SAME_SOUND)
    return re.sub(r"(.)\1+", r"\1", word[0] + re.sub("[aeiou]", "", word[1:-1]) + word[-1])
