"""A vector for every word: from the table if it is there, else from its spelling, as in Magnitude."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from threading import Lock

import numpy as np
from xxhash import xxh32_intdigest

from xcoref.resources.vector_formats import gensim_models
from xcoref.resources.vector_table import VectorTable

_MEMO = 30_000  # words: 40 MB at most, for 300 dimensions
_GRAMS = 4096  # that are remembered: 10 MB
_SIMILAR_WORDS = 3
_SIMILAR_WEIGHT = 0.7
_MAX_LETTERS = 100  # of a word that go into its random part
_EDGE = "\uf000"
_RUN = re.compile(r"(.)\1{2,}", re.DOTALL)
_SUFFIXES = ("'s", "s", "es", "ed", "d", "ing", "ly")
_MIN_STEM = 4
_PLAIN = str.maketrans("“”‘’‐‑\u00a0", "\"\"''-- ")
_seeding = Lock()  # a new generator for each word would cost as much as its grams


class WordVectors:
    """Implements ``Embeddings`` over a stored table."""

    def __init__(self, name: str, table: VectorTable) -> None:
        self.name = name
        self.dim: int = table.vectors.shape[1]
        self._table = table
        self._row = lru_cache(_MEMO)(self._find_row)
        self._vector = lru_cache(_MEMO)(self._make_vector)

    def __contains__(self, word: str) -> bool:
        """Whether the table holds the word, in any casing."""
        return self._row(word) is not None

    def vector(self, word: str) -> np.ndarray:
        """A float32 unit vector. It is shared between calls, so it is read-only."""
        return self._vector(word)

    def _find_row(self, word: str) -> int | None:
        for form in _forms(word):
            row = self._table.row(form)
            if row is not None and np.count_nonzero(self._table.vectors[row]):  # zeros have no direction
                return row
        return None

    def _make_vector(self, word: str) -> np.ndarray:
        vector = _unit(self._raw_vector(word)).astype(np.float32)
        vector.flags.writeable = False
        return vector

    def _raw_vector(self, word: str) -> np.ndarray:
        if (row := self._row(word)) is not None:
            return self._table.vectors[row]
        word = word.translate(_PLAIN).lower()  # known words ignore case too
        vector = (1 - _SIMILAR_WEIGHT) * letter_vector(word, self.dim)
        if rows := self._similar_rows(word):
            vector += _SIMILAR_WEIGHT * _unit(
                np.sum([_unit(self._table.vectors[row]) for row in rows], axis=0)
            )
        return vector

    def _similar_rows(self, word: str) -> list[int]:
        rows = dict.fromkeys(row for form in _shortened(word) if (row := self._row(form)) is not None)
        return list(rows)[:_SIMILAR_WORDS] or self._table.rows_spelled_like(word, _SIMILAR_WORDS)


class FastTextVectors(WordVectors):
    """The table's rows are the words' own, then the n-gram buckets. A vector is the mean of its rows."""

    def __init__(self, name: str, table: VectorTable) -> None:
        gensim_models()  # if it is missing, say so before any article is parsed
        super().__init__(name, table)

    def _raw_vector(self, word: str) -> np.ndarray:
        rows = [] if (own := self._table.row(word)) is None else [own]
        settings = self._table.meta["fasttext"]
        if settings["buckets"]:
            sizes = settings["shortest"], settings["longest"], settings["buckets"]
            rows += [settings["first"] + n for n in gensim_models().fasttext.ft_ngram_hashes(word, *sizes)]
        if rows and (total := self._table.vectors[rows].sum(axis=0, dtype=np.float64)).any():
            return total
        return super()._raw_vector(word)


def letter_vector(word: str, dim: int) -> np.ndarray:
    """Magnitude's mean of one seeded random vector for each 1- to 6-gram: alike spellings point alike."""
    text = _EDGE + _RUN.sub(r"\1\1", word)[:_MAX_LETTERS] + _EDGE
    grams = [text[i : i + n] for n in range(1, 7) for i in range(len(text) - n + 1)]
    return _unit(sum((_gram_vector(gram, dim) for gram in grams), np.zeros(dim)))


@lru_cache(_GRAMS)
def _gram_vector(gram: str, dim: int) -> np.ndarray:
    with _seeding:
        generator = _generator()
        generator.seed(xxh32_intdigest(gram.encode("utf-8", "surrogatepass")))
        return generator.uniform(-1, 1, dim)


@cache
def _generator() -> np.random.RandomState:
    """The legacy generator's stream is frozen across NumPy's releases. The global one is left alone."""
    return np.random.RandomState(0)


def _forms(word: str) -> Iterator[str]:
    """The spellings under which a table may hold this very word, best first."""
    yield word
    plain = unicodedata.normalize("NFC", word).translate(_PLAIN)
    for form in dict.fromkeys((plain, plain.replace(" ", "_"))):  # word2vec joins phrases with "_"
        yield from dict.fromkeys((form, form.lower(), form.title(), form.capitalize(), form.upper()))


def _shortened(word: str) -> Iterator[str]:
    """Near spellings: without stretched letters, accents, hyphens or an ending."""
    yield re.sub(r"([^\W\d])\1{2,}", r"\1\1", word)
    yield re.sub(r"([^\W\d])\1{2,}", r"\1", word)
    yield "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    yield re.sub(r"(?<!\d)[-.#@]", "", word)
    for suffix in _SUFFIXES:
        if word.endswith(suffix) and len(word) - len(suffix) >= _MIN_STEM:
            yield word.removesuffix(suffix)


def _unit(vector: np.ndarray) -> np.ndarray:
    vector = vector.astype(np.float64)
    return vector / (np.sqrt(vector @ vector) or 1.0)
