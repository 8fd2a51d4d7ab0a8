"""The words of a mention that the report compares between outlets: its head, and what describes it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from xcoref.records.chains import Mention
from xcoref.resources.wordnet import load_wordnet
from xcoref.study.inflection import noun_forms, singular_of_name
from xcoref.study.labels import core, only_counts

_WORD = re.compile(r"(?:[^\W\d_]\.){2,}|\w+(?:(?:-|['’](?![sS]\b))\w+)*")


class Terms:
    """A name stays whole, a plural counts with its singular, and words that count or point are left out.

    "Many Central American Caravans" has the head "caravan" and the modifier "Central American".
    """

    def __init__(self, mentions: Iterable[Mention]) -> None:
        self._uses: Counter[str] = Counter()
        for mention in mentions:
            self._uses.update(_WORD.findall(mention.text))
            self._uses[mention.head] += 1

    def of(self, mention: Mention) -> tuple[str, tuple[str, ...]]:
        if mention.pronoun:
            return "", ()
        start, end, lemma = core(mention)
        names = self._names(mention.text)
        whole = next((mention.text[a:b] for a, b in names if a <= start < b), "")
        head = self._singular_name(whole) if whole else self._head(mention.text[start:end], lemma)
        wholes = [*_WORD.findall(mention.text), *(mention.text[a:b] for a, b in names)]
        within = {part.lower(): one for one in wholes for part in re.split("[ -]", one)}
        modifiers = (within.get(word.lower(), word) for word in mention.modifiers if _says_something(word))
        own = {head.lower(), whole.lower(), lemma, mention.text[start:end].lower()}
        return head, tuple(dict.fromkeys(word for word in modifiers if word.lower() not in own))

    def _names(self, text: str) -> list[tuple[int, int]]:
        """Runs of two or more words that the story usually writes with a capital."""
        runs: list[list[re.Match[str]]] = []
        for word in _WORD.finditer(text):
            usual = self._uses[word[0]] > sum(self._uses[form] for form in noun_forms(word[0].lower()))
            if word[0][0].isupper() and usual and not only_counts(word[0]):
                if runs and text[runs[-1][-1].end() : word.start()] in (" ", ". ", " of "):
                    runs[-1].append(word)
                else:
                    runs.append([word])
        return [(run[0].start(), run[-1].end()) for run in runs if len(run) > 1]

    def _head(self, word: str, lemma: str) -> str:
        if not _says_something(lemma):
            return ""
        front, hyphen, last = lemma.rpartition("-")
        if hyphen and last.endswith("s") and self._uses[last[:-1]]:
            return f"{front}-{last[:-1]}"
        if lemma != word.lower() or not word[:1].isupper():
            return lemma
        # A parser takes the "Caravans" of a headline for a name, and leaves it in the plural.
        return min(
            (f for f in noun_forms(lemma) if self._uses[f]), key=len, default=self._singular_name(word)
        )

    def _singular_name(self, name: str) -> str:
        last = name.split()[-1].lower()
        return name[:-1] if singular_of_name(last) == last[:-1] else name


@lru_cache(maxsize=1 << 16)
def senses(head: str) -> tuple[int, ...]:
    """WordNet's numbers for a common word's first senses and their parents. Kindred words share some."""
    wordnet = load_wordnet()
    own = [sense for pos in "nv" for sense in wordnet.synsets(head, pos)[:2] if head.islower()]
    return tuple(sorted({*own, *(parent for sense in own for parent in wordnet.hypernyms(sense))}))


def _says_something(word: str) -> bool:
    return sum(map(str.isalpha, word)) > 1 and not only_counts(word)
