"""Wordings: what is left of a mention when case, spacing and a leading article are set aside."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from xcoref.core.records.chains import ChainType, Mention

NO_OUTLET = "(no outlet)"

TYPE_LABELS = {
    ChainType.PERSON_NE: "person",
    ChainType.PERSON_NN: "person",
    ChainType.PERSON_NES: "group",
    ChainType.PERSON_NNS: "group",
    ChainType.GROUP_NE: "organisation",
    ChainType.GROUP: "group",
    ChainType.COUNTRY_NE: "country or place",
    ChainType.COUNTRY: "country or place",
    ChainType.MISC: "event or thing",
}

_PLAIN_MARKS = str.maketrans("‘’‚ʼ“”„‐‑‒–—―", "''''\"\"\"------", "\u00ad\u200b\ufeff")
_ARTICLE = re.compile(r"(?i)^(?:the|an?) (?=\S)")
_POSSESSIVE = re.compile(r"(?<=\S) ?['’]s$|(?<=s)['’]$")
_WORD = re.compile(r"\w+(?:[-'’.]\w+)*")


def one_line(text: str) -> str:
    return " ".join(text.split())


def shorten(text: str, length: int) -> str:
    text = one_line(text)
    return text if len(text) <= length else text[: length - 3].rstrip() + "..."


def printable(line: str) -> str:
    """A line without the control characters by which an article could steer the terminal."""
    return "".join(char if char.isprintable() else " " for char in line)


@lru_cache(maxsize=16384)
def spelling(text: str) -> str:
    """A phrase on one line, without its leading article or its possessive ending."""
    return _POSSESSIVE.sub("", _ARTICLE.sub("", one_line(text)))


@lru_cache(maxsize=16384)
def wording(text: str) -> str:
    """The key under which mentions are counted together: "The Caravan’s" and "a caravan" share one."""
    text = spelling(text if text.isascii() else text.translate(_PLAIN_MARKS))
    return "u.s." if text in ("US", "U.S") else text.lower()  # "US" is not the pronoun


def by_wording(mentions: Iterable[Mention]) -> list[tuple[str, list[Mention]]]:
    """Each wording in its commonest spelling, with its mentions: most frequent first, pronouns last."""
    groups: dict[tuple[bool, str], list[Mention]] = {}
    for mention in mentions:
        groups.setdefault((mention.pronoun, wording(mention.text)), []).append(mention)
    ordered = sorted(groups.values(), key=lambda group: (group[0].pronoun, -len(group), group[0].id))
    return [(Counter(spelling(m.text) for m in group).most_common(1)[0][0], group) for group in ordered]


def typical(mentions: Iterable[Mention]) -> Mention:
    """The first mention with the commonest wording, a pronoun only if there is nothing else."""
    return by_wording(mentions)[0][1][0]


def count_words(text: str) -> int:
    """The denominator of rates. "U.S.", "don't" and "well-known" are one word each."""
    return len(_WORD.findall(text))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
