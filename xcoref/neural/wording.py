"""What a mention's words say: its pronoun class, head, names and content words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

_PRONOUN_CLASSES = (
    "i me my mine myself",
    "you your yours yourself yourselves thou thee thy thine thyself ye",
    "he him his himself",
    "she her hers herself",
    "it its itself",
    "we us our ours ourselves",
    "they them their theirs themselves 'em",
    "this that",
    "these those",
    "who whom whose which",
)
PRONOUNS = {word: n for n, words in enumerate(_PRONOUN_CLASSES, 1) for word in words.split()}
PRONOUN_KINDS = len(_PRONOUN_CLASSES) + 1  # 0 is no pronoun

_PREPOSITIONS = "of in on at for from with by to about as between among under over near without against into"
_CLAUSE_OPENERS = "than like who whom whose which that where when , ( -- : ;"
_EMPTY_WORDS = "a an the and or 's s is are was were be been mr mr. mrs mrs. ms ms."
_AFTER_HEAD = frozenset(_PREPOSITIONS.split() + _CLAUSE_OPENERS.split())
_STOP = _AFTER_HEAD.union(_EMPTY_WORDS.split())
_GENDERS = dict.fromkeys(("he", "him", "his", "himself", "mr"), "m") | dict.fromkeys(
    ("she", "her", "hers", "herself", "mrs", "ms"), "f"
)
_SUFFIX = re.compile(r"(?<=...)(ing|ed|es|s|e)$")


class Wording(NamedTuple):
    """Sets, so that a cluster's wording is the union of its mentions'. A pronoun has at most a gender."""

    texts: frozenset[str]
    contents: frozenset[str]  # the content words together, in one string
    heads: frozenset[str]
    words: frozenset[str]
    names: frozenset[str]
    numbers: frozenset[str]
    initials: frozenset[str]
    genders: frozenset[str]  # said by a pronoun or a courtesy title

    @property
    def is_pronoun(self) -> bool:
        return not self.texts

    @property
    def name(self) -> frozenset[str]:
        """The capitalised words, if the head is one of them."""
        return self.names if self.heads <= self.names else frozenset()


NO_WORDING = Wording(*[frozenset[str]()] * len(Wording._fields))


def pronoun_class(words: Sequence[str]) -> int:
    """0 unless the mention is one pronoun. Pronouns of one class are compatible."""
    return PRONOUNS.get(words[0].lower().strip('"'), 0) if len(words) == 1 and words[0] != "US" else 0


def head_of(words: Sequence[str]) -> int:
    """The last word before the first post-modifier: a guess that needs no parser."""
    stop = next((i for i in range(1, len(words)) if words[i].lower() in _AFTER_HEAD), len(words))
    return next((i for i in reversed(range(stop)) if stem(words[i])), stop - 1)


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """A crude stem; empty for a stop word, a pronoun or punctuation."""
    lower = word.lower()
    if word != "US" and (lower in _STOP or lower in PRONOUNS):
        return ""
    letters = "".join(filter(str.isalnum, lower.removesuffix("'s")))
    return _SUFFIX.sub("", letters)[:7] if word.islower() or len(letters) > 4 else letters


def wording(words: Sequence[str]) -> Wording:
    opening = words[0].lower().strip('".')
    if pronoun_class(words):
        return NO_WORDING._replace(genders=frozenset(_GENDERS.get(opening, "")))
    content = [(word.lstrip("\"'"), found) for word in words if (found := stem(word))]
    names = [found for word, found in content if word[0].isupper()]
    stems = frozenset(found for _, found in content)
    return Wording(
        frozenset([" ".join(words).lower()]),
        frozenset([" ".join(sorted(stems))] if stems else []),
        frozenset([stem(words[head_of(words)])]) - {""},
        stems,
        frozenset(names),
        frozenset(found for _, found in content if found[0].isdigit()),
        frozenset(["".join(name[0] for name in names)] if len(names) > 1 else []),
        frozenset(
            _GENDERS.get(opening, "") if opening not in PRONOUNS and len(names) == len(words) - 1 else ""
        ),
    )


def union(wordings: Iterable[Wording]) -> Wording:
    return Wording(*(frozenset[str]().union(*sets) for sets in zip(*wordings, strict=True)))
