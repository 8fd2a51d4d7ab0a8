"""Labelled corpora as training steps, with the dynamic contexts of the paper's section 3.3."""

from __future__ import annotations

import random
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xcoref.core.errors import InputError
from xcoref.evaluation.corpora import Corpus, GoldDocument
from xcoref.neural.config import EVENTS, Schedule
from xcoref.neural.merging import LEDE
from xcoref.neural.windows import Text, contexts, sentence_starts, tokenize


class Label(NamedTuple):
    first: int
    last: int
    chain: str


@dataclass(frozen=True, eq=False)
class Passage:
    """A labelled document."""

    text: Text
    validated: NDArray[np.bool_]  # [words] where a missing label means "no mention"
    labels: dict[str, list[Label]]  # by style, in text order


@dataclass(frozen=True, eq=False)
class Dataset:
    """A corpus as units: lists of documents that are resolved together."""

    name: str
    styles: tuple[str, ...]
    units: list[list[Passage]]
    weight: float = 1.0  # passes over it in an epoch


# One step's contexts: words of a passage.
Step = list[tuple[Passage, range]]


def styles_of(name: str, corpus: Corpus) -> tuple[str, ...]:
    """A corpus teaches the style ``name``, and a second one if it labels events apart."""
    events = {mention.span.kind == "event" for document in corpus.documents for mention in document.mentions}
    if not events:
        raise InputError(f"{name}: the corpus has no coreference labels")
    return tuple(name + EVENTS * event for event in sorted(events))


def make_dataset(name: str, corpus: Corpus, tokenizer: Any, weight: float = 1.0) -> Dataset:
    styles = styles_of(name, corpus)
    units = [
        [_passage(document, name, styles, tokenizer) for document in unit if _labelled_sentences(document)]
        for unit in corpus.units().values()
    ]
    return Dataset(name, styles, [unit for unit in units if unit], weight)


def _labelled_sentences(document: GoldDocument) -> Sequence[int]:
    return range(len(document.sentences)) if document.validated is None else sorted(document.validated)


def _passage(document: GoldDocument, name: str, styles: Sequence[str], tokenizer: Any) -> Passage:
    labelled, words = _labelled_sentences(document), document.words
    # Text after the last validated sentence teaches nothing, and is most of ECB+.
    kept = [s for n, s in enumerate(document.sentences) if n <= labelled[-1] or s.start < LEDE]
    text = tokenize(tokenizer, [words[sentence.start : sentence.stop] for sentence in kept])
    starts, ends = zip(*document.tokens, strict=True)
    labels: dict[str, dict[tuple[int, int], Label]] = {style: {} for style in styles}
    for span, chain, *_ in document.mentions:
        first, last = bisect_right(ends, span.start), bisect_left(starts, span.end) - 1
        if first <= last < len(text):
            style = name + EVENTS * (span.kind == "event")
            labels[style].setdefault((first, -last), Label(first, last, chain))
    ordered = {style: [found[key] for key in sorted(found)] for style, found in labels.items()}
    return Passage(text, np.isin(text.sentence, labelled), ordered)


def epoch(datasets: Sequence[Dataset], window: int, schedule: Schedule, number: int) -> list[Step]:
    """The steps of one epoch, which depend only on the seed and the epoch's number."""
    rng = random.Random(f"{schedule.seed} {number}")
    steps: list[Step] = []
    for dataset in datasets:
        texts = [passage.text for unit in dataset.units for passage in unit]
        subwords = sum(len(text.ids) for text in texts)
        sentence = subwords / sum(len(sentence_starts(text)) for text in texts)
        count = max(round(dataset.weight * len(dataset.units)), 1)
        passes = [rng.sample(dataset.units, len(dataset.units)) for _ in range(int(dataset.weight) + 1)]
        for unit in [unit for units in passes for unit in units][:count]:
            if len(unit) == 1:
                steps += _split_document(unit[0], window, window / sentence, schedule, rng)
            else:
                steps += _sample_documents(unit, window, window * len(texts) / subwords, rng)
    rng.shuffle(steps)
    return steps


def _split_document(
    passage: Passage, window: int, most: float, schedule: Schedule, rng: random.Random
) -> Iterator[Step]:
    """Each window of a document, as n contiguous contexts that end with sentences."""
    for whole in contexts(passage.text, window):
        text = passage.text[whole]
        n = rng.randint(1, max(int(min(most, schedule.most_contexts or most)), 1))
        n = 1 if rng.random() < schedule.whole else n
        parts = contexts(text, window, least=n)
        yield [(passage, range(whole.start + part.start, whole.start + part.stop)) for part in parts]


def _sample_documents(
    unit: Sequence[Passage], window: int, most: float, rng: random.Random
) -> Iterator[Step]:
    """A topic's documents in random groups of n, each group within the window."""
    left = [(passage, part) for passage in unit for part in contexts(passage.text, window)]
    rng.shuffle(left)
    while left:
        sizes = np.cumsum([len(passage.text[part].ids) for passage, part in left])
        n = min(rng.randint(1, max(int(most), 1)), max(int(np.searchsorted(sizes, window, "right")), 1))
        yield left[:n]
        left = left[n:]
