"""Short keys for articles and mentions, made from their text, so that a correction can list many."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Iterable

from xcoref.records.chains import Mention

_REACH = 16  # characters of context on each side


def squeeze(text: str) -> str:
    """Without white space, which differs between exports of one article."""
    return "".join(text.replace("\ufeff", "").split())


def article_key(text: str) -> str:
    return _key(squeeze(text))


def mention_keys(text: str, mentions: Iterable[Mention]) -> dict[str, Mention]:
    """The mentions of one article, given in order, by key. An edit elsewhere leaves a key alone."""
    keys, passages = {}, Counter[str]()
    for m in mentions:
        before = squeeze(text[max(0, m.start - 8 * _REACH) : m.start])[-_REACH:]
        after = squeeze(text[m.end : m.end + 8 * _REACH])[:_REACH]
        passage = f"{before} {squeeze(m.text)} {after}"
        passages[passage] += 1
        keys[_key(f"{passage} {passages[passage]}")] = m
    return keys


def _key(text: str) -> str:
    return f"{zlib.crc32(text.encode('utf-8', 'replace')):08x}"
