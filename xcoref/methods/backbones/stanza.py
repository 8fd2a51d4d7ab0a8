"""Stanza's neural coreference over the concatenated articles.

Its memory grows with the square of the text's length, so it reads overlapping windows. Chains of two
windows join where they share a mention.
"""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from xcoref.core.records.candidates import span_head
from xcoref.core.records.document import Document, Span
from xcoref.methods.cascade.backbone import FirstPass, SpanLink
from xcoref.methods.cascade.graphs import components
from xcoref.text.parsing.stanza_models import load_pipeline

log = logging.getLogger(__name__)

WINDOW = 4000  # words: 64 MB for each word-by-word matrix
OVERLAP = 1000
_MAX_SENTENCE = 200  # the encoder takes whole sentences of up to 512 subwords
_RULE = "stanza"
_REASON = "Stanza's coreference model put them in one chain"


class _Sentence(NamedTuple):
    document: Document
    tokens: range


class StanzaBackbone:
    """``pipeline`` turns sentences of words into a Stanza document with chains. It reads our tokens."""

    def __init__(
        self,
        pipeline: Callable[[list[list[str]]], Any],
        name: str,
        window: int = WINDOW,
        overlap: int = OVERLAP,
    ) -> None:
        self._pipeline = pipeline
        self.name = name
        self._window = window
        self._overlap = overlap

    def resolve(self, documents: Sequence[Document], mentions: Sequence[Span] | None) -> FirstPass:
        chains = [chain for window in self._windows(documents) for chain in self._chains(window)]
        if mentions is not None:
            chains = list(_given_chains(chains, documents, mentions))
        spans = [span for chain in chains for span in chain] if mentions is None else mentions
        pairs = dict.fromkeys(pair for chain in chains for pair in pairwise(chain))
        return FirstPass(
            list(dict.fromkeys(spans)), [SpanLink(*pair, _RULE, reason=_REASON) for pair in pairs]
        )

    def _windows(self, documents: Sequence[Document]) -> Iterator[list[_Sentence]]:
        longest = min(_MAX_SENTENCE, self._window - self._overlap)
        sentences = (
            _Sentence(document, sentence[i : i + longest])
            for document in documents
            for sentence in document.sentences
            for i in range(0, len(sentence), longest)
        )
        window: list[_Sentence] = []
        size = 0
        for sentence in sentences:
            if size + len(sentence.tokens) > self._window:
                yield list(window)
                while size > self._overlap:
                    size -= len(window.pop(0).tokens)
            window.append(sentence)
            size += len(sentence.tokens)
        if window:
            yield window

    def _chains(self, window: list[_Sentence]) -> list[list[Span]]:
        words = [[_readable(document.tokens[i].text) for i in tokens] for document, tokens in window]
        try:
            found = self._pipeline(words)
        except ValueError as error:
            if "crossed two sentences" not in str(error) or len(window) == 1:
                raise
            log.warning(
                "Stanza refused a window that starts in %s; reading it in halves", window[0].document.id
            )
            return self._chains(window[: len(window) // 2]) + self._chains(window[len(window) // 2 :])
        return [list(dict.fromkeys(_spans(chain, window))) for chain in found.coref]


def _readable(word: str) -> str:
    """The word without characters that the encoder drops. Stanza fails on a word that has no others."""
    return "".join(c for c in word if c.isprintable() and c not in " \ufffd\u2581") or "_"


def _spans(chain: Any, window: list[_Sentence]) -> Iterator[Span]:
    for mention in chain.mentions:
        if not isinstance(mention.start_word, tuple):  # a tuple is a dropped pronoun, which has no text
            document, tokens = window[mention.sentence]
            if inside := tokens[mention.start_word : mention.end_word]:
                yield Span(document.id, document.tokens[inside[0]].start, document.tokens[inside[-1]].end)


def _given_chains(
    chains: list[list[Span]], documents: Sequence[Document], mentions: Sequence[Span]
) -> Iterator[list[Span]]:
    """The chains among the given mentions, which found spans match by offsets, else by head."""
    by_id = {document.id: document for document in documents}

    def head(span: Span) -> tuple[str, int] | None:
        tokens = by_id[span.doc].token_range(span.start, span.end)
        return (span.doc, span_head(by_id[span.doc], tokens).i) if tokens else None

    shortest_last = sorted(mentions, key=lambda span: (span.start - span.end, span.start, span.kind or ""))
    exact = {span[:3]: span for span in shortest_last}
    by_head = {head(span): span for span in shortest_last}
    # Join the windows first: the mention that two of them share may not be among the given ones.
    edges = [pair for chain in chains for pair in pairwise(chain)]
    for chain in components((span for edge in edges for span in edge), edges):
        matches = (exact.get(span[:3]) or by_head.get(head(span)) for span in chain)
        given = list(dict.fromkeys(filter(None, matches)))
        for kind in dict.fromkeys(span.kind for span in given):
            yield [span for span in given if span.kind == kind]


def load_stanza_backbone(*, device: str = "auto", offline: bool = False) -> StanzaBackbone:
    options = {"tokenize_pretokenized": True, "coref_use_zeros": False}
    pipeline, version = load_pipeline("tokenize,coref", device=device, offline=offline, **options)
    return StanzaBackbone(pipeline, f"{version} coref")
