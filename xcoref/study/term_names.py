"""Whether a term is a name or a common noun, and whether a mention means it that way.

A capital alone does not tell: people write "Baker" for a mayor, but also "Refugee" and "TAX".
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from xcoref.core.records.chains import ChainType, Mention
from xcoref.core.records.result import Result
from xcoref.resources.gazetteer import load_gazetteer
from xcoref.study.inflection import WORD, folded, is_everyday, noun_forms, nouns
from xcoref.study.spelling import plain_hyphens
from xcoref.text.analysis import words
from xcoref.text.analysis.words import word_set

_LONGEST_ABBREVIATION = 5
# Before the name of a place, these make that of another.
_OTHER_PLACE = word_set("new north south east west upper lower port fort lake mount")
_PLACES = ("country", "region", "city", "area")
_NAME_BEFORE = re.compile(r"(?:\b[A-ZÀ-Þ][\w.'’]*[ -](?:of )?){1,3}$")
_NAME_AFTER = re.compile(r"(?:[ -][A-ZÀ-Þ]\w*){1,3}")
_DETERMINER = re.compile(r"(?i)(?:the|an?|this|that|our|your|his|her|their|its) ")
_NAMED = (ChainType.PERSON_NE, ChainType.GROUP_NE, ChainType.COUNTRY_NE)


class Meaning(NamedTuple):
    """What a codebook says of a term. ``word`` is empty unless it is one word that is also a common one."""

    text: str
    word: str
    is_common: bool  # it names no one thing, as far as the codebook shows
    is_name: bool
    may_be_name: bool  # a story that uses it as a name decides
    no_surname: bool  # "bishop" is not Ada Bishop


class Capitals:
    """How a codebook uses capitals, judged by its terms that are common words and no known names."""

    def __init__(self, include: Mapping[str, Iterable[str]]) -> None:
        self._common = {c: [t for t in map(_letters, terms) if _is_common(t)] for c, terms in include.items()}
        common = [term for terms in self._common.values() for term in terms]
        self._lower = sum(term.islower() for term in common)
        self._capitalised = len(common) - self._lower
        self._in_capitals = sum(term.isupper() for term in common) > self._lower or all(
            term == term.upper() for terms in include.values() for term in terms
        )

    def abbreviates(self, term: str, word: str) -> bool:
        """Whether only capitals match a word of a term. "NATO" matches "Nato", which is no other word."""
        key = folded(word)
        if len(key) < 2 or not word.removesuffix("s").isupper():
            return False
        if len(key) > 3 and not nouns().wordnet.is_common_word(key):
            return False
        long = any(len(folded(one)) > _LONGEST_ABBREVIATION for one in WORD.findall(term))
        return _is_acronym(word) if term.isupper() and (self._in_capitals or long) else True

    def meaning(self, concept: str, text: str) -> Meaning:
        word = _letters(text).lower()
        if " " in word or not nouns().wordnet.is_common_word(word):
            name = not text.islower() and bool(_page(text.title() if text.isupper() else text))
            return Meaning(text, "", not name and (text.islower() or _is_common(word)), name, False, False)
        named_after = [folded(one) for one in WORD.findall(concept)]
        kind = any(word != one and word in noun_forms(one) for one in named_after)  # "Farmer" of "Farmers"
        if text.islower() or kind:
            person = nouns().category(word) == "person" and (kind or word not in named_after)
            return Meaning(text, word, True, False, False, person or is_everyday(word))
        common = _is_common(word)
        # A capital says nothing in a codebook that gives one to most other common nouns.
        habitual = self._capitalised - common > self._lower
        # It says most where other concepts have terms in lower case, unless it is a heading: "Abortion".
        contrasts = self._lower and not any(map(str.islower, self._common.get(concept, ())))
        heading = named_after == [word] or nouns().category(word) == "event"
        rare = not is_everyday(word) and noun_forms(word) == {word}
        name = rare and not habitual and not text.isupper() and bool(not common or contrasts and not heading)
        return Meaning(text, word, not name, name, not (habitual and is_everyday(word)), False)


def _letters(term: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", term))


def _is_common(term: str) -> bool:
    wordnet = nouns().wordnet
    known = _page(term.title()) or (term.isupper() and _is_acronym(term))
    return all(map(wordnet.is_common_word, term.split())) and (
        not known or is_everyday(term) and not term.isupper()
    )


def _is_acronym(word: str) -> bool:
    return (
        "." in word
        or not nouns().wordnet.is_common_word(word)
        or _page(word) not in ("", _page(word.title()))
    )


@lru_cache(maxsize=1 << 14)
def _page(name: str) -> str:
    """The title under which the gazetteer has a name."""
    page = load_gazetteer().lookup([name]).get(name)
    return page.title if page else ""


class StoryNames:
    """The names of one story, which show whether a mention means what a term does."""

    def __init__(self, result: Result) -> None:
        self._result, self._texts = result, {article.id: article.text for article in result.articles}

    def means(self, term: Meaning, mention: Mention, start: int, end: int) -> bool:
        """Whether the words from ``start`` to ``end``, which match a term, stand for its thing."""
        said = mention.text[start:end]
        if term.word and (spelt := self.spelling(term)):
            # Only its sentence gives "Bakers complained" a capital.
            plural = mention.head.islower() and said.lower() != term.word
            if plural or not said[:1].isupper() or (spelt.isupper() and not said[:2].isupper()):
                return False
        if not said[:1].isupper():
            return not (
                term.is_name and said.islower() and re.match(r"(?i)an? ", mention.text)
            )  # a white house
        if mention.id in self._surnames:
            return not term.no_surname
        if term.is_common and _names_a_body(term.word, mention, start, end):
            return False
        if term.word and term.is_common and (is_everyday(term.word) or not load_gazetteer().place(said)):
            return True  # the Berlin Wall is a wall
        return not self._in_longer_name(mention, start, end)

    def spelling(self, term: Meaning) -> str:
        """How a term that is also a common word is spelt as a name, if it is one."""
        spelt = (term.word.upper(), term.word.title()) if term.text.isupper() else (term.word.title(),)
        return next(
            (s for s in spelt if term.may_be_name and s in self._names), term.text if term.is_name else ""
        )

    def _in_longer_name(self, mention: Mention, start: int, end: int) -> bool:
        """As "Mexico" is in "New Mexico", even where it is a mention by itself."""
        text, start, end = self._texts[mention.doc], mention.start + start, mention.start + end
        first, stop = mention.sentence_span
        before = _NAME_BEFORE.search(plain_hyphens(text[max(first, start - 60) : start]))
        after = _NAME_AFTER.match(plain_hyphens(text[end : min(stop, end + 60)]))
        return _is_other_name(before[0] if before else "", text[start:end], after[0] if after else "")

    @cached_property
    def _surnames(self) -> dict[int, str]:
        """The mentions that give a person's surname."""
        people = (c for c in self._result.chains if c.type == ChainType.PERSON_NE and " " in c.name)
        return {
            m.id: m.head
            for chain in people
            for m in chain.mentions
            if m.head.istitle() and chain.name.endswith(f" {m.head}") and not _DETERMINER.match(m.text)
        }

    @cached_property
    def _names(self) -> set[str]:
        """Surnames, and words that are a name all by themselves outside a headline."""
        names = set(self._surnames.values())
        for chain in self._result.chains:
            for m in chain.mentions:
                if m.text[:1].isupper() and m.text.isalpha() and m.sentence_span[0] and not m.pronoun:
                    acronym = m.text.isupper() and not self._texts[m.doc][slice(*m.sentence_span)].isupper()
                    if acronym or (chain.type in _NAMED and m.text == m.head):
                        names.add(m.text)
        return names


def _names_a_body(word: str, mention: Mention, start: int, end: int) -> bool:
    """A word for people can end an organisation's name: the United Dock Workers are a union."""
    if mention.own_type != ChainType.GROUP_NE or not word or nouns().category(word) != "person":
        return False
    return bool(_NAME_BEFORE.search(mention.text[:start])) and not _page(mention.text[start:end])


@lru_cache(maxsize=1 << 14)
def _is_other_name(before: str, name: str, after: str) -> bool:
    gazetteer, own = load_gazetteer(), _page(name)
    if folded("".join(before.split()[-1:])) in _OTHER_PLACE and (gazetteer.place(name) or not own):
        return True
    fronts = [before[m.start() :] for m in re.finditer(r"\b[A-ZÀ-Þ]", before)]
    backs = [
        after[: m.end()] for m in re.finditer(r"\w+", after) if folded(m[0]) not in words.COMPANY_SUFFIXES
    ]
    longer = {front + name + back for front in ("", *fronts) for back in ("", *backs)} - {name}
    # Only the name of a place is surely another's. "The Times" may well be the New York Times.
    places = filter(None, map(gazetteer.place, longer))
    return any(p.title != own and (p.relation in _PLACES or gazetteer.place(name)) for p in places)
