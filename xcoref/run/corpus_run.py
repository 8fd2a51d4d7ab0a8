"""A run: one story, or a corpus to each topic's result, the study page and the tables."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from xcoref.core.errors import InputError, XcorefError
from xcoref.core.options import PathLike, RunOptions
from xcoref.core.records.document import Intake, Span
from xcoref.core.records.intake import left_out
from xcoref.core.records.result import Result
from xcoref.core.records.wording import plural
from xcoref.edits.corrections import share_out, unplaced
from xcoref.methods.pipeline.story import Pipeline
from xcoref.reading import read_mentions, read_topic
from xcoref.run import layout, tables
from xcoref.run.corpus import Corpus, read_corpus
from xcoref.run.edits import edits_in_force, read_edits
from xcoref.run.fingerprints import digest_of, method_digest
from xcoref.run.judging import Judging
from xcoref.run.mentions import mentions_by_topic
from xcoref.run.progress import progress, report
from xcoref.run.runners import choose_runner, fitting_jobs
from xcoref.run.story import Story
from xcoref.run.tasks import Edits, Finished, Task, notes_on, resolve_topic, sieve
from xcoref.run.user_docs import split_docs
from xcoref.run.worker import Runner, relay
from xcoref.writing import STORY_FILES, Stories
from xcoref.writing.folder import Content, OutputFolder
from xcoref.writing.study_page import Study

log = logging.getLogger(__name__)

_REMARKS_SHOWN = 20
_HELD = 1_000_000  # characters, whose results take 100 MB. A larger corpus is read twice for its study page


def run_story(pipeline: Pipeline, source: Any, out: PathLike | None, run: RunOptions) -> Result:
    runner, judging = choose_runner(run.jobs, run.scheduler), Judging.chosen(run, pipeline.settings.offline)
    folder = None if out is None else OutputFolder(out)
    if folder:
        folder.check(STORY_FILES, [source, *run.files])
    report("reading")
    source, docs = split_docs(source)
    topic, edits = read_topic(source, **run.reading), read_edits(run)
    mentions = None if run.mentions is None else read_mentions(run.mentions, topic)
    parses = docs.parses(topic) if docs else ()
    if not (folder and folder.receipt):  # a first run leaves no folder behind if a model is missing
        pipeline.load()
    with folder.held() if folder else nullcontext():
        edits = edits_in_force(edits, folder, [topic]) if folder else edits
        method = method_digest(pipeline) if folder else ""
        story = Story(Task(topic, mentions, edits, parses=parses), folder, method, judging)
        task = story.resumed() if pipeline.settings.cache else story.task
        if not task.sieved:
            pipeline.load()
        result = story.finish(sieve(pipeline, task, runner))
    if docs:
        docs.write_back(result)
    return result


def run_corpus(
    pipeline: Pipeline, source: Any, out: Path, topics_from: PathLike | None, run: RunOptions
) -> CorpusRun:
    runner, inputs = choose_runner(run.jobs, run.scheduler), [source, *run.files]
    layout.check_corpus_folder(out, source, inputs)
    edits, judging = read_edits(run), Judging.chosen(run, pipeline.settings.offline)
    unstated = run.jobs is None and not run.scheduler
    if not unstated:
        runner.prepare(pipeline)
    report("reading")
    corpus = read_corpus(source, os.fspath(topics_from) if topics_from else None, run.reading, out)
    layout.check_topic_folders(out, corpus.topics.outlines, source, inputs)
    mentions = {} if run.mentions is None else mentions_by_topic(run.mentions, corpus)
    if unstated:
        lengths = [outline.characters for outline in corpus.topics.outlines.values()]
        runner = choose_runner(fitting_jobs(pipeline.settings, lengths))
        runner.prepare(pipeline)
    work = CorpusRun(corpus, pipeline, runner, out, mentions, edits, judging)
    work.run()
    return work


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
    unmatched: list[str] = field(default_factory=list)  # a warning for each correction that no topic takes

    def run(self) -> None:
        self.failed = dict(self.corpus.unreadable)
        for name, cause in self.failed.items():
            log.warning("the topic %s failed: %s", name, cause)
        with OutputFolder(self.out).held() as folder:
            self.edits = edits_in_force(self.edits, folder, self.corpus.topics)
            waiting = self._waiting()
            earlier = f"; {len(self.resumed):,} finished earlier" if self.resumed else ""
            log.info("resolving %s%s", plural(len(waiting), "topic"), earlier)
            self._resolve(waiting, folder)
            if not self.notes:
                first = min(self.failed)
                raise XcorefError(f"every topic failed; the first, {first}: {self.failed[first]}")
            report("writing")
            self._write_overview(folder)

    @property
    def topics(self) -> tuple[str, ...]:
        return tuple(name for name in self.corpus.topics.outlines if name in self.notes)

    def _story(self, name: str) -> Story:
        topic = self.corpus.topics[name]
        corrections = self._shares.get(name, ())
        task = Task(
            topic, self.mentions.get(name), replace(self.edits, corrections=corrections), in_corpus=True
        )
        return Story(task, OutputFolder(self.out / name), self._method, self.judging)

    def _waiting(self) -> list[str]:
        """The topics with work left: largest first, so that no worker is left alone with a long one."""
        self._method = method_digest(self.pipeline)
        self._shares = share_out(self.edits.corrections, self.corpus.topics)
        outlines = self.corpus.topics.outlines
        for name in outlines:
            OutputFolder(self.out / name).recover()
            if notes := self._story(name).earlier_notes():
                self.notes[name] = notes
        self.unmatched = unplaced(self.edits.corrections, self._shares)
        for warning in self.unmatched:
            log.warning("%s", warning)
        self.resumed = tuple(self.notes)
        return sorted((n for n in outlines if n not in self.notes), key=lambda n: -outlines[n].characters)

    def _resolve(self, names: Sequence[str], folder: OutputFolder) -> None:
        outlines = self.corpus.topics.outlines
        job = sieve if self.judging else resolve_topic  # a judged topic is finished in this process
        characters = sum(outlines[name].characters for name in names)
        if self.judging:
            self.judging.announce(len(names), characters)
        tasks = (self._story(name).resumed() for name in names)
        with (
            progress(characters, "resolving") as advance,
            closing(self.runner.run(self.pipeline, job, tasks)) as outcomes,
        ):
            for task, outcome in outcomes:
                name = task.topic.name
                relay(outcome)
                if outcome.failure:
                    self.failed[name] = outcome.failure
                    log.warning("the topic %s failed: %s", name, outcome.failure)
                else:
                    self.notes[name] = self._finish(self._story(name), outcome.value, folder)
                advance(outlines[name].characters)

    def _finish(self, story: Story, done: Finished | Result, folder: OutputFolder) -> dict[str, Any]:
        """Take the steps that the worker left, and return the notes on the story."""
        try:
            if not folder.receipt.get("running"):  # from here on, the topics may be of two runs
                folder.write({}, {"running": True})
            if isinstance(done, Result):
                return notes_on(story.finish(done), story.task)
            story.save(done)
            return done.notes
        except InputError:
            raise
        except XcorefError as error:
            raise XcorefError(f"{error}; finished topics are kept, and the same command resumes") from None

    def _write_overview(self, folder: OutputFolder) -> None:
        topics = self.topics
        failed = dict(sorted(self.failed.items()))
        unparsed = {name: [Intake(**e) for e in notes["unparsed"]] for name, notes in self.notes.items()}
        intake = list(tables.placed_intake(self.corpus, unparsed))
        # Finishing a topic clears the receipt, so one that still matches was made from these very results.
        sources = digest_of(self._method, self.corpus.name, topics, failed, intake, self.unmatched)
        if folder.receipt.get("sources") != sources or not all(map(folder.is_intact, layout.CORPUS_FILES)):
            self._write_tables(folder, failed, intake, sources)
        remarks = folder.receipt["codebook"]
        for remark in remarks[:_REMARKS_SHOWN]:
            log.warning("%s", remark)
        if len(remarks) > _REMARKS_SHOWN:
            log.warning("codebook: index.html has all %d remarks", len(remarks))
        layout.retire_all_but(folder, [*self.corpus.topics.outlines, *failed], self.edits.corrections)

    def _write_tables(
        self, folder: OutputFolder, failed: dict[str, str], intake: list[tuple[str, Intake]], sources: str
    ) -> None:
        topics = self.topics
        lost = [(topic, entry) for topic, entry in intake if left_out([entry])]
        stories: Iterable[Result] = Stories(self.out, topics, True)
        if sum(self.corpus.topics.outlines[name].characters for name in topics) <= _HELD:
            stories = list(stories)
        page = Study(self.corpus.name, stories, failed, intake, notices=self.unmatched)
        files: dict[str, Content] = {
            "mentions.csv": tables.all_mentions(self.out, topics),
            "topics.csv": tables.topics_table(self.corpus),
            "intake.csv": tables.intake_table(intake),
            **page.files(),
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
            "unmatched": self.unmatched,
            "unjudged": {n: why for n in topics if (why := self.notes[n].get("judge", {}).get("failure"))},
            "left_out": [vars(entry) for _, entry in lost],
            "warnings": {
                name: self.notes[name]["warnings"] for name in topics if self.notes[name]["warnings"]
            },
        }
        layout.retire_single_story(folder)
        folder.write(files, receipt)
