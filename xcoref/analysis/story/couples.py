"""Two people whom a story names together and then calls "the pair"."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from xcoref.analysis import words
from xcoref.analysis.bearers import Bearer
from xcoref.analysis.names import Name
from xcoref.records.document import Document

_REACH = 3  # sentences
_GAP = 6  # tokens between the two names, which leaves room for a title


class Couple(NamedTuple):
    members: frozenset[Bearer]
    names: tuple[Name, Name] | None = None  # where "A and B" stands; None for a noun such as "the pair"


def couples(names: Sequence[Name], bearer_of: Mapping[Name, Bearer]) -> dict[tuple[Document, int], Couple]:
    """By the position of each "and", and of each noun that takes one up."""
    joined, nouns = {}, {}
    persons = [name for name in names if bearer_of[name].category == "person"]
    for a, b in zip(persons, persons[1:], strict=False):
        document, tokens = a.document, a.document.tokens
        if b.document is not document or not 0 < b.first - a.stop <= _GAP or tokens[a.stop].text != "and":
            continue
        if a.head.dep == "conj" or b.head.dep != "conj":
            continue
        members = frozenset((bearer_of[a], bearer_of[b]))
        joined[document, a.stop] = Couple(members, (a, b))
        last = document.sentences[min(a.head.sentence + _REACH, len(document.sentences) - 1)]
        for token in tokens[b.stop : last.stop]:
            bare = not document.children(token.i, "prep", "compound")
            if (
                token.lemma in words.COUPLES
                and bare
                and any(t.lemma == "the" for t in document.children(token.i))
            ):
                nouns[document, token.i] = Couple(members)
    called = {couple.members for couple in nouns.values()}
    return {place: couple for place, couple in joined.items() if couple.members in called} | nouns
