"""The interface of first-pass coreference."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from xcoref.core.records.document import Document, Span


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
