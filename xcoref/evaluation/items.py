"""Keys and responses in one plain form."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xcoref.core.records.chains import Merge

# The list is part of concept F1's definition, so it does not follow the parser's tags.
_PRONOUNS = frozenset({
    "i", "me", "my", "mine", "myself", "we", "us", "our", "ours", "ourselves", "you", "your", "yours",
    "yourself", "he", "him", "his", "himself", "she", "her", "hers", "herself", "it", "its", "itself",
    "they", "them", "their", "theirs", "themselves", "who", "whom", "whose", "which", "that", "this",
})  # fmt: skip
MIN_OVERLAP = 0.3


class Item(NamedTuple):
    """A mention of a key or of a response."""

    doc: str
    start: int
    end: int
    text: str
    chain: str
    type: str = ""
    confidence: float = 1.0
    scored: bool = True  # false where the labels are incomplete, or cover another kind of mention
    referent: str = ""  # in a response with two levels
    part: str = ""  # in a key: see GoldMention
    loaded: bool = False

    @property
    def position(self) -> tuple[str, int, int]:
        return self.doc, self.start, self.end

    @property
    def is_pronoun(self) -> bool:
        return self.text != "US" and self.text.lower() in _PRONOUNS


@dataclass(frozen=True)
class Outcome:
    """What one system made of one unit, beside the key. Merges hold places in ``response``."""

    unit: str
    key: Sequence[Item]
    response: Sequence[Item]
    merges: Sequence[Merge] = ()


def near_matches(key: Sequence[Item], response: Sequence[Item]) -> list[tuple[int, int]]:
    """The places of mentions that cover about the same text, closest first."""
    return [(i, j) for _, i, j in sorted(_overlaps(key, response), reverse=True)]


def one_to_one(matches: Iterable[tuple[int, int]]) -> dict[int, int]:
    """The first match of each mention, on either side."""
    chosen: dict[int, int] = {}
    taken = set()
    for i, j in matches:
        if i not in chosen and j not in taken:
            chosen[i] = j
            taken.add(j)
    return chosen


def _overlaps(key: Sequence[Item], response: Sequence[Item]) -> Iterator[tuple[float, int, int]]:
    # A sweep through the text: only mentions that have begun and not ended can overlap the next.
    sides = [
        (m.doc, m.start, m.end, side, n) for side, ms in enumerate((key, response)) for n, m in enumerate(ms)
    ]
    active: list[tuple[str, int, int, int, int]] = []
    for current in sorted(sides):
        doc, start, end, side, n = current
        active = [other for other in active if other[0] == doc and other[2] > start]
        for _, first, last, other_side, k in active:
            share = (min(end, last) - start) / (max(end, last) - first)
            if other_side != side and share >= MIN_OVERLAP:
                yield (share, k, n) if side else (share, n, k)
        active.append(current)
