"""The words of a mention that the report compares between outlets: its head, and what describes it."""

from __future__ import annotations

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise

from xcoref.records.chains import Mention
from xcoref.records.result import Result
from xcoref.resources.wordnet import load_wordnet
from xcoref.study.inflection import noun_forms, nouns, singular_of_name
from xcoref.study.labels import core, only_counts

_WORD = re.compile(r"(?:[^\W\d_]\.){2,}|\w+(?:(?:-|['’](?![sS]\b))\w+)*")
_IN_A_CLAUSE = re.compile(r"[\w,] $")


class Terms:
    """A name stays whole, a plural counts with its singular, and words that count or point are left out.

    "Many Central American Caravans" has the head "caravan" and the modifier "Central American".
    """

    def __init__(self, result: Result) -> None:
        texts = {article.id: article.text for article in result.articles}
        self._uses: Counter[str] = Counter()
        self._pairs: Counter[tuple[str, str]] = Counter()
        # For each phrase, the offset from which its capitals are owed to no headline and no sentence's start.
        self._meant_from: dict[str, int] = {}
        for m in result.mentions:
            words = _WORD.findall(m.text)
            self._uses.update(words)
            self._pairs.update(pairwise(words))
            self._uses[m.head] += 1
            text, (start, end) = texts[m.doc], m.sentence_span
            if self._meant_from.get(m.text) != 0 and not _in_title_case(text[start:end]):
                self._meant_from[m.text] = (
                    0 if _IN_A_CLAUSE.search(text, max(start, m.start - 3), m.start) else 1
                )

    def of(self, mention: Mention) -> tuple[str, tuple[str, ...]]:
        if mention.pronoun:
            return "", ()
        start, end, lemma = core(mention)
        names = self._names(mention.text)
        whole = next((mention.text[a:b] for a, b in names if a <= start < b), "")
        head = self._singular_name(whole) if whole else self._head(mention.text, start, end, lemma)
        wholes = [*_WORD.findall(mention.text), *(mention.text[a:b] for a, b in names)]
        within = {part.lower(): one for one in wholes for part in re.split("[ -]", one)}
        modifiers = (within.get(word.lower(), word) for word in mention.modifiers if _says_something(word))
        own = {head.lower(), whole.lower(), lemma, mention.text[start:end].lower()}
        return head, tuple(dict.fromkeys(word for word in modifiers if word.lower() not in own))

    def _usually_capital(self, word: str) -> bool:
        return self._uses[word] > sum(self._uses[form] for form in noun_forms(word.lower()))

    def _in_a_name(self, text: str, start: int, end: int) -> bool:
        """Whether a word's capital is meant: "Court" in "the Supreme Court", but no title before a name."""
        word = text[start:end]
        if not word[:1].isupper() or only_counts(word):
            return False
        meant = start >= self._meant_from.get(text, end)
        return self._usually_capital(word) or (meant and nouns().category(word.lower()) != "person")

    def _names(self, text: str) -> list[tuple[int, int]]:
        """The names of two or more words."""
        runs: list[list[re.Match[str]]] = []
        for word in _WORD.finditer(text):
            if self._in_a_name(text, *word.span()):
                if runs and self._one_name(runs[-1][-1], word):
                    runs[-1].append(word)
                else:
                    runs.append([word])
        return [(run[0].start(), run[-1].end()) for run in runs if len(run) > 1]

    def _one_name(self, left: re.Match[str], right: re.Match[str]) -> bool:
        between = left.string[left.end() : right.start()]
        if between == " and ":  # "Food and Drug Administration" is one name, and "Peru and Chile" are two
            return not (self._usually_capital(left[0]) and self._usually_capital(right[0]))
        in_lower_case = sum(self._pairs[first, right[0].lower()] for first in {left[0], left[0].lower()})
        return between in (" ", ". ", " of ") and in_lower_case <= self._pairs[left[0], right[0]]

    def _head(self, text: str, start: int, end: int, lemma: str) -> str:
        word = text[start:end]
        if not _says_something(lemma):
            return ""
        front, hyphen, last = lemma.rpartition("-")
        if hyphen and last.endswith("s") and self._uses[last[:-1]]:
            return f"{front}-{last[:-1]}"
        if not word[:1].isupper() or not word.lower().startswith(lemma):
            return lemma
        # A parser takes the "Caravans" of a headline for a name, and leaves it in the plural.
        common = min((form for form in sorted(noun_forms(lemma)) if self._uses[form]), key=len, default="")
        if self._usually_capital(word) or (common == lemma and self._in_a_name(text, start, end)):
            return self._singular_name(word[: len(lemma)])
        return common or lemma

    def _singular_name(self, name: str) -> str:
        last = name.split()[-1].lower()
        return name[:-1] if singular_of_name(last) == last[:-1] else name


@lru_cache(maxsize=1 << 14)
def senses(head: str) -> tuple[int, ...]:
    """WordNet's numbers for a head word's first senses and their parents. Kindred words share some."""
    wordnet, word = load_wordnet(), head.partition(" of ")[0].rpartition(" ")[2].lower()
    own = [
        sense for pos in "nv" for sense in wordnet.synsets(word, pos)[:2] if not wordnet.is_instance(sense)
    ]
    return tuple(sorted({*own, *(parent for sense in own for parent in wordnet.hypernyms(sense))}))


def _says_something(word: str) -> bool:
    return sum(map(str.isalpha, word)) > 1 and not only_counts(word)


@lru_cache(maxsize=16)
def _in_title_case(sentence: str) -> bool:
    long = [word for word in _WORD.findall(sentence) if len(word) > 3]
    return 4 * sum(word.islower() for word in long) < len(long)
