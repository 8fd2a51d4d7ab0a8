"""The steps of a story that any worker can take: sieve, edit, and render its files."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from xcoref.core.records.document import Document, Span, Topic
from xcoref.core.records.judgement import Judgement
from xcoref.core.records.result import Result
from xcoref.edits.corrections import Correction, apply_corrections
from xcoref.edits.corrections.judged import apply_judgement
from xcoref.edits.judge.consult import Judge
from xcoref.methods.pipeline.story import Pipeline
from xcoref.run.parsing import parse_with
from xcoref.run.pasted import Replies, pasted_judgement
from xcoref.run.progress import report
from xcoref.run.worker import Runner, Serial
from xcoref.study.codebook import Codebook
from xcoref.study.coding import apply_codebook
from xcoref.study.remarks import with_remarks
from xcoref.writing import render


@dataclass(frozen=True)
class Edits:
    """What is done to the sieves' result. Changing these parses and resolves nothing again."""

    corrections: Sequence[Correction] = ()
    judge: Judge | None = None
    codebook: Codebook | None = None
    replies: Replies = field(default_factory=dict)  # pasted in the app; they stand in where no judge is named


@dataclass(frozen=True)
class Task:
    """All that a worker needs of one story."""

    topic: Topic
    mentions: Sequence[Span] | None = None
    edits: Edits = Edits()
    sieved: Result | None = None  # from an earlier run, if it still holds
    parses: Sequence[Document] = ()  # the user's own, one for each article
    in_corpus: bool = False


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
    report("resolving")
    return pipeline.resolve(topic, documents, mentions, lambda *_: report("resolving"))


def edit(sieved: Result, edits: Edits, judgement: Judgement | None = None) -> Result:
    """The sieves' result with the judge's changes, then the user's corrections, and last the codebook."""
    result = apply_judgement(sieved, judgement) if judgement else sieved
    if edits.corrections:
        result = apply_corrections(result, edits.corrections)
    if edits.codebook:
        result = apply_codebook(result, edits.codebook)
    return sieved if result is sieved else replace(result, unedited=sieved)


def edit_story(sieved: Result, task: Task, judgement: Judgement | None = None) -> Result:
    judgement = judgement or pasted_judgement(sieved, task.edits.replies, task.edits.codebook)
    result = edit(sieved, task.edits, judgement)
    return result if task.in_corpus else with_remarks(result)


def notes_on(result: Result, task: Task) -> dict[str, Any]:
    read = set(task.topic.intake)
    unparsed = [vars(entry) for entry in result.intake if entry not in read]
    notes: dict[str, Any] = {"warnings": list(result.warnings), "unparsed": unparsed}
    if judgement := result.judgement:
        notes["judge"] = {"model": judgement.model, "failure": judgement.failure}
    return notes


def package(result: Result, task: Task) -> Finished:
    sieved, notes = result.unedited or result, notes_on(result, task)
    # Pages that were out of reach may be in reach next time, and a parser may have lacked only memory.
    unlinked = sieved.settings.get("linker") == "wikipedia" and sieved.warnings
    return Finished(render(result, task.in_corpus), notes, not (unlinked or notes["unparsed"]))


def resolve_topic(pipeline: Pipeline, task: Task) -> Finished:
    return package(edit_story(sieve(pipeline, task), task), task)
