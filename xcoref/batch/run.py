"""A corpus to its output folder: each topic's result, the study page and the tables."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from xcoref.batch import layout, tables
from xcoref.batch.corpus import Corpus
from xcoref.batch.fingerprints import digest_of, method_digest
from xcoref.batch.judging import Judging
from xcoref.batch.ledger import Ledger
from xcoref.batch.progress import progress
from xcoref.batch.tasks import Edits, Finished, Task, edit, package, resolve_topic, sieve
from xcoref.batch.worker import Runner, relay
from xcoref.corrections import for_topic
from xcoref.corrections.file import describe
from xcoref.errors import InputError, XcorefError
from xcoref.pipeline.story import Pipeline
from xcoref.records.document import Intake, Span
from xcoref.records.intake import left_out
from xcoref.records.result import Result
from xcoref.records.wording import plural
from xcoref.writing import Stories
from xcoref.writing.folder import Content, OutputFolder
from xcoref.writing.index import overview

log = logging.getLogger(__name__)

_REMARKS_SHOWN = 20


@dataclass
class CorpusRun:
    """Resolves the topics that ``out`` does not already hold. One that fails leaves the others alone."""

    corpus: Corpus
    pipeline: Pipeline
    runner: Runner
    out: Path
    mentions: Mapping[str, Sequence[Span]]
    edits: Edits
    judging: Judging | None = None
    notes: dict[str, dict[str, Any]] = field(default_factory=dict)  # of the finished topics
    failed: dict[str, str] = field(default_factory=dict)
    resumed: tuple[str, ...] = ()

    def run(self) -> None:
        self.failed = dict(self.corpus.unreadable)
        for name, cause in self.failed.items():
            log.warning("the topic %s failed: %s", name, cause)
        with OutputFolder(self.out).held() as folder:
            waiting = self._waiting()
            earlier = f"; {len(self.resumed):,} finished earlier" if self.resumed else ""
            log.info("resolving %s%s", plural(len(waiting), "topic"), earlier)
            self._resolve(waiting, folder)
            if not self.notes:
                first = min(self.failed)
                raise XcorefError(f"every topic failed; the first, {first}: {self.failed[first]}")
            self._write_overview(folder)

    @property
    def topics(self) -> tuple[str, ...]:
        return tuple(name for name in self.corpus.topics.outlines if name in self.notes)

    def _task(self, name: str) -> Task:
        topic = self.corpus.topics[name]
        corrections = for_topic(self.edits.corrections, topic) if self.edits.corrections else ()
        judge = self.judging.of_topic(name) if self.judging else None
        return Task(topic, self.mentions.get(name), replace(self.edits, corrections=corrections, judge=judge))

    def _ledger(self, task: Task) -> Ledger:
        return Ledger(OutputFolder(self.out / task.topic.name), self._method, task)

    def _waiting(self) -> list[str]:
        """The topics with work left: largest first, so that no worker is left alone with a long one."""
        self._method, taken = method_digest(self.pipeline), set()
        outlines = self.corpus.topics.outlines
        for name in outlines:
            task = self._task(name)
            taken |= set(map(id, task.edits.corrections))
            OutputFolder(self.out / name).recover()
            if notes := self._ledger(task).finished():
                self.notes[name] = notes
        for number, correction in enumerate(self.edits.corrections, 1):
            if id(correction) not in taken:
                log.warning("correction %d (%s) matches no topic", number, describe(correction))
        self.resumed = tuple(self.notes)
        return sorted((n for n in outlines if n not in self.notes), key=lambda n: -outlines[n].characters)

    def _tasks(self, names: Sequence[str]) -> Iterator[Task]:
        return (self._ledger(task).with_earlier_work(task) for task in map(self._task, names))

    def _resolve(self, names: Sequence[str], folder: OutputFolder) -> None:
        outlines = self.corpus.topics.outlines
        job = sieve if self.judging else resolve_topic  # a judged topic is finished in this process
        if self.judging:
            self.judging.announce(len(names), sum(outlines[name].characters for name in names))
        with (
            progress(sum(outlines[name].characters for name in names), "resolving") as bar,
            closing(self.runner.run(self.pipeline, job, self._tasks(names))) as outcomes,
        ):
            for task, outcome in outcomes:
                name = task.topic.name
                relay(outcome)
                if outcome.failure:
                    self.failed[name] = outcome.failure
                    log.warning("the topic %s failed: %s", name, outcome.failure)
                elif self.judging:
                    self._record(task, self._judged(self.judging, task, outcome.value), folder)
                else:
                    self._record(task, outcome.value, folder)
                bar.update(outlines[name].characters)

    def _judged(self, judging: Judging, task: Task, sieved: Result) -> Finished:
        judgement = judging.of_corpus(sieved, task.edits.codebook, OutputFolder(self.out / task.topic.name))
        return package(edit(sieved, task.edits, judgement), task)

    def _record(self, task: Task, finished: Finished, folder: OutputFolder) -> None:
        try:
            if not folder.receipt.get("running"):  # from here on, the topics may be of two runs
                folder.write({}, {"running": True})
            self._ledger(task).record(task, finished, in_corpus=True)
        except InputError:
            raise
        except XcorefError as error:
            raise XcorefError(f"{error}; finished topics are kept, and the same command resumes") from None
        self.notes[task.topic.name] = finished.notes

    def _write_overview(self, folder: OutputFolder) -> None:
        topics = self.topics
        failed = dict(sorted(self.failed.items()))
        unparsed = {name: [Intake(**e) for e in notes["unparsed"]] for name, notes in self.notes.items()}
        intake = list(tables.placed_intake(self.corpus, unparsed))
        # Finishing a topic clears the receipt, so one that still matches was made from these very results.
        sources = digest_of(self._method, self.corpus.name, topics, failed, intake)
        if folder.receipt.get("sources") != sources or not all(map(folder.is_intact, layout.CORPUS_FILES)):
            self._write_tables(folder, failed, intake, sources)
        remarks = folder.receipt["codebook"]
        for remark in remarks[:_REMARKS_SHOWN]:
            log.warning("%s", remark)
        if len(remarks) > _REMARKS_SHOWN:
            log.warning("codebook: index.html has all %d remarks", len(remarks))
        layout.retire_all_but(folder, [*self.corpus.topics.outlines, *failed])

    def _write_tables(
        self, folder: OutputFolder, failed: dict[str, str], intake: list[tuple[str, Intake]], sources: str
    ) -> None:
        topics = self.topics
        lost = [(topic, entry) for topic, entry in intake if left_out([entry])]
        page = overview(self.corpus.name, Stories(self.out, topics, True), failed, intake)
        files: dict[str, Content] = {
            "mentions.csv": tables.all_mentions(self.out, topics),
            "topics.csv": tables.topics_table(self.corpus),
            "intake.csv": tables.intake_table(intake),
            **page.files,
        }
        receipt = {
            "name": self.corpus.name,
            "topics": topics,
            "articles": sum(len(self.corpus.topics.outlines[name].docs) for name in topics),
            # Topic folders often repeat each other's file names.
            "remarks": [
                vars(e) | {"source": f"{e.source} (in {topic})" if topic else e.source}
                for topic, e in intake
                if e.status != "ignored" and (e.detail or e.status != "read")
            ],
            "sources": sources,
            "codebook": page.remarks,
            "coded": page.coded,
            "failed": failed,
            "unjudged": {n: why for n in topics if (why := self.notes[n].get("judge", {}).get("failure"))},
            "left_out": [vars(entry) for _, entry in lost],
            "warnings": {
                name: self.notes[name]["warnings"] for name in topics if self.notes[name]["warnings"]
            },
        }
        layout.retire_single_story(folder)
        folder.write(files, receipt)
