"""The one place that runs a story or a corpus, for Python and for the command."""

from __future__ import annotations

import os
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xcoref.config import Settings, make_settings, read_config, unknown
from xcoref.errors import InputError
from xcoref.options import NAMES, PathLike, RunOptions, run_options
from xcoref.records.result import Result
from xcoref.results import CorpusResult, corpus_in

if TYPE_CHECKING:
    from xcoref.batch.tasks import Edits


class Resolver:
    """Keeps the models loaded between stories.

    ``settings`` are the keys of a configuration file, such as ``method="paper"``. They win over ``config``.
    """

    def __init__(self, *, config: PathLike | None = None, **settings: Any) -> None:
        from xcoref.pipeline.story import Pipeline

        from_file, self._configured = read_config(config) if config else ({}, {})
        self._pipeline = Pipeline(make_settings(from_file | settings))

    def resolve(self, source: Any, *, out: PathLike | None = None, **options: Any) -> Result:
        """Resolve one story: a folder or file, a list of texts, Articles or spaCy Docs, or a DataFrame.

        With ``out`` the result is saved there, and what that folder holds of an earlier run is used again.
        """
        from xcoref.batch.fingerprints import method_digest
        from xcoref.batch.judging import Judging
        from xcoref.batch.ledger import Ledger
        from xcoref.batch.runners import choose_runner
        from xcoref.batch.tasks import Task, edit, package, sieve
        from xcoref.batch.user_docs import split_docs
        from xcoref.reading import read_mentions, read_topic
        from xcoref.study.remarks import with_remarks
        from xcoref.writing import STORY_FILES, retire_corpus
        from xcoref.writing.folder import OutputFolder

        # Workers need a script's main guard, so a configuration alone starts none for one story.
        run = run_options(options, self._configured | {"jobs": None, "scheduler": None})
        pipeline, runner = self._pipeline, choose_runner(run.jobs, run.scheduler)
        judging = Judging.chosen(run, pipeline.settings.offline)
        folder = None if out is None else OutputFolder(out)
        if folder:
            folder.check(STORY_FILES, [source, *run.files])
        source, docs = split_docs(source)
        topic = read_topic(source, **run.reading)
        edits = replace(_edits(run), judge=judging.judge if judging else None)
        task = Task(topic, None if run.mentions is None else read_mentions(run.mentions, topic), edits)
        if docs:
            task = replace(task, parses=docs.parses(topic))
        pipeline.load()

        def edited(task: Task) -> Result:
            sieved = sieve(pipeline, task, runner)
            return with_remarks(
                edit(sieved, edits, judging.of_story(sieved, edits.codebook, folder) if judging else None)
            )

        if not folder:
            result = edited(task)
        else:
            with folder.held():
                ledger = Ledger(folder, method_digest(pipeline), task)
                if pipeline.settings.cache:
                    task = ledger.with_earlier_work(task)
                result = edited(task)
                finished = package(result, task, in_corpus=False)
                retire_corpus(folder)
                ledger.record(task, finished)
        if docs:
            docs.write_back(result)
        return result

    def resolve_corpus(
        self, source: Any, out: PathLike, *, topics_from: PathLike | None = None, **options: Any
    ) -> CorpusResult:
        """Resolve many stories into the folder ``out``, resuming from what it holds."""
        from xcoref.batch.corpus import read_corpus
        from xcoref.batch.judging import Judging
        from xcoref.batch.layout import check_corpus_folder, check_topic_folders
        from xcoref.batch.mentions import mentions_by_topic
        from xcoref.batch.run import CorpusRun
        from xcoref.batch.runners import choose_runner

        run, out = run_options(options, self._configured), Path(out)
        runner, inputs = choose_runner(run.jobs, run.scheduler), [source, *run.files]
        check_corpus_folder(out, source, inputs)
        edits, judging = _edits(run), Judging.chosen(run, self._pipeline.settings.offline)
        runner.prepare(self._pipeline)
        corpus = read_corpus(source, os.fspath(topics_from) if topics_from else None, run.reading, out)
        check_topic_folders(out, corpus.topics.outlines, source, inputs)
        mentions = {} if run.mentions is None else mentions_by_topic(run.mentions, corpus)
        work = CorpusRun(corpus, self._pipeline, runner, out, mentions, edits, judging)
        work.run()
        return corpus_in(out, work.topics, work.resumed)


def _edits(run: RunOptions) -> Edits:
    from xcoref.batch.tasks import Edits
    from xcoref.corrections import read_corrections
    from xcoref.study.codebook import as_codebook

    codebook = None if run.codebook is None else as_codebook(run.codebook)
    return Edits(read_corrections(run.corrections) if run.corrections else (), codebook=codebook)


def _split(keywords: dict[str, Any], *others: str) -> tuple[Resolver, dict[str, Any]]:
    """A resolver with the settings among ``keywords``, and the remaining options."""
    settings = ["config", *(field.name for field in fields(Settings))]
    for name in keywords:
        if name not in (*settings, *NAMES, *others):
            raise InputError(unknown("setting", name, [*settings, *NAMES, *others]))
    resolver = Resolver(**{name: value for name, value in keywords.items() if name in settings})
    return resolver, {name: value for name, value in keywords.items() if name not in settings}


def resolve(source: Any, **options: Any) -> Result:
    """Resolve one story. For several, a ``Resolver`` saves loading the models again."""
    resolver, options = _split(options, "out")
    return resolver.resolve(source, **options)


def resolve_corpus(source: Any, out: PathLike, **options: Any) -> CorpusResult:
    """Resolve many stories into the folder ``out``, resuming from what it holds.

    ``source`` is a folder of topic folders, or a pile in any form that ``resolve`` takes. A script that
    sets ``jobs`` must call this under ``if __name__ == "__main__":``.
    """
    resolver, options = _split(options, "topics_from")
    return resolver.resolve_corpus(source, out, **options)


def load(path: PathLike) -> Any:
    """Open a saved story as a ``Result``, or the folder of a corpus as a ``CorpusResult``."""
    from xcoref.writing import open_stories

    stories = open_stories(path)
    return corpus_in(stories.path, stories.names) if stories.is_corpus else next(iter(stories))
