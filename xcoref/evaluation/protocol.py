"""The choices that decide what a score means, and a corpus cut up accordingly."""

from __future__ import annotations

import logging
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from xcoref.core.errors import InputError
from xcoref.core.records.document import Span, Topic
from xcoref.evaluation.corpora import (
    Corpus,
    GoldDocument,
    read_conll,
    read_conllu,
    read_ecb,
    read_newswcl50,
    read_stories,
)
from xcoref.evaluation.items import Item

log = logging.getLogger(__name__)

KINDS = {"events": "event", "entities": "entity", "all": None}


@dataclass(frozen=True)
class Protocol:
    corpus: str  # newswcl50, ecb+, litbank, conllu or stories
    split: str = "all"
    mentions: str = "gold"  # or found
    singletons: bool = True
    unit: str = "topic"  # what is resolved at once: a topic, a subtopic or a document
    scope: str = "unit"  # or corpus: one key for all units, so that chains across them count as missed
    kind: str = "all"  # ECB+: events, entities or all
    text: str = "whole"  # ECB+: or validated

    @property
    def concepts_only(self) -> bool:
        """Where only the main concepts are labelled, the CoNLL metrics cannot judge found mentions."""
        return self.corpus in ("newswcl50", "stories") and self.mentions == "found"

    @property
    def headline(self) -> str:
        return "Concept F1" if self.concepts_only else "CoNLL F1"

    @property
    def title(self) -> str:
        split = [] if self.split == "all" else [self.split]
        kind = [] if self.kind == "all" else [self.kind]
        return ", ".join([self.corpus, *split, *kind, f"{self.mentions} mentions"])

    def describe(self, units: Sequence[Unit]) -> str:
        """The protocol in words, for the foot of a table."""
        sizes = Counter((self.scope == "unit" and u.name, m.chain) for u in units for m in u.key)
        documents, unit = sum(len(u.documents) for u in units), self.unit
        parts = [
            f"The key has {sizes.total():,} mentions in {len(sizes):,} chains, from {documents:,} "
            + ("document" if documents == 1 else "documents"),
            "Gold mentions are given" if self.mentions == "gold" else "Mentions are found in raw text",
        ]
        if self.concepts_only:
            parts.append("Pronouns, and gold chains of under five mentions, are not scored")
        elif self.singletons:
            parts.append("Singletons are kept")
        else:
            singletons = sum(size == 1 for size in sizes.values())
            parts.append(f"Singletons are removed from the key ({singletons:,}) and from the response")
        if self.corpus == "ecb+":
            seen = "the whole text is read" if self.text == "whole" else "no other is read"
            parts.append(f"Validated sentences are scored, and {seen}")
        if self.scope == "corpus":
            parts.append(f"Each gold {unit} ({len(units)}) is resolved alone; all are scored against one key")
        else:
            pooled = "gold chains" if self.concepts_only else "counts"
            gold = "" if unit == "document" else "gold "
            parts.append(
                f"Each {gold}{unit} ({len(units)}) is resolved and scored alone, and {pooled} are pooled"
            )
        return ". ".join(parts) + "."


@dataclass(frozen=True, eq=False)
class Unit:
    """Documents that are resolved together."""

    name: str
    documents: Sequence[GoldDocument]
    key: Sequence[Item]
    spans: Sequence[Span]  # the key's, without their chains and types

    @property
    def topic(self) -> Topic:
        return Topic(self.name, tuple(document.article for document in self.documents))


def load_corpus(protocol: Protocol, path: str | os.PathLike[str]) -> Corpus:
    """The corpus. What its reader left out is logged."""
    if protocol.corpus == "newswcl50":
        corpus = read_newswcl50(path)
    elif protocol.corpus == "stories":
        corpus = read_stories(path, protocol.split)
    elif protocol.corpus == "ecb+":
        corpus = read_ecb(path, protocol.split, validated_only=protocol.text == "validated")
    else:
        corpus = (read_conllu if protocol.corpus == "conllu" else read_conll)(path, protocol.split)
    for line in corpus.notes:
        log.warning("%s", line)
    return corpus


def make_units(corpus: Corpus, protocol: Protocol) -> list[Unit]:
    units = []
    for name, documents in corpus.units(protocol.unit).items():
        key, spans = [], []
        for document in documents:
            for span, chain, type, part, loaded, _ in document.mentions:
                if KINDS[protocol.kind] in (None, span.kind):
                    text = document.article.text[span.start : span.end]
                    key.append(
                        Item(span.doc, span.start, span.end, text, chain, type, part=part, loaded=loaded)
                    )
                    spans.append(span)
        units.append(Unit(name, documents, key, spans))
    if not any(unit.key for unit in units):
        raise InputError(f"{corpus.documents[0].article.source}: no coreference labels to score against")
    return units
