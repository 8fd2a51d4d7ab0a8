"""Labelled portrayals: in loose sentences, or at offsets in the articles of labelled stories."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from torch import Tensor

from xcoref.core.errors import InputError
from xcoref.core.records.document import Article, Document
from xcoref.core.records.evidence import PORTRAYALS
from xcoref.evaluation.corpora.files import find_files
from xcoref.evaluation.protocol import Unit
from xcoref.methods.pipeline.story import Pipeline
from xcoref.neural.evidence import LearnedEvidence
from xcoref.neural.phrase_states import sentences_of, word_states
from xcoref.training.fitting import progress_bar
from xcoref.training.stances import Target

_IN_A_ROW = 10  # loose sentences that are also encoded together, as those of an article are


class Portrayed(NamedTuple):
    sentence: str  # empty where the offsets are in an article
    article: str  # its id among the stories
    start: int
    end: int
    portrayal: int


def read_portrayals(path: str | os.PathLike[str], split: str, units: Sequence[Unit] = ()) -> list[Portrayed]:
    """JSON Lines. A row with no split is in all, and one without a sentence points into ``units``."""
    texts = {article.id: article.text for unit in units for article in unit.topic.articles}
    found = []
    for file in find_files(path, ".jsonl"):
        for number, row in (line for line in file.json_lines() if line[1].get("split", split) == split):
            try:
                sentence = row.get("sentence", "")
                article = "" if sentence else f"{row['story']}/{row['doc']}"
                one = Portrayed(
                    sentence, article, row["start"], row["end"], PORTRAYALS.index(row["portrayal"])
                )
                text = sentence or texts[article]
                if not (0 <= one.start < one.end <= len(text) and text[one.start : one.end].strip()):
                    raise ValueError
            except (ValueError, KeyError, TypeError, AttributeError):
                raise InputError(
                    f"{file.source}, line {number}: a row needs a sentence, or a story and a doc among "
                    "the stories given; a start and an end in that text; "
                    f"and a portrayal that is {', '.join(PORTRAYALS)}"
                ) from None
            found.append(one)
    if not found:
        raise InputError(f"{path}: no sentences of the {split} split")
    return found


def targets(
    rows: Sequence[Portrayed], units: Sequence[Unit], pipeline: Pipeline, evidence: LearnedEvidence
) -> list[Target]:
    """A loose sentence is encoded alone and again among others, since a state depends on its surroundings."""
    loose: dict[str, list[Portrayed]] = defaultdict(list)
    inside: dict[str, list[Portrayed]] = defaultdict(list)
    found: list[Target] = []
    for row in rows:
        (loose[row.sentence] if row.sentence else inside[row.article]).append(row)
    parser, sentences = pipeline.models.parser(pipeline.settings), list(loose)
    for n in progress_bar(range(0, len(sentences), _IN_A_ROW), "encoding", "group") if loose else ():
        documents = parser.parse([Article(str(i), one) for i, one in enumerate(sentences[n : n + _IN_A_ROW])])
        (together,) = word_states(evidence.encoder, [[one for d in documents for one in sentences_of(d)]])
        among = together.split([len(document.tokens) for document in documents])
        for document, *views in zip(documents, evidence.word_states(documents), among, strict=True):
            found += _targets(document, views, loose[document.text])
    for unit in progress_bar(units, "encoding", "story") if inside else ():
        documents = [document for document in pipeline.parse(unit.topic) if document.id in inside]
        for document, words in zip(documents, evidence.word_states(documents), strict=True):
            found += _targets(document, [words], inside[document.id])
    return found


def _targets(document: Document, views: Sequence[Tensor], rows: Sequence[Portrayed]) -> Iterator[Target]:
    kept: dict[tuple[int, int], list[Tensor]] = {}
    for row in rows:
        tokens = document.token_range(row.start, row.end)
        first, last = (document.sentences[document.tokens[tokens[n]].sentence] for n in (0, -1))
        if (key := (first.start, last.stop)) not in kept:
            kept[key] = [words[slice(*key)].half().cpu() for words in views]
        yield Target(kept[key], tokens.start - first.start, tokens.stop - first.start, row.portrayal)
