"""A term or a mention as words that can be compared, whatever their inflection and spelling."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from xcoref.study.inflection import noun_forms, nouns, verb_forms
from xcoref.study.spelling import CHANGING_PREFIXES, CHANGING_SUFFIXES, plain, plain_hyphens, spellings
from xcoref.text.analysis.words import word_set

ARTICLES = word_set("the a an")
_BEFORE = rf"(?i:(?:{'|'.join(sorted(CHANGING_PREFIXES))})-|(?:non|anti|vice)[- ])"
_AFTER = rf"(?i:-(?:{'|'.join(sorted(CHANGING_SUFFIXES))})\b)"
_AFFIX = re.compile(rf"\b(?:{_BEFORE}|(?i:non|anti|counter)(?=\w{{4}}))|{_AFTER}")


def _word_pattern(wildcards: str) -> re.Pattern[str]:
    """A hyphen parts words, but not from a prefix that changes them. "U.S." and "O'Neill" stay whole."""
    letters = rf"(?:[^\W_]|[\u00ad\u0300-\u036f{wildcards}])+"
    word = rf"(?:[^\W\d_]\.){{2,}}|{letters}(?:['’](?![sS]\b){letters})*"
    return re.compile(rf"(?P<prefix>{_BEFORE}{{0,3}})(?P<word>{word})(?P<suffix>{_AFTER}?)|['’][sS]\b")


_IN_TEXT, _IN_TERM = _word_pattern(""), _word_pattern("*?")


class Word(NamedTuple):
    text: str
    start: int
    end: int
    forms: frozenset[str]
    capitals: bool = False  # of a term: only capitals match, so that "ICE" is not "ice"
    pattern: re.Pattern[str] | None = None  # of a term's word with wildcards
    seam: int = 0  # of two words that are taken as one: the letters of the first

    def fits(self, other: Word) -> bool:
        """Whether this word of a term matches a word of a mention."""
        if self.pattern:
            # "healthcar*" reaches over the gap in "health care", but "health*" does not.
            reaches = not other.seam or len(stem(self.text)) > other.seam
            return reaches and any(map(self.pattern.fullmatch, other.forms))
        if self.forms.isdisjoint(other.forms) or (
            self.capitals and not other.text.removesuffix("s").isupper()
        ):
            return False
        # Two words are not the name that they would spell: "White House" and "Whitehouse".
        joined, closed = (self, other) if self.seam else (other, self)
        if joined.seam and " " in joined.text and closed.text.istitle():
            return nouns().wordnet.is_common_word(closed.text)
        return True


class TokenizedPhrase(NamedTuple):
    words: tuple[Word, ...]
    head: int  # its position
    text: str

    def closed_up(self) -> Iterator[TokenizedPhrase]:
        """The phrase with each two neighbours as one word: "healthcare bill" for "health care bill"."""
        for n, (left, right) in enumerate(zip(self.words, self.words[1:], strict=False)):
            if self.text[left.end : right.start] in (" ", "-", "_") and not left.pattern:
                key, text = plain(left.text), self.text[left.start : right.end].replace("_", " ")
                forms = frozenset(first + form for first in spellings(key) for form in right.forms)
                pattern = _pattern(text) if right.pattern else None
                word = Word(text, left.start, right.end, forms, False, pattern, len(key))
                words = (*self.words[:n], word, *self.words[n + 2 :])
                yield TokenizedPhrase(words, self.head - (n < self.head), self.text)


def words_of(text: str, *, wildcards: bool = False) -> list[Word]:
    found = (_IN_TERM if wildcards else _IN_TEXT).finditer(plain_hyphens(text))
    return [
        Word(m[0], *m.span(), _forms(m["prefix"], m["word"], m["suffix"]), False, _pattern(m[0]))
        for m in found
        if m["word"]
    ]


@lru_cache(maxsize=1 << 16)
def _forms(prefix: str, word: str, suffix: str) -> frozenset[str]:
    forms = forms_of(word)
    return frozenset(plain(prefix) + form + plain(suffix) for form in forms) if prefix or suffix else forms


@lru_cache(maxsize=1 << 16)
def forms_of(word: str) -> frozenset[str]:
    """Each singular that a word may have, in each spelling."""
    return frozenset(form for spelt in spellings(plain(word)) for form in noun_forms(spelt))


def has_affix(text: str) -> bool:
    return bool(_AFFIX.search(plain_hyphens(text)))


def without_affixes(word: Word) -> Word:
    """A word without what changes it into another: "citizens" for "non-citizens" and "noncitizens"."""
    return word._replace(forms=forms_of(_AFFIX.sub("", word.text)))


def as_verb(word: Word) -> Word:
    """As a verb, "separating" matches "separated". As a noun it does not."""
    forms = (form for spelt in spellings(plain(word.text)) for form in verb_forms(spelt))
    return word._replace(forms=word.forms.union(forms))


def stem(word: str) -> str:
    """The letters before a wildcard."""
    return re.split(r"[*?]", plain(word))[0]


@lru_cache(maxsize=1 << 14)
def _pattern(word: str) -> re.Pattern[str] | None:
    """An asterisk stands for any letters, and a question mark for one or none."""
    if "*" not in word and "?" not in word:
        return None
    first, *middle = (re.escape(part).replace(r"\?", ".?") for part in plain(word).split("*"))
    # Atomic groups keep the time linear, however many asterisks there are.
    return re.compile(
        first + "".join(f"(?>.*?{part})" for part in middle[:-1]) + "".join(f".*{p}" for p in middle[-1:])
    )
