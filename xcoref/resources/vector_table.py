"""The stored form of every vector table: arrays that are memory-mapped, so that opening one is instant.

``table.json``     format version, size, and where the table came from
``vectors.f32``    little-endian float32 rows (absent where the rows stay in the spaCy model)
``hashes``, ``rows``                    each key's 64-bit hash, sorted, and its row
``trigrams``, ``starts``, ``postings``  for each letter trigram, the frequent words that contain it
``word_rows``, ``word_sizes``           those words' rows and numbers of trigrams
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from xxhash import xxh3_64_intdigest

from xcoref.core.errors import ResourceError
from xcoref.resources import store

FORMAT_VERSION = 1
VECTORS = "vectors.f32"
_SPELLED_WORDS = 200_000  # tables list frequent words first; the rest are too noisy to lend their meaning
_MAX_WORD = 40
_MIN_SHARED = 0.5  # Dice coefficient of two words' trigrams
_ARRAYS = ("hashes", "rows", "trigrams", "starts", "postings", "word_rows", "word_sizes")


def table_folder(name: str) -> Path:
    """A table's place in the cache. Each format has its own, so that releases can share a cache."""
    return store.cache_dir() / "vectors" / f"{name}.v{FORMAT_VERSION}"


class VectorTable:
    """Words to rows of numbers."""

    def __init__(self, folder: Path, vectors: np.ndarray | None = None) -> None:
        self.folder = folder
        try:
            self.meta: dict[str, Any] = json.loads((folder / "table.json").read_bytes())
            if self.meta["format_version"] != FORMAT_VERSION:
                raise ResourceError(
                    f"{folder}: written by another release; upgrade xcoref or delete the folder"
                )
            if vectors is None:
                vectors = np.memmap(folder / VECTORS, "<f4", "r", shape=tuple(self.meta["shape"]))
            self.vectors = np.asarray(vectors)  # a plain view indexes faster than a memmap
            self._arrays = {n: np.asarray(np.load(folder / f"{n}.npy", mmap_mode="r")) for n in _ARRAYS}
        except (OSError, ValueError, KeyError, TypeError, EOFError):
            raise ResourceError(
                f"{folder}: this cached table is damaged; delete the folder and run again"
            ) from None

    def row(self, word: str) -> int | None:
        """The row of exactly this spelling."""
        hashes, key = self._arrays["hashes"], _hash(word)
        i = int(hashes.searchsorted(np.uint64(key)))
        return self._arrays["rows"].item(i) if i < len(hashes) and hashes.item(i) == key else None

    def rows_spelled_like(self, word: str, limit: int) -> list[int]:
        """The rows of the words that share most trigrams with ``word``; on a tie, the more frequent."""
        trigrams, starts, postings = (self._arrays[name] for name in ("trigrams", "starts", "postings"))
        if len(word) > _MAX_WORD or not len(trigrams):
            return []
        own, _ = _trigrams([word.lower()])
        at = trigrams.searchsorted(own).clip(max=len(trigrams) - 1)
        found = [postings[starts[i] : starts[i + 1]] for i in at[trigrams[at] == own]]
        if not found:
            return []
        words, shared = np.unique(np.concatenate(found), return_counts=True)
        dice = 2 * shared / (len(own) + self._arrays["word_sizes"][words])
        words, dice = words[dice >= _MIN_SHARED], dice[dice >= _MIN_SHARED]
        return self._arrays["word_rows"][words[np.argsort(-dice, kind="stable")[:limit]]].tolist()


def write_index(folder: Path, words: Sequence[str], rows: Sequence[int], meta: dict[str, Any]) -> None:
    """Index ``words``, given frequent ones first. Of two equal words the first counts."""
    hashes, firsts = np.unique(np.fromiter(map(_hash, words), np.uint64, len(words)), return_index=True)
    spelled: dict[str, int] = {}
    for word, row in zip(words, rows, strict=True):
        if len(word) <= _MAX_WORD and word.isalpha():
            spelled.setdefault(word.lower(), row)
            if len(spelled) == _SPELLED_WORDS:
                break
    codes, owners = _trigrams(list(spelled))
    trigrams, starts = np.unique(codes, return_index=True)
    arrays: dict[str, np.ndarray] = {
        "hashes": hashes,
        "rows": np.asarray(rows, np.int32)[firsts],
        "trigrams": trigrams,
        "starts": np.append(starts, len(codes)),
        "postings": owners,
        "word_rows": np.array(list(spelled.values()), np.int32),
        "word_sizes": np.bincount(owners, minlength=len(spelled)).astype(np.int32),
    }
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)
    (folder / "table.json").write_text(json.dumps({"format_version": FORMAT_VERSION, **meta}))


def _hash(word: str) -> int:
    return xxh3_64_intdigest(word.encode("utf-8", "surrogatepass"))


def _trigrams(words: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each distinct (trigram, word number) pair, sorted. A word's edges count as letters."""
    text = "\0".join(["", *words, ""]).encode("utf-32-le", "surrogatepass")
    letters = np.frombuffer(text, "<u4").astype(np.int64)
    inside = letters[1:-1] != 0
    codes = (letters[:-2] << 42 | letters[1:-1] << 21 | letters[2:])[inside]
    owners = np.repeat(np.arange(len(words), dtype=np.int32), [len(w) - w.count("\0") for w in words])
    order = np.argsort(codes, kind="stable")
    codes, owners = codes[order], owners[order]
    new = np.ones(len(codes), bool)
    new[1:] = (codes[1:] != codes[:-1]) | (owners[1:] != owners[:-1])
    return codes[new], owners[new]
