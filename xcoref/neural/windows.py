"""Words to subwords, and texts to the stretches that the model reads at once.

A *context* is what the antecedent scorer sees whole: a document, or a window of a long one. A *segment*
is what the encoder sees whole; a context has several when the encoder's positions are few.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]

# Corpora and newspapers differ in typography; the model should not.
_PLAIN = str.maketrans({"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "—": "--", "–": "-", "…": "..."})
_TREEBANK = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")"}


def plain(word: str) -> str:
    return _TREEBANK.get(word) or word.translate(_PLAIN)


class Place(NamedTuple):
    """Where a context lies: its document, and its number among that document's contexts."""

    document: int
    window: int


@dataclass(frozen=True, eq=False)
class Text:
    """Words with their subwords. Every word has at least one subword."""

    words: Sequence[str]
    sentence: Ints  # [words] the number of each word's sentence, never falling
    ids: Ints  # [subwords]
    offsets: Ints  # [words + 1] where each word begins in ``ids``

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, part: range) -> Text:
        offsets = self.offsets[part.start : part.stop + 1]
        words = slice(part.start, part.stop)
        return Text(
            self.words[words], self.sentence[words], self.ids[offsets[0] : offsets[-1]], offsets - offsets[0]
        )


def tokenize(tokenizer: Any, sentences: Sequence[Sequence[str]], *, normalise: bool = True) -> Text:
    """Each distinct word is tokenised once, alone. A word that the tokenizer drops becomes its unknown."""
    words = [plain(word) if normalise else word for sentence in sentences for word in sentence]
    distinct = list(dict.fromkeys(words))
    pieces: dict[str, list[int]] = {}
    if distinct:
        # The space marks a word's start for byte-level tokenizers; the others strip it.
        spaced = [" " + word.encode(errors="replace").decode() for word in distinct]
        found = tokenizer(spaced, add_special_tokens=False, split_special_tokens=True, verbose=False)
        unknown = [tokenizer.unk_token_id or 0]
        pieces = {word: ids or unknown for word, ids in zip(distinct, found["input_ids"], strict=True)}
    return Text(
        words,
        np.repeat(np.arange(len(sentences), dtype=np.int64), [len(sentence) for sentence in sentences]),
        np.array([piece for word in words for piece in pieces[word]], dtype=np.int64),
        np.cumsum([0, *(len(pieces[word]) for word in words)], dtype=np.int64),
    )


def sentence_starts(text: Text) -> Ints:
    return np.flatnonzero(np.diff(text.sentence, prepend=-1))


def cut(length: int, limit: int, *borders: Ints) -> list[range]:
    """Cover ``range(length)`` with parts of about equal size, none above ``limit``.

    Cuts fall on the first kind of ``borders`` that has one in reach, and anywhere if none has.
    """
    parts, start = [], 0
    while length - start > limit:
        ideal = start + (length - start) / np.ceil((length - start) / (0.95 * limit))
        stop = start + limit
        for kind in borders:
            reach = kind[np.searchsorted(kind, start, "right") : np.searchsorted(kind, stop, "right")]
            if len(reach):
                stop = int(reach[np.abs(reach - ideal).argmin()])
                break
        parts.append(range(start, stop))
        start = stop
    return [*parts, range(start, length)] if length else []


def segments(text: Text, limit: int) -> list[Ints]:
    """The text's subwords in pieces of at most ``limit``, cut at sentence ends where possible."""
    parts = cut(len(text.ids), limit, text.offsets[sentence_starts(text)], text.offsets)
    return [text.ids[part.start : part.stop] for part in parts]


def contexts(text: Text, limit: int, keep: Sequence[tuple[int, int]] = (), least: int = 1) -> list[range]:
    """Ranges of words, of at most ``limit`` subwords where one word or one span of ``keep`` allows it.

    ``keep`` holds the first and last words of spans that no cut may divide. There are at ``least``
    so many ranges, if the text has the sentences.
    """
    free = np.ones(len(text) + 1, dtype=bool)
    for first, last in keep:
        free[first + 1 : last + 1] = False
    starts = sentence_starts(text)
    allowed = np.flatnonzero(free)
    borders = np.append(text.offsets[starts[free[starts]]], len(text.ids))
    splits = np.unique(borders[np.searchsorted(borders, np.arange(least + 1) * len(text.ids) // least)])
    ends = [
        start + part.stop
        for start, stop in pairwise(splits.tolist())
        for part in cut(stop - start, limit, borders - start, text.offsets[allowed] - start)
    ]
    stops = np.unique(allowed[np.searchsorted(text.offsets[allowed], ends)]).tolist()
    return list(map(range, [0, *stops[:-1]], stops))
