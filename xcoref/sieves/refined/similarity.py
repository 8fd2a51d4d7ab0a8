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
_CHUNK = 4096
# Antonyms, synonyms, hypernym and hyponym, sisters, and words with no lexicographer's field in common.
_KINSHIP = (-9.0, 1.0, 0.7, 0.3, -0.5)
_FIELD = {name: 1 << n for n, name in enumerate(LEXNAMES)}


def shared_contexts(counts: Sequence[Counter[Hashable]], first: int) -> np.ndarray:
    """The TF-IDF cosine of each row of ``counts`` with each of the ``first`` rows."""
    result = np.zeros((len(counts), first), dtype=np.float32)
    columns: dict[Hashable, int] = {}
    keys = np.array([columns.setdefault(key, len(columns)) for row in counts for key in row], dtype=int)
    if not columns:
        return result
    rows = np.repeat(np.arange(len(counts)), [len(row) for row in counts])
    spread = np.bincount(keys)[keys]
    values = (1 + np.log([n for row in counts for n in row.values()])) * np.log(
        (len(counts) + _SMOOTHING) / spread
    )
    values = (values / np.sqrt(np.bincount(rows, values**2) + _SHRINKAGE)[rows]).astype(np.float32)
    # Columns are numbered as they first occur, so those of the first rows come first.
    kept = (spread > 1) & (keys <= keys[rows < first].max(initial=-1))
    rows, keys, values = rows[kept], np.unique(keys[kept], return_inverse=True)[1], values[kept]
    table = np.zeros((keys.max(initial=-1) + 1, first), dtype=np.float32)
    table[keys[rows < first], rows[rows < first]] = values[rows < first]
    for start in range(0, len(rows), _CHUNK):
        part = slice(start, start + _CHUNK)
        own, starts = np.unique(rows[part], return_index=True)
        result[own] += np.add.reduceat(table[keys[part]] * values[part, None], starts)
    return result


def kinship(wordnet: WordNet, lemmas: Sequence[tuple[str, str]], first: int) -> np.ndarray:
    """How WordNet relates each (lemma, part of speech) to each of the ``first`` ones. 1 means synonyms."""
    senses = [wordnet.synsets(*lemma)[:_SENSES] for lemma in lemmas]
    above = [[parent for sense in own for parent in wordnet.hypernyms(sense)] for own in senses]
    fields = np.array([sum({_FIELD[wordnet.lexname(sense)] for sense in own}) or -1 for own in senses])
    tests = [
        _meet([wordnet.antonyms(*lemma) for lemma in lemmas], [[word] for word, _ in lemmas[:first]]),
        _meet(senses, senses[:first]),
        _meet(senses, above[:first]) | _meet(above, senses[:first]),
        _meet(above, above[:first]),
        (fields[:, None] & fields[:first]) == 0,
    ]
    return np.select(tests, np.array(_KINSHIP, dtype=np.float32), np.float32(0))


def _meet(rows: Sequence[Collection[Hashable]], columns: Sequence[Collection[Hashable]]) -> np.ndarray:
    holders: dict[Hashable, list[int]] = {}
    for j, keys in enumerate(columns):
        for key in keys:
            holders.setdefault(key, []).append(j)
    table = np.zeros(len(rows) * len(columns), dtype=bool)
    width = len(columns)
    table[[i * width + j for i, keys in enumerate(rows) for key in keys for j in holders.get(key, ())]] = True
    return table.reshape(len(rows), width)
