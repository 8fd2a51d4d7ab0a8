"""Labelled stories as examples for the pair scorer and tone. Labels meet phrases only here."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

import torch
from torch import Tensor

from xcoref.core.errors import InputError
from xcoref.core.records.candidates import Candidate
from xcoref.core.records.evidence import KINDS, TONES
from xcoref.evaluation.corpora.records import GoldMention
from xcoref.evaluation.corpora.stories import read_stories
from xcoref.evaluation.items import Item, near_matches, one_to_one
from xcoref.evaluation.protocol import Protocol, Unit, make_units
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Partition
from xcoref.methods.default.features import Features
from xcoref.methods.default.first_pass import first_pass
from xcoref.methods.default.reading import runs, spans
from xcoref.methods.pipeline.story import Pipeline
from xcoref.neural.evidence import LearnedEvidence
from xcoref.neural.phrase_states import phrase_states
from xcoref.training.pairs import Story


def read_units(path: str) -> list[Unit]:
    """The stories of the train split, or all if the file has no such split."""
    try:
        corpus = read_stories(path, "train")
    except InputError as error:
        if ": no train split" not in str(error):
            raise
        corpus = read_stories(path)
    return make_units(corpus, Protocol("stories"))


def raw_states(unit: Unit, pipeline: Pipeline, evidence: LearnedEvidence) -> Tensor:
    """The states of a story's phrases, before they are standardised."""
    return _states(*_first_pass(unit, pipeline), evidence)


def examples(unit: Unit, pipeline: Pipeline, evidence: LearnedEvidence) -> Iterator[Story]:
    """A story's blocks, as a run would score them."""
    chains, context = _first_pass(unit, pipeline)
    features = Features(chains, context)
    if len(features.mentions) < 2:
        return
    states = _states(chains, context, evidence)[[mention.id for mention in features.mentions]]
    standardised = evidence.networks.phrases(states).half().cpu().numpy()
    labels = _numbered(_labels(unit, features.mentions))
    for rows in runs(len(labels)):
        block = evidence.block(standardised[rows], features.block(rows), given=False)
        yield Story(block.packed().to(torch.device("cpu")), *labels[rows].T)


def _first_pass(unit: Unit, pipeline: Pipeline) -> tuple[Partition, Context]:
    context = pipeline.context(pipeline.parse(unit.topic))
    return first_pass(context, None, pipeline.models.backbone(pipeline.settings)), context


def _states(chains: Partition, context: Context, evidence: LearnedEvidence) -> Tensor:
    own = spans(chains, context)
    return torch.cat(list(map(phrase_states, evidence.word_states(list(own)), own.values())))


def _labels(unit: Unit, mentions: Sequence[Candidate]) -> list[GoldMention | None]:
    """Each label goes to the phrase that covers most nearly the same text."""
    gold = [mention for document in unit.documents for mention in document.mentions]
    found = [Item(m.document.id, m.start, m.end, m.text, "") for m in mentions]
    matches = one_to_one((i, j) for i, j in near_matches(unit.key, found) if not unit.key[i].is_pronoun)
    labels = {j: gold[i] for i, j in matches.items()}
    return [labels.get(j) for j in range(len(found))]


def _numbered(labels: Sequence[GoldMention | None]) -> Tensor:
    """[phrases, 4]: the concept, part, kind and tone, as in ``Story``."""
    number: dict[str, int] = defaultdict(count().__next__)
    kinds, tones = ({name: n for n, name in enumerate(names)} for names in (KINDS, TONES))
    return torch.tensor(
        [
            (number[m.chain], number[m.part], kinds.get(m.type, -1), tones.get(m.tone, -1))
            if m
            else (-1, -1, 0, -1)
            for m in labels
        ]
    )
