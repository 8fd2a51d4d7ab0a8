"""Articles that repeat another, such as wire copy, found in time linear in the number of words."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xcoref.reading.records import Draft

MIN_SHARE = 0.7
_MIN_PHRASES = 10
# A phrase that this many unlike articles share is a quotation or boilerplate, and is indexed no further.
_MAX_HOLDERS = 30
_ANCHORS = frozenset({"the", "a", "an", "of", "to", "in", "and", "that", "on", "for", "is", "was", "said"})
_LENGTH = 5
_WORD = re.compile(r"\w+")


class Copy(NamedTuple):
    draft: Draft
    original: Draft
    share: float  # of the copy's phrases, those that the original has too
    repeat: bool  # the same outlet gave the very same words before


def find_copies(drafts: Sequence[Draft]) -> Iterator[Copy]:
    """The longest version counts as the original; among equals, the earliest."""
    holders: dict[int, list[int]] = {}
    by_text: dict[int, Draft] = {}
    by_outlet: dict[tuple[str, int], Draft] = {}
    ordered = sorted(drafts, key=lambda d: (-len(d.text.split()), d.date or "9", d.id))
    for n, draft in enumerate(ordered):
        whole = hash(tuple(draft.text.split()))
        same, repeated = by_text.setdefault(whole, draft), by_outlet.setdefault((draft.outlet, whole), draft)
        if same is not draft:
            yield Copy(draft, same if repeated is draft else repeated, 1.0, repeated is not draft)
            continue
        phrases = _phrases(draft.text)
        shared = Counter(other for phrase in phrases for other in holders.get(phrase, ()))
        best = min(shared, key=lambda other: (-shared[other], other), default=None)
        if best is not None and len(phrases) >= _MIN_PHRASES and shared[best] >= MIN_SHARE * len(phrases):
            yield Copy(draft, ordered[best], shared[best] / len(phrases), False)
            continue
        for phrase in phrases:
            if len(known := holders.setdefault(phrase, [])) < _MAX_HOLDERS:
                known.append(n)


def _phrases(text: str) -> set[int]:
    """The five-word phrases that start with a function word: a sample that any copy draws alike."""
    words = _WORD.findall(text.lower())
    return {hash(tuple(words[i : i + _LENGTH])) for i, word in enumerate(words) if word in _ANCHORS}
