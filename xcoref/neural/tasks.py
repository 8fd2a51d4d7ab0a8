"""What is asked of a model and what it answers, and the contexts that a request is cut into."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from xcoref.neural.decoding import Link, components
from xcoref.neural.windows import Place, Text, contexts

MERGINGS = ("clusters", "append", "antecedents")


class Mention(NamedTuple):
    """Words of a document, the last included."""

    document: int
    first: int
    last: int


@dataclass(frozen=True)
class Task:
    """What to resolve. Several tasks share one pass of the encoder."""

    style: str
    mentions: Sequence[Mention] | None = None  # given; two may cover the same words
    chains: Sequence[int] | None = None  # the chain of each given mention: only merging is left to do
    merging: str = "clusters"


@dataclass(frozen=True)
class Prediction:
    """Mentions, in the order given if they were, and links between them."""

    mentions: list[Mention]
    within: list[Link]  # from an antecedent to its mention
    across: list[Link]  # between contexts

    def chains(self) -> list[list[Mention]]:
        groups = components(len(self.mentions), [*self.within, *self.across])
        return [[self.mentions[i] for i in group] for group in groups]


class Predictor(Protocol):
    def tokenize(self, sentences: Sequence[Sequence[str]]) -> Text: ...

    def __call__(self, texts: Sequence[Text], tasks: Sequence[Task], splits: int = 1) -> list[Prediction]:
        """One prediction for each task. Each text is cut into at least ``splits`` contexts."""


class Context(NamedTuple):
    place: Place
    words: range  # of its document
    text: Text
    given: dict[int, list[int]]  # for each task, the numbers of its mentions here, in text order


def plan(
    texts: Sequence[Text], tasks: Sequence[Task], window: int, splits: int, *, shortest_first: bool = False
) -> list[Context]:
    """Contexts that hold every word once and cut no given mention.

    Of the mentions that start together, the longest comes first, unless ``shortest_first``.
    """
    sign = 1 if shortest_first else -1
    given: list[list[tuple[int, int, int, int]]] = [[] for _ in texts]
    for n, task in enumerate(tasks):
        for i, (document, first, last) in enumerate(task.mentions or ()):
            given[document].append((first, last, n, i))
    parts = []
    # Documents are taken in the order of their words, so that not even rounding depends on theirs.
    for document in sorted(range(len(texts)), key=lambda d: list(texts[d].words)):
        text, spans = texts[document], sorted(given[document], key=lambda span: (span[0], sign * span[1]))
        windows = contexts(text, window, [span[:2] for span in spans], splits)
        own = [
            Context(Place(document, number), words, text[words], {n: [] for n in range(len(tasks))})
            for number, words in enumerate(windows)
        ]
        homes = np.searchsorted([words.stop for words in windows], [span[0] for span in spans], "right")
        for home, (_, _, n, i) in zip(homes, spans, strict=True):
            own[home].given[n].append(i)
        parts += own
    return parts


def given_links(keys: Iterable[object]) -> list[Link]:
    """Links that join the items with equal keys."""
    first: dict[object, int] = {}
    return [Link(first[key], i, 1.0) for i, key in enumerate(keys) if first.setdefault(key, i) != i]


def collect(
    parts: Sequence[Context],
    spans: Sequence[Sequence[tuple[int, int]]],
    links: Iterable[Link],
    n: int,
    task: Task,
) -> Prediction:
    """The prediction for task ``n``, from each context's spans and links that number them in a row."""
    mentions = [Mention(p.place.document, *span) for p, own in zip(parts, spans, strict=True) for span in own]
    number: Sequence[int] = range(len(mentions))
    if task.mentions is not None:
        mentions, number = list(task.mentions), [i for part in parts for i in part.given[n]]
    context = [c for c, own in enumerate(spans) for _ in own]
    prediction = Prediction(mentions, [], [])
    for left, right, probability in links:
        kind = prediction.within if context[left] == context[right] else prediction.across
        kind.append(Link(number[left], number[right], probability))
    return prediction
