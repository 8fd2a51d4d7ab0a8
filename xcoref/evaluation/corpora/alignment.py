"""Finds, in raw text, phrases that another tokeniser placed by sentence and token number.

A phrase may occur many times. The labels of a document are therefore placed together, in their own
order, at the occurrences whose distances best match those of their token numbers.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from xcoref.evaluation.corpora.detokenize import ESCAPES

# Close to the Penn Treebank's tokens; the search forgives the difference.
_TOKEN = re.compile(
    r"""(?:[A-Za-z]\.){2,} | \b(?:Mrs?|Ms|Dr|Jr|Sen|Rep|Gov|Gen|Lt|St|[A-Z])\. | \w+(?=n['’]t\b) | n['’]t\b
    | ['’](?:s|d|m|ll|re|ve)\b | \d+(?:[.,:]\d+)+ | \w+(?:-\w+)* | \.{3} | -+ | \S""",
    re.VERBOSE,
)
_UNPLACED = 30.0  # the cost of giving a label up; a token's disagreement costs 1
_WORST_GAP = 8.0
_SENTENCE_GAP = 2.0
_LOOK_BACK = 6


class Label(NamedTuple):
    sentence: int
    token: int  # the first token's number in its sentence
    text: str  # tokens joined by spaces


class _Place(NamedTuple):
    start: int
    end: int
    token: int  # by our own tokeniser: in the document,
    sentence: int
    in_sentence: int  # and in its sentence


def align(text: str, labels: Sequence[Label]) -> list[tuple[int, int] | None]:
    """Each label's character offsets, without punctuation at its edges, or None if it has no place."""
    index = _Index(text)
    ordered = sorted(set(labels))
    places = [index.occurrences(label.text) for label in ordered]
    chosen = {ordered[i]: places[i][k] for i, k in _cheapest_path(ordered, places)}
    return [(chosen[label].start, chosen[label].end) if label in chosen else None for label in labels]


class _Index:
    """A text's letters and digits, on which both tokenisers agree."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._offsets = [i for i, character in enumerate(text) if character.isalnum()]
        self._letters = "".join(text[i] for i in self._offsets)
        tokens = list(_TOKEN.finditer(text))
        self._starts = [token.start() for token in tokens]
        self._firsts = [0]
        ended = False
        for i, token in enumerate(tokens):
            gap = text[tokens[i - 1].end() : token.start()] if i else ""
            if "\n\n" in gap or (ended and gap):
                self._firsts.append(i)
                ended = False
            ended = token[0] in (".", "!", "?") or (ended and not token[0][-1].isalnum())

    def occurrences(self, phrase: str) -> list[_Place]:
        words = [word for word in phrase.split() if word not in ESCAPES or not word.startswith("-")]
        letters = "".join(filter(str.isalnum, "".join(words)))
        if not letters:
            return []
        content = [i for i, word in enumerate(words) if any(map(str.isalnum, word))]
        found = []
        for match in re.finditer(f"(?={re.escape(letters)})", self._letters):
            start, end = self._offsets[match.start()], self._offsets[match.start() + len(letters) - 1] + 1
            if self._text[start - 1 : start].isalnum() or self._text[end : end + 1].isalnum():
                continue
            end += words[content[-1]].endswith(".") and self._text[end : end + 1] == "."  # "U.S."
            token = bisect_right(self._starts, start) - 1
            sentence = bisect_right(self._firsts, token) - 1
            token -= content[0]
            found.append(_Place(start, end, token, sentence, token - self._firsts[sentence]))
        return found


def _cheapest_path(labels: Sequence[Label], places: Sequence[Sequence[_Place]]) -> list[tuple[int, int]]:
    """Viterbi search: pairs of a label's position and that of its occurrence."""
    best: dict[tuple[int, int], tuple[float, tuple[int, int] | None]] = {}
    placeable = [i for i, found in enumerate(places) if found]
    origin = Label(-1, 0, ""), _Place(-1, -1, 0, -1, 0)
    for n, i in enumerate(placeable):
        for k, place in enumerate(places[i]):
            cost, previous = n * _UNPLACED + _step(*origin, labels[i], place), None
            for skipped, j in enumerate(reversed(placeable[max(0, n - _LOOK_BACK) : n])):
                for m, earlier in enumerate(places[j]):
                    so_far = best[j, m][0] + skipped * _UNPLACED
                    if so_far < cost:
                        total = so_far + _step(labels[j], earlier, labels[i], place)
                        if total < cost:
                            cost, previous = total, (j, m)
            best[i, k] = cost, previous
    remaining = {i: len(placeable) - n for n, i in enumerate(placeable)}
    state = min(best, key=lambda s: best[s][0] + remaining[s[0]] * _UNPLACED, default=None)
    path = []
    while state:
        path.append(state)
        state = best[state][1]
    return path


def _step(before: Label, earlier: _Place, label: Label, place: _Place) -> float:
    """How badly two occurrences fit the numbers of two successive labels."""
    if before.sentence == label.sentence:
        if place.token < earlier.token - 2 or (before.text == label.text and place.start <= earlier.start):
            return float("inf")
        return min(abs(place.token - earlier.token - (label.token - before.token)), 2 * _UNPLACED)
    if place.start <= earlier.start:
        return float("inf")
    sentences = abs(place.sentence - earlier.sentence - (label.sentence - before.sentence))
    return min(abs(place.in_sentence - label.token), _WORST_GAP) + _SENTENCE_GAP * min(sentences, _WORST_GAP)
