"""A corpus to its output folder: each topic's result, the index page and the tables."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from xcoref.batch.corpus import Corpus
from xcoref.batch.fingerprints import digest_of, method_digest
from xcoref.batch.index import overview_files
from xcoref.batch.ledger import open_ledger
from xcoref.batch.mentions import mentions_by_topic
from xcoref.batch.progress import Progress
from xcoref.batch.tasks import Task, resolve_topic
from xcoref.batch.worker import Runner, relay
from xcoref.corrections import for_topic, read_corrections
from xcoref.corrections.file import describe
from xcoref.errors import XcorefError
from xcoref.pipeline.story import Pipeline
from xcoref.records.document import Intake
from xcoref.records.intake import left_out
from xcoref.records.result import Result
from xcoref.records.wording import plural
from xcoref.writing import load
from xcoref.writing.chains_json import warn_of_lost_corrections
from xcoref.writing.staging import write_together

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class CorpusResult:
    """What a run over a corpus left in ``folder``. Iterating loads each finished topic's result in turn."""

    folder: Path
    topics: tuple[str, ...]  # the finished ones; each is a subfolder
    resumed: tuple[str, ...]  # those among them that an earlier run had finished
    failed: Mapping[str, str]  # the other topics, each with the cause
    left_out: tuple[Intake, ...]  # inputs that could not be used
    warnings: Mapping[str, tuple[str, ...]]  # of the finished topics that have any

    def __iter__(self) -> Iterator[Result]:
        return (load(self.folder / topic) for topic in self.topics)


def run_corpus(
    corpus: Corpus,
    pipeline: Pipeline,
    runner: Runner,
    out: Path,
    mentions: Any = None,
    corrections: str | os.PathLike[str] | None = None,
) -> CorpusResult:
    """Resolve the topics that ``out`` does not already hold. One that fails leaves the others alone."""
    tasks = _tasks(corpus, mentions, corrections)
    method = method_digest(pipeline)
    keys = {task.topic.name: digest_of(method, task) for task in tasks}
    failed = dict(corpus.unreadable)
    for name, cause in failed.items():
        log.warning("the topic %s failed: %s", name, cause)
    with open_ledger(out) as ledger:
        found = {name: ledger.finished(name, key) for name, key in keys.items()}
        summaries = {name: summary for name, summary in found.items() if summary}
        resumed = tuple(summaries)
        # Largest first, so that no worker is left alone with a long one at the end.
        waiting = sorted((t for t in tasks if t.topic.name not in summaries), key=_length, reverse=True)
        earlier = f"; {len(resumed):,} finished earlier" if resumed else ""
        log.info("resolving %s%s", plural(len(waiting), "topic"), earlier)
        progress = Progress(len(waiting), "topics resolved", sum(map(_length, waiting)))
        with closing(runner.run(pipeline, resolve_topic, waiting)) as outcomes:
            for task, outcome in outcomes:
                name = task.topic.name
                relay(outcome)
                if outcome.failure:
                    failed[name] = outcome.failure
                    log.warning("the topic %s failed: %s", name, outcome.failure)
                else:
                    if not task.corrections:
                        warn_of_lost_corrections(out / name)
                    ledger.record(name, keys[name], outcome.value)
                    summaries[name] = outcome.value.summary
                progress.advance(1, _length(task))
        if not summaries:
            raise XcorefError(f"every topic failed; the first, {min(failed)}: {failed[min(failed)]}")
        summaries = {name: summaries[name] for name in keys if name in summaries}
        failed = dict(sorted(failed.items()))
        write_together({out / name: data for name, data in overview_files(corpus, summaries, failed).items()})
        ledger.retire_all_but([*keys, *failed])
    intake = [*corpus.intake, *(entry for topic in corpus.topics for entry in topic.intake)]
    warnings = {name: tuple(found["warnings"]) for name, found in summaries.items() if found["warnings"]}
    return CorpusResult(out, tuple(summaries), resumed, failed, tuple(left_out(intake)), warnings)


def _tasks(corpus: Corpus, mentions: Any, corrections: str | os.PathLike[str] | None) -> list[Task]:
    spans = mentions_by_topic(mentions, corpus) if mentions is not None else {}
    edits = read_corrections(corrections) if corrections else ()
    tasks = [Task(topic, spans.get(topic.name), for_topic(edits, topic)) for topic in corpus.topics]
    taken = {id(edit) for task in tasks for edit in task.corrections}
    for number, edit in enumerate(edits, 1):
        if id(edit) not in taken:
            log.warning("%s: correction %d (%s) matches no topic", corrections, number, describe(edit))
    return tasks


def _length(task: Task) -> int:
    return sum(len(article.text) for article in task.topic.articles)
