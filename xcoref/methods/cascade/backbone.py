"""The interface of first-pass coreference."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from xcoref.core.records.candidates import Candidate, span_head
from xcoref.core.records.document import Document, Span, Token

FIRST_PASS = "first pass"  # in place of a sieve's name, on the merges that a backbone made


class SpanLink(NamedTuple):
    """A backbone's claim that the span ``right`` refers to what ``left`` does."""

    left: Span
    right: Span
    rule: str
    score: float = 1.0
    reason: str = ""


class FirstPass(NamedTuple):
    """The mentions that a backbone saw, single ones included, and the links among them."""

    spans: list[Span]
    links: list[SpanLink]


class Backbone(Protocol):
    """Coreference over a topic's documents, read as one text."""

    @property
    def name(self) -> str:
        """With the model's version."""

    def resolve(self, documents: Sequence[Document], mentions: Sequence[Span] | None) -> FirstPass:
        """Link ``mentions`` if they are given, else the mentions that the backbone finds."""


def mention_finder(
    mentions: Sequence[Candidate], head_of: Callable[[Document, range], Token] = span_head
) -> Callable[[Span], Candidate | None]:
    """Matches a backbone's span to one of ``mentions`` by its offsets, else by its head word."""
    documents = {mention.document.id: mention.document for mention in mentions}
    by_offsets = {mention.span[:3]: mention for mention in mentions}
    by_head = {(mention.document, mention.head.i): mention for mention in reversed(mentions)}

    def find(span: Span) -> Candidate | None:
        if span[:3] in by_offsets or span.doc not in documents:
            return by_offsets.get(span[:3])
        document = documents[span.doc]
        tokens = document.token_range(span.start, span.end)
        return by_head.get((document, head_of(document, tokens).i)) if tokens else None

    return find
