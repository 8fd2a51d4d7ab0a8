"""fastText's own ``.bin`` format, whose character n-grams give every word a trained vector.

gensim reads it too, but holds the whole model in memory (7 GB for English) and never returns
from a file that is cut off inside its dictionary.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from typing import IO, Any

import numpy as np

from xcoref.resources.vector_formats import BATCH, BadVectors, Batch, check_dim, decode_key
from xcoref.resources.vector_lookup import WordVectors

MAGIC = struct.pack("<i", 793712314)
_VERSIONS = (11, 12)
_CUT_OFF = "the fastText model is cut off"


class FastTextVectors(WordVectors):
    """The table's rows are the words' own, then the n-gram buckets. A vector is the mean of its rows."""

    def _raw_vector(self, word: str) -> np.ndarray:
        rows = [] if (own := self._table.row(word)) is None else [own]
        rows += _bucket_rows(word, **self._table.meta["fasttext"])
        if rows and (total := self._table.vectors[rows].sum(axis=0, dtype=np.float64)).any():
            return total
        return super()._raw_vector(word)


def read_fasttext(stream: IO[bytes]) -> tuple[dict[str, int], Iterator[Batch]]:
    """The n-gram settings, and the input matrix: the words' rows, then rows without words."""
    _, version, dim, *_, buckets, shortest, longest, _, _ = _unpack(stream, "<14id")
    if version not in _VERSIONS:
        raise BadVectors(f"fastText format {version} is unknown; use the model's .vec file")
    check_dim(dim)
    entries, n_words, _, _, pruned = _unpack(stream, "<3i2q")
    words = [_entry(stream) for _ in range(entries)][:n_words]  # a classifier's labels come last
    if pruned > 0 or _unpack(stream, "<?")[0]:
        raise BadVectors("a quantised fastText model (.ftz); use the full .bin or .vec file")
    if min(n_words, buckets, shortest) < 0 or _unpack(stream, "<2q") != (n_words + buckets, dim):
        raise BadVectors("the fastText matrix does not match its header")
    settings = {"first": n_words, "buckets": buckets, "shortest": shortest, "longest": longest}
    return settings, _matrix(stream, words, n_words + buckets, dim)


def _matrix(stream: IO[bytes], words: list[str], n_rows: int, dim: int) -> Iterator[Batch]:
    for start in range(0, n_rows, BATCH):
        data = _read(stream, 4 * dim * min(BATCH, n_rows - start))
        yield words[start : start + BATCH], np.frombuffer(data, "<f4").reshape(-1, dim)


def _entry(stream: IO[bytes]) -> str:
    word = b"".join(iter(lambda: _read(stream, 1), b"\0"))
    _read(stream, 9)  # its count and type
    return decode_key(word)


def _unpack(stream: IO[bytes], layout: str) -> tuple[Any, ...]:
    return struct.unpack(layout, _read(stream, struct.calcsize(layout)))


def _read(stream: IO[bytes], size: int) -> bytes:
    if len(data := stream.read(size)) < size:
        raise BadVectors(_CUT_OFF)
    return data


def _bucket_rows(word: str, first: int, buckets: int, shortest: int, longest: int) -> list[int]:
    text = f"<{word}>"
    sizes = range(max(shortest, 1), min(longest, len(text)) + 1) if buckets else ()
    spans = [(i, n) for n in sizes for i in range(len(text) - n + 1) if n > 1 or 0 < i < len(text) - 1]
    return [first + _fnv(text[i : i + n]) % buckets for i, n in spans]


def _fnv(gram: str) -> int:
    """32-bit FNV-1a over signed bytes, as fastText has it."""
    value = 2166136261
    for byte in gram.encode("utf-8", "surrogatepass"):
        value = (value ^ (byte | 0xFFFFFF00 if byte > 127 else byte)) * 16777619 & 0xFFFFFFFF
    return value
