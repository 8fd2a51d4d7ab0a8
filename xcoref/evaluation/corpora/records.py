"""Labelled documents."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from xcoref.core.errors import InputError
from xcoref.core.records.document import Article, Span

REPEATED = "repeated spans, each kept in the chain that opens first"


class GoldMention(NamedTuple):
    """A labelled span. Mentions corefer, in any documents of a corpus, if their ``chain`` is equal."""

    span: Span
    chain: str
    type: str = ""
    part: str = ""  # the named institution within its concept: "the FBI" within the United States
    loaded: bool = False  # it praises, blames or mocks
    tone: str = ""  # "blame" or "praise"


@dataclass(frozen=True, eq=False)
class GoldDocument:
    """An article with its labels, and with the corpus's own tokens if it has any."""

    article: Article
    mentions: tuple[GoldMention, ...]  # no span twice
    tokens: tuple[tuple[int, int], ...] = ()  # character offsets
    sentences: tuple[range, ...] = ()  # token positions
    validated: frozenset[int] | None = None  # the sentences whose labels are complete; None means all
    topic: str = ""  # the documents that are resolved together
    subtopic: str = ""

    @property
    def id(self) -> str:
        return self.article.id

    @property
    def words(self) -> list[str]:
        return [self.article.text[start:end] for start, end in self.tokens]

    def is_validated(self, start: int, end: int) -> bool:
        """Whether a stretch of text lies where the labels are complete."""
        if self.validated is None:
            return True
        first, last = (bisect_right(self._sentence_starts, offset) - 1 for offset in (start, end - 1))
        return self.validated.issuperset(range(first, last + 1))

    @cached_property
    def _sentence_starts(self) -> list[int]:
        return [self.tokens[sentence[0]][0] for sentence in self.sentences]


@dataclass(frozen=True, eq=False)
class Corpus:
    """Labelled documents, with a note on each kind of label that was changed or left out."""

    name: str
    documents: tuple[GoldDocument, ...]
    notes: tuple[str, ...] = ()

    def units(self, by: str = "topic") -> dict[str, list[GoldDocument]]:
        """The documents of each "topic", "subtopic" or "document"."""
        units: dict[str, list[GoldDocument]] = {}
        for document in self.documents:
            topic = document.topic or document.id
            name = {"topic": topic, "subtopic": document.subtopic or topic, "document": document.id}[by]
            units.setdefault(name, []).append(document)
        return units


class Notes(dict[str, list[str]]):
    """The labels that a reader changed or left out, by what became of them."""

    def add(self, what: str, case: str) -> None:
        self.setdefault(what, []).append(case)

    def distinct(self, article: Article, mentions: Iterable[GoldMention]) -> tuple[GoldMention, ...]:
        """Each span with its first label, in text order. Later labels are noted."""
        kept: dict[tuple[int, int], GoldMention] = {}
        for mention in mentions:
            _, start, end, _ = mention.span
            if (start, -end) in kept:
                self.add(REPEATED, f"{article.id}: {article.text[start:end]!r}")
            kept.setdefault((start, -end), mention)
        return tuple(kept[position] for position in sorted(kept))


def note(what: str, cases: Sequence[str]) -> list[str]:
    """One line that counts the cases and names the first few, or no line."""
    shown = "; ".join(cases[:3]) + ("; ..." if len(cases) > 3 else "")
    return [f"{what}: {len(cases)} ({shown})"] if cases else []


def checked_corpus(name: str, where: object, documents: Sequence[GoldDocument], notes: Notes) -> Corpus:
    """A corpus, if it has documents and no two share a name."""
    if not documents:
        raise InputError(f"{where}: no documents found")
    sources: dict[str, str] = {}
    for document in documents:
        source = document.article.source
        if document.id in sources:
            raise InputError(f"{source}: the document {document.id} is also in {sources[document.id]}")
        sources[document.id] = source
    lines = (line for what in sorted(notes) for line in note(what, notes[what]))
    return Corpus(name, tuple(documents), tuple(lines))
