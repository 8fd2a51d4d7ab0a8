"""Mentions while they are being resolved: spans that still know their parse."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from xcoref.core.records.document import Document, Kind, Span, Token

_MODIFIER_DEPS = ("amod", "compound", "nmod", "poss", "nummod", "appos")
EMPTY_MODIFIERS = frozenset({"most", "many", "other", "so-called", "more", "same", "former"})


@dataclass(frozen=True, eq=False)
class Candidate:
    """A candidate phrase. ``id`` is its position in the topic, and breaks every tie."""

    id: int
    document: Document
    start: int
    end: int
    first: int  # token positions
    stop: int
    head: Token
    kind: Kind | None = None  # as the user gave it

    def __hash__(self) -> int:
        return self.id  # so that sets of candidates iterate alike in every process

    def __repr__(self) -> str:
        return f"<{self.id} {self.text!r}>"

    @cached_property
    def text(self) -> str:
        return self.document.text[self.start : self.end]

    @property
    def span(self) -> Span:
        return Span(self.document.id, self.start, self.end, self.kind)

    @property
    def tokens(self) -> tuple[Token, ...]:
        return self.document.tokens[self.first : self.stop]

    def holds(self, other: Candidate) -> bool:
        return other.document is self.document and self.first <= other.first and other.stop <= self.stop

    @cached_property
    def is_pronoun(self) -> bool:
        if self.head.text == "US":
            return False
        alone = self.stop - self.first == 1
        return self.head.tag in ("PRP", "PRP$", "WP", "WP$") or (alone and self.head.tag in ("DT", "WDT"))

    @property
    def is_verb(self) -> bool:
        return self.head.pos in ("VERB", "AUX")

    @property
    def is_plural(self) -> bool:
        return self.head.tag in ("NNS", "NNPS")

    @cached_property
    def modifiers(self) -> tuple[Token, ...]:
        """The head's adjectives, compounds, possessors, numbers and appositions inside the span."""
        return tuple(
            child
            for child in self.document.children(self.head.i, *_MODIFIER_DEPS)
            if self.first <= child.i < self.stop and child.text.lower() not in EMPTY_MODIFIERS
        )


def span_head(document: Document, tokens: range) -> Token:
    """The root of a span: of the words whose heads lie outside it, the one that governs most of it."""
    inside = document.tokens[tokens.start : tokens.stop]
    roots = [t for t in inside if (t.head == t.i or t.head not in tokens) and t.pos != "PUNCT"]
    if len(roots) <= 1:
        return roots[0] if roots else inside[-1]

    def rank(root: Token) -> tuple[bool, int, int]:
        content = root.pos in ("NOUN", "PROPN", "VERB", "PRON", "ADJ", "NUM")
        return content, sum(i in tokens for i in document.subtree(root.i)), root.i

    return max(roots, key=rank)


def make_candidates(
    documents: Iterable[Document], spans: Iterable[Span], heads: Mapping[Span, int] | None = None
) -> list[Candidate]:
    """Number the distinct spans in the order of ``documents``. Each span must overlap a token."""
    order = {document.id: (n, document) for n, document in enumerate(documents)}
    candidates = []
    for n, span in enumerate(sorted(set(spans), key=lambda s: (order[s.doc][0], s.start, -s.end))):
        document = order[span.doc][1]
        tokens = document.token_range(span.start, span.end)
        head = document.tokens[heads[span]] if heads and span in heads else span_head(document, tokens)
        candidates.append(
            Candidate(n, document, span.start, span.end, tokens.start, tokens.stop, head, span.kind)
        )
    return candidates
