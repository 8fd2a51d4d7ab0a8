"""Families of labels: "pro-life" counts "pro-life group", "pro-life voter" and every other with the word."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from xcoref.core.errors import InputError
from xcoref.core.records.wording import wording
from xcoref.study.terms import holds

_FAMILY = re.compile(r'(?:["“][^"”]*["”]|[^,])+')
_WHOLE = re.compile(r'["“](.*)["”]')


class Family(NamedTuple):
    """Words that a label must hold, or a whole label in quotation marks. A bar joins alternatives."""

    name: str

    def holds(self, label: str) -> bool:
        return any(_fits(label, part.strip()) for part in self.name.split("|"))


def families(words: str | Iterable[str]) -> list[Family]:
    """The families in a list, or in a text with commas between them."""
    texts = (text.strip() for text in (_FAMILY.findall(words) if isinstance(words, str) else words))
    found = list(map(Family, dict.fromkeys(filter(None, texts))))
    for family in found:
        if not all(any(map(str.isalnum, part)) for part in family.name.split("|")):
            raise InputError(f"{family.name!r} lacks a word; write words such as 'unhoused, child|minor'")
    return found


def _fits(label: str, part: str) -> bool:
    if whole := _WHOLE.fullmatch(part):
        return label == wording(whole[1]) or (holds(label, whole[1]) and holds(whole[1], label))
    return holds(label, part) or all(holds(label, word) for word in part.split())
