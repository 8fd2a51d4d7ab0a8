"""Two kinds of evidence beside word vectors: shared contexts in this topic, and WordNet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Sequence

import numpy as np

from xcoref.resources.wordnet import LEXNAMES, WordNet

# Added to each squared length, so that two rare words that share one context do not count as alike.
_SHRINKAGE = 20
_SMOOTHING = 20  # rows imagined beside the real ones, which matters for short texts
_SENSES = 4
# Antonyms, synonyms, hypernym and hyponym, near relatives, and words with no lexicographer's field in common.
_KINSHIP = (-9.0, 1.0, 0.7, 0.3, -0.5)
_FIELD = {name: 1 << n for n, name in enumerate(LEXNAMES)}


def shared_contexts(counts: Sequence[Counter[Hashable]]) -> np.ndarray:
    """The TF-IDF cosine of each two rows of ``counts``."""
    result = np.zeros((len(counts), len(counts)), dtype=np.float32)
    columns: dict[Hashable, int] = {}
    keys = np.array([columns.setdefault(key, len(columns)) for row in counts for key in row], dtype=int)
    if not columns:
        return result
    rows = np.repeat(np.arange(len(counts)), [len(row) for row in counts])
    spread = np.bincount(keys)[keys]
    values = 1 + np.log([n for row in counts for n in row.values()])
    values *= np.log((len(counts) + _SMOOTHING) / spread)
    values /= np.sqrt(np.bincount(rows, values**2) + _SHRINKAGE)[rows]
    shared = spread > 1  # a context of one row alone adds to no cosine
    kept, keys = np.unique(keys[shared], return_inverse=True)
    table = np.zeros((len(counts), len(kept)), dtype=np.float32)
    table[rows[shared], keys] = values[shared]
    return table @ table.T


def kinship(wordnet: WordNet, lemmas: Sequence[tuple[str, str]]) -> np.ndarray:
    """How WordNet relates each (word, part of speech) to each other. 1 means synonyms."""
    senses = [wordnet.synsets(*lemma)[:_SENSES] for lemma in lemmas]
    above = [[parent for sense in own for parent in wordnet.hypernyms(sense)] for own in senses]
    firsts = [wordnet.hypernyms(own[0]) if own else () for own in senses]
    higher = [[top for parent in parents for top in wordnet.hypernyms(parent)] for parents in firsts]
    fields = np.array([sum({_FIELD[wordnet.lexname(sense)] for sense in own}) or -1 for own in senses])
    tests = [
        share_a_key([wordnet.antonyms(*lemma) for lemma in lemmas], [[word] for word, _ in lemmas]),
        share_a_key(senses),
        share_a_key(senses, above),
        share_a_key(above) | share_a_key(higher, above) | share_a_key(higher, senses),
        (fields[:, None] & fields) == 0,
    ]
    return np.select(tests, np.array(_KINSHIP, dtype=np.float32), np.float32(0))


def share_a_key(
    rows: Sequence[Collection[Hashable]], columns: Sequence[Collection[Hashable]] | None = None
) -> np.ndarray:
    """Whether row i and column j have a member in common, or row j and column i."""
    holders: dict[Hashable, list[int]] = {}
    for j, keys in enumerate(rows if columns is None else columns):
        for key in keys:
            holders.setdefault(key, []).append(j)
    n = len(rows)
    table = np.zeros((n, n), dtype=bool)
    table.flat[[i * n + j for i, keys in enumerate(rows) for key in keys for j in holders.get(key, ())]] = (
        True
    )
    return table | table.T
