"""Puts a story to the learned evidence, in blocks, so that the cost grows in step with the story."""

from __future__ import annotations

import numpy as np

from xcoref.core.records.document import Document
from xcoref.core.records.evidence import KINDS, Evidence, PairScores, Reading
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Partition
from xcoref.methods.cascade.strategies import blocks, unit_rows
from xcoref.methods.default.features import Features
from xcoref.methods.default.phrase import Phrase
from xcoref.methods.default.phrases import read_phrases

BLOCK = 1500  # phrases that are scored together, which is about six articles
_LIKE_BLOCK = 250
_PHRASE_VIEW = 4  # among a phrase's states, its words out of context


def read(chains: Partition, context: Context, evidence: Evidence) -> Reading:
    """A story beyond one block is scored in runs of text, and again in blocks of like words from all over."""
    count, features = len(chains.mentions), Features(chains, context)
    ids, asked = np.array([m.id for m in features.mentions], np.int64), spans(chains, context)
    encoded = evidence.encode(list(asked), list(asked.values()))
    passes = [runs(len(ids))]
    if len(ids) > BLOCK:
        passes.append(blocks(unit_rows(encoded.states[ids, _PHRASE_VIEW].astype(np.float32)), _LIKE_BLOCK))
    held, kinds = np.full((count, len(passes)), -1), np.zeros((count, len(KINDS)), np.float32)
    found = [PairScores(ids[:0], ids[:0], kinds[:0, 0], kinds[:0, 0])]
    for n, rows in ((n, rows) for n, one in enumerate(passes) for rows in one):
        own = ids[rows]
        pairs, own_kinds = evidence.score(encoded.states[own], features.block(rows), context.given_mentions)
        held[own, n], kinds[own] = len(found), own_kinds
        found.append(pairs._replace(left=own[pairs.left], right=own[pairs.right]))
    pairs = PairScores(*map(np.concatenate, zip(*found, strict=True)))
    return Reading(pairs, held, kinds, encoded.tones, encoded.portray)


def runs(count: int) -> list[np.ndarray]:
    """The rows of each run of text."""
    return np.array_split(np.arange(count), -(-count // BLOCK)) if count else []


def spans(chains: Partition, context: Context) -> dict[Document, np.ndarray]:
    """One row for each mention, pronouns included."""
    found: dict[Document, list[tuple[int, ...]]] = {}
    for phrase in read_phrases(chains, context):
        found.setdefault(phrase.mention.document, []).append(_span(phrase))
    return {document: np.array(rows, np.int64) for document, rows in found.items()}


def _span(phrase: Phrase) -> tuple[int, ...]:
    mention, head = phrase.mention, phrase.head
    sentence = mention.document.sentences[head.sentence]
    return head.i, mention.first, mention.stop, sentence.start, sentence.stop
