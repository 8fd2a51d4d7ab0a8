"""What the study's page needs to compare labels: their families by a word, and the test of a difference."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, product
from typing import Any, NamedTuple

from xcoref.core.errors import InputError
from xcoref.resources.wordnet import load_wordnet
from xcoref.study.coding import LISTED
from xcoref.study.contrast import LEVEL, p_values
from xcoref.study.families import families
from xcoref.study.intervals import Tally
from xcoref.study.phrases import TokenizedPhrase, words_of
from xcoref.study.selection import VOICES
from xcoref.study.terms import holds
from xcoref.writing.study_data import rows_of

_MOST_PAIRS = 3  # of groups, for a static page to hold the test of each


class Comparison(NamedTuple):
    """The choices on the page that a test depends on. An empty ``second`` stands for all others."""

    concept: str
    voice: str
    listed: str
    unit: str
    by: str
    first: str
    second: str


class Comparisons:
    """Works on the page's own data, so that both count the same mentions."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._data = data
        self._concepts = {concept["key"]: concept for concept in data["concepts"]}

    @cached_property
    def _labels(self) -> dict[int, str]:
        used = {row.label for concept in self._concepts.values() for row in rows_of(concept["mentions"])}
        return {n: self._data["texts"][n] for n in sorted(used)}

    @cached_property
    def _by_form(self) -> dict[str, set[int]]:
        found = defaultdict(set)
        for n, label in self._labels.items():
            for form in _forms(label):
                found[form].add(n)
        return found

    def _holders(self, word: str) -> list[int]:
        near = set().union(*(self._by_form.get(form, ()) for form in _forms(word)))
        return [n for n in sorted(near) if _holds(self._labels[n], word)]

    @cached_property
    def words(self) -> dict[str, list[int]]:
        """Each word of a label with the labels that hold it. "Child" stands for "children" too."""
        words = {word for label in self._labels.values() for word in label.split()}
        found: dict[str, list[int]] = {}
        taken: set[tuple[str, tuple[int, ...]]] = set()
        for word in sorted(words, key=lambda word: (len(word), word)):
            if holders := self._holders(word):
                keys = {(form, tuple(holders)) for form in _whole_forms(word)}
                if taken.isdisjoint(keys):
                    found[word] = holders
                taken |= keys
        return found

    def spellings(self) -> dict[str, str]:
        """Other ways to type each of ``words``, for a page that cannot ask: "children" for "child"."""
        by_holders = {tuple(holders): word for word, holders in self.words.items()}
        typed = {word for label in self._labels.values() for word in label.split()}
        typed |= {part for word in typed for part in word.split("-")}
        irregular = load_wordnet().irregular_forms("n")
        typed |= {form for form, bases in irregular.items() if not typed.isdisjoint(bases)}
        typed |= {_plural(label.rpartition(" ")[2]) for label in self._labels.values()}
        others = ((word, tuple(self._holders(word))) for word in sorted(typed - self.words.keys()))
        return {word: by_holders[holders] for word, holders in others if holders in by_holders}

    def family(self, text: str) -> list[str]:
        """The labels that some typed words count."""
        found = families([text])
        return [label for label in self._labels.values() if any(family.holds(label) for family in found)]

    @cached_property
    def _words_in(self) -> dict[int, list[str]]:
        found = defaultdict(list)
        for word, holders in self.words.items():
            for n in holders:
                found[n].append(word)
        return found

    def test(self, choices: Comparison) -> dict[str, Any]:
        """The adjusted p of each tested label or word, the surest difference first."""
        data, concept = self._data, self._concepts.get(choices.concept)
        division = next((d for d in data["divisions"] if d["name"] == choices.by), None)
        if not (concept and division):
            raise InputError(f"the study has no concept {choices.concept!r} to compare by {choices.by!r}")
        first, second = Tally(), Tally()
        for row in rows_of(concept["mentions"]):
            kind, article = data["kinds"][row.kind], data["sentences"][row.sentence][0]
            if choices.voice in ("both", kind["voice"]) and (kind["how"] == LISTED or not choices.listed):
                names = self._words_in[row.label] if choices.unit == "word" else [data["texts"][row.label]]
                value = division["values"][division["of"][article]]
                if value == choices.first:
                    first.add(article, *names)
                elif choices.second in (value, ""):
                    second.add(article, *names)
        return {"level": LEVEL, "p": [(name, round(p, 4)) for name, p in p_values(first, second).items()]}

    def usual_tests(self) -> Iterator[Comparison]:
        """Those that a static page holds: one pair for every concept, and more for those that lead."""
        for key, concept in self._concepts.items():
            units = ("label", "word") if concept["leads"] else ("label",)
            listed = ("", "1") if "include" in concept else ("",)
            pairs = _pairs(self._data["divisions"], concept["leads"])
            for voice, only, unit, pair in product(VOICES, listed, units, pairs):
                yield Comparison(key, voice, only, unit, *pair)


def _pairs(divisions: Sequence[Mapping[str, Any]], several: bool) -> Iterator[Iterable[str]]:
    for division in divisions[: 2 if several else 1]:
        pairs = list(combinations(division["values"], 2))
        for pair in pairs if several and len(pairs) <= _MOST_PAIRS else [division["pair"]]:
            yield division["name"], *pair


_holds = lru_cache(maxsize=1 << 16)(holds)


def _plural(noun: str) -> str:
    for ending, plural in (("(?<=[^aeiou])y$", "ies"), ("man$", "men"), ("^person$", "people")):
        if re.search(ending, noun):
            return re.sub(ending, plural, noun)
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def _phrases(text: str) -> list[TokenizedPhrase]:
    phrase = TokenizedPhrase(tuple(words_of(text)), 0, text)
    return [phrase, *phrase.closed_up()]


@lru_cache(maxsize=1 << 15)
def _forms(text: str) -> frozenset[str]:
    """Each form of each word of a text, and of each two neighbours as one word."""
    return frozenset(form for phrase in _phrases(text) for word in phrase.words for form in word.forms)


@lru_cache(maxsize=1 << 15)
def _whole_forms(word: str) -> frozenset[str]:
    return frozenset(form for p in _phrases(word) if len(p.words) == 1 for form in p.words[0].forms)
