"""Articles as read, and documents as parsed. Offsets count code points, end excluded."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

Kind = Literal["entity", "event"]


@dataclass(frozen=True)
class Article:
    """One article. Every offset points into ``text``; the other fields are metadata."""

    id: str
    text: str
    title: str = ""
    outlet: str = ""
    date: str = ""  # ISO 8601, or empty
    group: str = ""  # the user's grouping of outlets, such as "left"
    source: str = ""  # the file, and the row or member in it
    meta: Mapping[str, str] = field(default_factory=dict)  # byline, url, section...

    def __repr__(self) -> str:
        facts = filter(None, [self.outlet, self.date, f"{len(self.text):,} characters"])
        return f"<Article {self.id!r}: {', '.join(facts)}>"


@dataclass(frozen=True)
class Intake:
    """What became of one input: read, empty, paywalled, duplicate, not-english or failed."""

    source: str
    status: str
    used: bool
    doc: str = ""
    detail: str = ""


@dataclass(frozen=True)
class Topic:
    """The articles on one story, with an account of every input."""

    name: str
    articles: tuple[Article, ...]
    intake: tuple[Intake, ...] = ()


class Span(NamedTuple):
    """A stretch of one document. Spans of different ``kind`` never share a chain."""

    doc: str
    start: int
    end: int
    kind: Kind | None = None


class Token(NamedTuple):
    """A word. Every parser's labels are mapped to those of spaCy's English models."""

    i: int  # position in the document
    text: str
    start: int
    end: int
    lemma: str
    pos: str  # Universal part of speech
    tag: str  # Penn Treebank tag
    dep: str  # ClearNLP dependency label
    head: int  # a root is its own head
    ent: str  # OntoNotes entity label, or empty
    sentence: int


class Entity(NamedTuple):
    """A named entity, as a range of tokens."""

    first: int
    stop: int
    label: str


@dataclass(frozen=True, eq=False)
class Document:
    """A parsed article. White space makes no tokens, and no sentence crosses a paragraph."""

    article: Article
    tokens: tuple[Token, ...]
    entities: tuple[Entity, ...]

    @property
    def id(self) -> str:
        return self.article.id

    @property
    def text(self) -> str:
        return self.article.text

    @cached_property
    def sentences(self) -> tuple[range, ...]:
        """The token positions of each sentence."""
        firsts = [t.i for t in self.tokens if t.i == 0 or t.sentence != self.tokens[t.i - 1].sentence]
        return tuple(map(range, firsts, [*firsts[1:], len(self.tokens)]))

    def children(self, i: int, *deps: str) -> list[Token]:
        """The dependents of token ``i`` in text order, only those labelled ``deps`` if any are given."""
        children = self._children[i]
        if not deps:
            return children
        found = []
        for child in children:  # the most frequent call of a run, and faster than a comprehension
            if child.dep in deps:
                found.append(child)
        return found

    def subtree(self, i: int) -> list[int]:
        """Token ``i`` and everything under it, in text order."""
        found = [i]
        for j in found:
            for child in self._children[j]:
                found.append(child.i)
        return sorted(found)

    def entity_at(self, i: int) -> Entity | None:
        return self._entity_of.get(i)

    def token_range(self, start: int, end: int) -> range:
        """The tokens that overlap the characters ``start`` to ``end``."""
        return range(bisect_right(self._ends, start), bisect_left(self._starts, end))

    def slice(self, first: int, stop: int) -> str:
        """The text of a range of tokens."""
        return self.text[self.tokens[first].start : self.tokens[stop - 1].end]

    @cached_property
    def _children(self) -> list[list[Token]]:
        children: list[list[Token]] = [[] for _ in self.tokens]
        for token in self.tokens:
            if token.head != token.i:
                children[token.head].append(token)
        return children

    @cached_property
    def _entity_of(self) -> dict[int, Entity]:
        return {i: entity for entity in self.entities for i in range(entity.first, entity.stop)}

    @cached_property
    def _starts(self) -> list[int]:
        return [token.start for token in self.tokens]

    @cached_property
    def _ends(self) -> list[int]:
        return [token.end for token in self.tokens]


def is_hyphen(tokens: Sequence[Token], i: int) -> bool:
    """Whether token ``i`` is a hyphen with no space on either side."""
    joined = 0 < i < len(tokens) - 1 and tokens[i - 1].end == tokens[i].start == tokens[i + 1].start - 1
    return joined and tokens[i].text == "-"
