"""Tells which personal names belong to one person, and keeps namesakes apart."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence

from xcoref.text.analysis import words
from xcoref.text.analysis.entities import NamedEntity, commonest_text, gender_of, group_by_parts
from xcoref.text.analysis.names import Name, Parts
from xcoref.text.analysis.personal_names import core, index_keys, same_person, sound
from xcoref.text.analysis.titles import Title

# A bare surname goes to the namesake who is named this many times more often.
_DOMINANCE = 2
_PRONOUN_REACH = 8  # tokens


class Persons:
    """Full names make the persons; single names then go to one of them, or make their own."""

    def __init__(self, titles: Mapping[Name, Sequence[Title]]) -> None:
        self._titles = titles
        self._fullest: dict[NamedEntity, Parts] = {}
        self._index: dict[Hashable, dict[NamedEntity, None]] = defaultdict(dict)
        self._sure: dict[NamedEntity, list[Name]] = defaultdict(list)  # uses that could mean no one else
        self.entity_of: dict[Name, NamedEntity] = {}

    def add_full_names(self, names: Sequence[Name]) -> None:
        groups = group_by_parts(names)
        for parts in sorted(groups, key=lambda p: (-len(core(p)), -len(groups[p]), groups[p][0].first)):
            uses = groups[parts]
            options = dict.fromkeys(e for key in index_keys(core(parts)) for e in self._index.get(key, ()))
            fitting = [entity for entity in options if self._fits(entity, parts, uses)]
            entity = max(fitting, key=lambda e: len(e.uses)) if fitting else _new_person(uses)
            self._fullest.setdefault(entity, parts)
            self._file(entity, core(parts))
            for name in uses:
                self._assign(name, entity, sure=True)
        for entity in self._fullest:
            entity.label = commonest_text(entity.uses)

    def called(self, name: Name) -> list[NamedEntity]:
        """Who has a single name: by surname, first name, first of two surnames, or the sound of a surname."""
        word = core(name.parts)[0]
        for key in ("last", word), ("first", word), ("middle", word), ("sound", sound(word)):
            if found := self._index.get(key):
                return list(found)
        return []

    def is_first_name_only(self, name: Name) -> bool:
        return ("first", core(name.parts)[0]) in self._index and ("last", name.parts[-1]) not in self._index

    def add_single_names(self, names: Sequence[Name]) -> None:
        unknown: dict[str, list[NamedEntity]] = defaultdict(list)
        for name in sorted(names, key=lambda n: not (self._titles[n] or gender_of(n, self._titles))):
            gender = gender_of(name, self._titles)
            strangers = unknown[core(name.parts)[0]]
            options = [r for r in self.called(name) + strangers if {r.gender, gender} != {"male", "female"}]
            roles = {title.description.lemma for title in self._titles[name] if title.rule == "title"}
            titled = [r for r in options if roles & {title.description.lemma for title in r.titles}]
            if not options:
                strangers.append(_new_person([name]))
            chosen = self._choose(name, titled or options or strangers[-1:], gender)
            self._assign(name, chosen, sure=len(titled) == 1 or (bool(gender) and len(options) <= 1))

    def _file(self, entity: NamedEntity, own: Parts) -> None:
        keys = [("last", own[-1]), ("first", own[0]), *(("middle", part) for part in own[1:-1])]
        if len(own[-1]) > 4:
            keys.append(("sound", sound(own[-1])))
        for key in (*keys, *index_keys(own)):
            self._index[key][entity] = None

    def _choose(self, name: Name, options: list[NamedEntity], gender: str) -> NamedEntity:
        """A bare surname means the person whom the story is about, and not somebody's "father" or "wife"."""
        if len(options) == 1:
            return options[0]
        options = [e for e in options if gender or not _is_called_kin(e)] or options
        if likely := gender or _gender_of_next_pronoun(name):
            options = [e for e in options if self._likely_gender(e) in ("", likely)] or options
        named = {e: [n.first for n in self._sure[e] if n.document is name.document] for e in options}
        juniors = {e for e in options if e in self._fullest and self._fullest[e][-1] in words.NAME_SUFFIXES}
        options = [e for e in options if (e in juniors) == (name.parts[-1] in words.NAME_SUFFIXES)] or options
        options = [e for e in options if gender and e.gender == gender] or options
        options = [e for e in options if named[e]] or options
        ranked = sorted(options, key=lambda e: -len(self._sure[e]))
        if len(ranked) == 1 or len(self._sure[ranked[0]]) > _DOMINANCE * len(self._sure[ranked[1]]):
            return ranked[0]
        # An article keeps the bare surname for the namesake whom it introduced first.
        return min(ranked, key=lambda e: min((i for i in named[e] if i < name.first), default=math.inf))

    def _likely_gender(self, entity: NamedEntity) -> str:
        genders = set(map(_gender_of_next_pronoun, self._sure[entity][:9])) - {""}
        return entity.gender or (genders.pop() if len(genders) == 1 else "")

    def _fits(self, entity: NamedEntity, parts: Parts, uses: list[Name]) -> bool:
        if not same_person(parts, self._fullest[entity]):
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

    def _assign(self, name: Name, entity: NamedEntity, sure: bool) -> None:
        self.entity_of[name] = entity
        entity.uses.append(name)
        entity.titles.extend(self._titles[name])
        entity.gender = entity.gender or gender_of(name, self._titles)
        if sure:
            self._sure[entity].append(name)


def _new_person(uses: Sequence[Name]) -> NamedEntity:
    return NamedEntity("person", commonest_text(uses))


def _is_called_kin(person: NamedEntity) -> bool:
    return any(title.description.lemma in words.KIN for title in person.titles[:9])


def _gender_of_next_pronoun(name: Name) -> str:
    """Of a subject that a pronoun takes up before another person is named: "Ortiz lost her seat"."""
    if name.head.dep != "nsubj":
        return ""
    for token in name.document.tokens[name.stop : name.stop + _PRONOUN_REACH]:
        word = token.text.lower()
        if word in words.PRONOUN_GENDERS and token.dep in ("nsubj", "poss"):
            return words.PRONOUN_GENDERS[word]
        if token.ent == "PERSON" or word == '"' or word in words.KIN:
            break
    return ""
