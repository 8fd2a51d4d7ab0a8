"""Tokens back to running text, spaced as a parser expects it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

ESCAPES = {
    "``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]",
    "-LCB-": "{", "-RCB-": "}", "/.": ".", "/?": "?", "/-": "-",
}  # fmt: skip
_OPENING = frozenset({"(", "[", "{", "“", "‘", "``", "`", "$", "£", "€", "#", "-LRB-", "-LSB-", "-LCB-"})
_CLOSING = frozenset({")", "]", "}", "”", "’", "''", "%", "-RRB-", "-RSB-", "-RCB-", "/.", "/?"})
_STOP = re.compile(r"""[.,;:!?]+["'”’]*""")
_CLITIC = re.compile(r"n['’]t|['’](s|d|m|ll|re|ve)", re.IGNORECASE)
_CLITIC_TAILS = frozenset({"s", "t", "d", "m", "ll", "re", "ve"})
_FINISHED = re.compile(r"""[.!?…]["'”’)\]]*$""")
_DOMAINS = frozenset({"com", "org", "net", "gov", "edu"})


class Text(NamedTuple):
    text: str
    tokens: tuple[tuple[int, int], ...]
    sentences: tuple[range, ...]


def detokenize(sentences: Sequence[Sequence[str]], *, split_words: bool = False) -> Text:
    """Join sentences of tokens. One without a full stop, such as a headline, ends its paragraph.

    ``split_words`` says that the tokeniser also cut inside words: "U . S .", "7 . 5", "long - term".
    """
    pieces: list[str] = []
    tokens: list[tuple[int, int]] = []
    ranges = []
    length = 0
    for words in filter(None, sentences):
        gaps = ["" if joined else " " for joined in _joins(words, split_words)]
        gaps[0] = "" if not pieces else " " if _FINISHED.search("".join(pieces[-3:])) else "\n\n"
        for gap, word in zip(gaps, words, strict=True):
            word = ESCAPES.get(word, word)
            pieces.append(gap + word)
            length += len(pieces[-1])
            tokens.append((length - len(word), length))
        ranges.append(range(len(tokens) - len(words), len(tokens)))
    return Text("".join(pieces), tuple(tokens), tuple(ranges))


def _joins(words: Sequence[str], split_words: bool) -> list[bool]:
    """For each token, whether it touches the one before."""
    joins = [False] * (len(words) + 1)
    for i, opens in _quotes(words):
        joins[i + opens] = True
    for i, word in enumerate(words):
        before, after = words[i - 1] if i else "", words[i + 1] if i + 1 < len(words) else ""
        if word in _OPENING:
            joins[i + 1] = True
        elif word in _CLOSING or _STOP.fullmatch(word) or _CLITIC.fullmatch(word):
            joins[i] = True
        apostrophe = word in ("'", "’") and after.lower() in _CLITIC_TAILS
        if apostrophe or (split_words and _is_inner(before, word, after)):
            joins[i] = joins[i + 1] = True
    return joins[:-1]


def _quotes(words: Sequence[str]) -> Iterator[tuple[int, bool]]:
    """Each straight quotation mark, and whether it opens."""
    inside = {'"': False, "'": False}
    for i, word in enumerate(words):
        if word not in inside:
            inside['"'] ^= word.count('"') % 2 == 1
            continue
        before, after = words[i - 1] if i else "", words[i + 1] if i + 1 < len(words) else ""
        if word == "'" and after.lower() in _CLITIC_TAILS:
            continue
        possessive = word == "'" and before.endswith("s")
        opens = not (inside[word] or possessive or not after or _STOP.fullmatch(after))
        inside[word] = opens
        yield i, opens


def _is_inner(before: str, mark: str, after: str) -> bool:
    """Whether a punctuation mark stands inside a word or a number."""
    if not (before[-1:].isalnum() and after[:1].isalnum()):
        return False
    digits = before.isdigit() and after[0].isdigit()
    if mark == ".":
        return digits or len(before) == len(after) == 1 or after in _DOMAINS
    if mark == ",":
        return digits and len(before) <= 3 and len(after) == 3
    if mark in ("'", "’"):
        return before in ("O", "D", "o")
    return mark in ("-", "/") or (mark == ":" and digits)
