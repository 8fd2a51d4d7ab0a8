"""One story from its articles to its files. A story alone and a story of a corpus take the same steps."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from xcoref.batch.parsing import parse_with
from xcoref.batch.worker import Runner, Serial
from xcoref.corrections import Correction, apply_corrections
from xcoref.corrections.judged import apply_judgement
from xcoref.judge.consult import Judge
from xcoref.pipeline.story import Pipeline
from xcoref.records.document import Document, Span, Topic
from xcoref.records.judgement import Judgement
from xcoref.records.result import Result
from xcoref.study.codebook import Codebook
from xcoref.study.coding import apply_codebook
from xcoref.writing import render


@dataclass(frozen=True)
class Edits:
    """What is done to the sieves' result. Changing these parses and resolves nothing again."""

    corrections: Sequence[Correction] = ()
    judge: Judge | None = None
    codebook: Codebook | None = None


@dataclass(frozen=True)
class Task:
    """All that a worker needs of one story."""

    topic: Topic
    mentions: Sequence[Span] | None = None
    edits: Edits = Edits()
    sieved: Result | None = None  # from an earlier run, if it still holds
    parses: Sequence[Document] = ()  # the user's own, one for each article


class Finished(NamedTuple):
    files: dict[str, bytes]
    notes: dict[str, Any]  # for the corpus's summary; plain JSON
    final: bool  # the sieves could not do better in a rerun


def sieve(pipeline: Pipeline, task: Task, runner: Runner | None = None) -> Result:
    """The story as the sieves leave it."""
    if task.sieved:
        return task.sieved
    if task.parses:
        result = pipeline.resolve(task.topic, task.parses, task.mentions)
        return replace(result, models={**result.models, "parser": "the user's spaCy Docs"})
    topic, documents = parse_with(runner or Serial(), pipeline, task.topic)
    parsed = {document.id for document in documents}
    mentions = None if task.mentions is None else [span for span in task.mentions if span.doc in parsed]
    return pipeline.resolve(topic, documents, mentions)


def edit(sieved: Result, edits: Edits, judgement: Judgement | None = None) -> Result:
    """The sieves' result with the judge's changes, then the user's corrections, and last the codebook."""
    result = apply_judgement(sieved, judgement) if judgement else sieved
    if edits.corrections:
        result = apply_corrections(result, edits.corrections)
    if edits.codebook:
        result = apply_codebook(result, edits.codebook)
    return sieved if result is sieved else replace(result, unedited=sieved)


def package(result: Result, task: Task, in_corpus: bool = True) -> Finished:
    sieved = result.unedited or result
    # Pages that were out of reach may be in reach next time, and a parser may have lacked only memory.
    unlinked = sieved.settings.get("linker") == "wikipedia" and sieved.warnings
    read = set(task.topic.intake)
    unparsed = [vars(entry) for entry in result.intake if entry not in read]
    notes: dict[str, Any] = {"warnings": list(result.warnings), "unparsed": unparsed}
    if judgement := result.judgement:
        notes["judge"] = {"model": judgement.model, "failure": judgement.failure}
    return Finished(render(result, in_corpus), notes, not (unlinked or unparsed))


def resolve_topic(pipeline: Pipeline, task: Task) -> Finished:
    return package(edit(sieve(pipeline, task), task.edits), task)
