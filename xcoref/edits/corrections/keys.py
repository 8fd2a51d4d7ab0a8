"""Short keys for articles and mentions, made from their text, so that a correction can list many."""

from __future__ import annotations

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from xcoref.core.records.chains import Mention

_REACH = 16  # characters of context on each side
_EDGE = re.compile(r"(?<=[^\w\s,])\s|\n")  # where an article may once have begun or ended
_REMEMBERED = 512  # articles; the app asks for the same keys at every edit
_SAMPLED = 8  # sentences by which an article is known


def squeeze(text: str) -> str:
    """Without white space, which differs between exports of one article."""
    return "".join(text.replace("\ufeff", "").split())


@lru_cache(maxsize=_REMEMBERED)
def article_key(text: str) -> str:
    return _key(squeeze(text))


def sentence_keys(text: str) -> list[str]:
    """A sample of an article's sentences. Most of it outlasts a line that is added or changed."""
    return sorted({_key(squeeze(part)) for part in _EDGE.split(text) if part.strip()})[:_SAMPLED]


def mention_keys(text: str, mentions: Sequence[Mention]) -> dict[str, Mention]:
    """The mentions of one article, given in order, by key. An edit elsewhere leaves a key alone."""
    return dict(zip(_span_keys(text, tuple((m.start, m.end) for m in mentions)), mentions, strict=True))


@lru_cache(maxsize=_REMEMBERED)
def _span_keys(text: str, spans: tuple[tuple[int, int], ...]) -> list[str]:
    keys, passages = [], Counter[str]()
    for start, end in spans:
        before, after = _context(text, start, end)
        passage = _passage(before, text[start:end], after)
        passages[passage] += 1
        keys.append(_key(f"{passage} {passages[passage]}"))
    return keys


def earlier_keys(text: str, start: int, end: int) -> set[str]:
    """The key of a span, and those that it had if text has since been added before or after its article."""
    before, after = _context(text, start, end)
    befores = {squeeze(before[at:])[-_REACH:] for at in (0, *(e.end() for e in _EDGE.finditer(before)))}
    afters = {squeeze(after[:at])[:_REACH] for at in (None, *(e.start() for e in _EDGE.finditer(after)))}
    return {_key(f"{_passage(b, text[start:end], a)} 1") for b in befores for a in afters}


def _context(text: str, start: int, end: int) -> tuple[str, str]:
    return text[max(0, start - 8 * _REACH) : start], text[end : end + 8 * _REACH]


def _passage(before: str, mention: str, after: str) -> str:
    return f"{squeeze(before)[-_REACH:]} {squeeze(mention)} {squeeze(after)[:_REACH]}"


def _key(text: str) -> str:
    return f"{zlib.crc32(text.encode('utf-8', 'replace')):08x}"
