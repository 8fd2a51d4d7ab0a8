"""Personal names across spellings: particles, double surnames, transliterations and slips."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from rapidfuzz.distance import DamerauLevenshtein

from xcoref.text.analysis import words
from xcoref.text.analysis.entities import NamedEntity
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.persons import Parts, Persons, core, same_first_name, same_person
from xcoref.text.analysis.titles import Title

_ARTICLES = ("al", "el", "ul", "as", "ad", "ash")  # the Arabic article, as outlets spell it
_SAME_SOUND = str.maketrans("cqgyz", "kkkis")
_PRONOUN_REACH = 8  # tokens
_FULL_NAME = {nickname: min(group) for group in words.NICKNAMES for nickname in group}


class StoryPersons(Persons):
    """ "Samir el-Dabbagh" is "Samir al-Dabbagh" and "Dabbagh"; "Mateo Quiroga Belmonte" is "Quiroga"."""

    def __init__(self, titles: Mapping[Name, Sequence[Title]]) -> None:
        super().__init__(titles)
        self._filed: dict[object, dict[NamedEntity, None]] = defaultdict(dict)

    @staticmethod
    def core(parts: Parts) -> Parts:
        return _core(parts)

    def entities(self, name: Name) -> list[NamedEntity]:
        """By surname, first name, first of two surnames, and last by the sound of a surname."""
        word = self.core(name.parts)[0]
        for key in ("last", word), ("first", word), ("middle", word), ("sound", _sound(word)):
            if found := self._filed.get(key):
                return list(found)
        return []

    def has_surname(self, name: Name) -> bool:
        return (
            not self._filed.get(("first", self.core(name.parts)[0]))
            or ("last", name.parts[-1]) in self._filed
        )

    def _choose(self, name: Name, options: list[NamedEntity], gender: str) -> NamedEntity:
        """A bare surname means the person whom the story is about, and not somebody's "father" or "wife"."""
        main = [
            b for b in options if gender or words.KIN.isdisjoint(t.description.lemma for t in b.titles[:9])
        ]
        options = main or options
        if len(options) > 1 and (own := gender or _gender_of_next_pronoun(name)):
            options = [b for b in options if self._likely_gender(b) in ("", own)] or options
        return super()._choose(name, options, gender)

    def _likely_gender(self, entity: NamedEntity) -> str:
        genders = set(map(_gender_of_next_pronoun, self._sure[entity][:9])) - {""}
        return entity.gender or (genders.pop() if len(genders) == 1 else "")

    def _among_equals(self, named_at: Mapping[NamedEntity, Sequence[int]]) -> NamedEntity:
        """An article keeps the bare surname for the namesake whom it introduced first."""
        return min(named_at, key=lambda entity: min(named_at[entity], default=math.inf))

    def _file(self, entity: NamedEntity, parts: Parts) -> None:
        own = self.core(parts)
        keys = [("last", own[-1]), ("first", own[0]), *(("middle", part) for part in own[1:-1])]
        for key in (*keys, *_pairs(own), *[("sound", _sound(own[-1]))] * (len(own[-1]) > 4)):
            self._filed[key][entity] = None

    def _options(self, parts: Parts) -> Iterable[NamedEntity]:
        return dict.fromkeys(
            entity for key in _pairs(self.core(parts)) for entity in self._filed.get(key, ())
        )

    def _same(self, a: Parts, b: Parts) -> bool:
        if same_person(a, b):
            return True
        x, y = self.core(a), self.core(b)
        if any(len(p) == 1 or p in words.NAME_SUFFIXES for p in a) and len(a) > len(x) and len(b) > len(y):
            return False  # both have an initial or a "Jr.", and those differ
        firsts = same_first_name(x[0], y[0]) or _alike(x[0], y[0], 4)
        return len(x) == len(y) == 2 and firsts and (x[1] == y[1] or _alike(x[1], y[1])) or same_person(x, y)


def _gender_of_next_pronoun(name: Name) -> str:
    """Of a subject that a pronoun takes up before another person is named: "Ortiz lost her seat"."""
    if name.head.dep != "nsubj":
        return ""
    for token in name.document.tokens[name.stop : name.stop + _PRONOUN_REACH]:
        word = token.text.lower()
        if word in words.MALE_PRONOUNS | words.FEMALE_PRONOUNS and token.dep in ("nsubj", "poss"):
            return "male" if word in words.MALE_PRONOUNS else "female"
        if token.ent == "PERSON" or word == '"' or word in words.KIN:
            break
    return ""


def _pairs(parts: Parts) -> Iterator[tuple[str, str, str]]:
    """Keys that two forms of one name share, so that a name is compared with few others."""
    yield "whole", "".join(parts), ""
    for a, b in combinations(parts[:6], 2):
        yield "pair", _sound(a)[0], _sound(b)
        yield "pair", _FULL_NAME.get(a, a), b[:4]


def _alike(a: str, b: str, least: int = 5) -> bool:
    """One word in two spellings. The ending stays, since "Paul" is not "Paula"."""
    shortest = min(len(a), len(b))
    slip = shortest >= 6 and a[0] == b[0] and a[-2:] == b[-2:] and DamerauLevenshtein.distance(a, b) == 1
    # A short word must share its first vowel's sound too, since "Joan" is not "John".
    if shortest < 5 and a.replace("ou", "u") != b.replace("ou", "u"):
        return False
    return slip or (shortest >= least and _sound(a) == _sound(b) and DamerauLevenshtein.distance(a, b) <= 2)


def _sound(word: str) -> str:
    word = re.sub("^[aeiou]+", "a", word.translate(_SAME_SOUND))
    return re.sub(r"(.)\1+", r"\1", word[0] + re.sub("[aeiou]", "", word[1:-1]) + word[1:][-1:])


@lru_cache(maxsize=1 << 14)
def _core(parts: Parts) -> Parts:
    kept = core(parts)
    return tuple(part for part in kept[:-1] if part not in _ARTICLES) + kept[-1:]
