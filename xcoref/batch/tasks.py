"""One topic of a corpus, as a worker gets it and as it hands it back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from xcoref.batch.concepts import named_concepts
from xcoref.corrections import Correction, apply_corrections
from xcoref.pipeline.story import Pipeline
from xcoref.records.document import Span, Topic
from xcoref.writing import render

_MAIN_CHAINS = 4


@dataclass(frozen=True)
class Task:
    """All that a worker needs of one topic."""

    topic: Topic
    mentions: Sequence[Span] | None = None
    corrections: Sequence[Correction] = ()


class Finished(NamedTuple):
    files: dict[str, bytes]
    summary: dict[str, Any]  # for the corpus's page and tables; plain JSON
    final: bool  # a rerun could not do better


def resolve_topic(pipeline: Pipeline, task: Task) -> Finished:
    documents = pipeline.parse(task.topic)
    result = pipeline.resolve(task.topic, documents, task.mentions)
    # Pages that were out of reach may be in reach next time.
    final = not (pipeline.settings.linker == "wikipedia" and result.warnings)
    if task.corrections:
        result = apply_corrections(result, task.corrections)
    repeated = [chain for chain in result.chains if len(chain.mentions) > 1]
    summary = {
        "mentions": sum(len(chain.mentions) for chain in result.chains),
        "chains": len(repeated),
        "main": [chain.name for chain in repeated[:_MAIN_CHAINS]],
        "warnings": list(result.warnings),
        "concepts": named_concepts(result, documents),
    }
    return Finished(render(result), summary, final)
