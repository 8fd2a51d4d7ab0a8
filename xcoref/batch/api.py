"""What ``xcoref run --corpus`` does, as a function."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from xcoref.batch.corpus import read_corpus
from xcoref.batch.run import CorpusResult, run_corpus
from xcoref.batch.runners import choose_runner
from xcoref.config import make_settings, read_config
from xcoref.pipeline.story import Pipeline

PathLike = str | os.PathLike[str]


def resolve_corpus(
    source: Any,
    out: PathLike,
    *,
    topics_from: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    mentions: PathLike | Iterable[Mapping[str, Any]] | None = None,
    corrections: PathLike | None = None,
    outlets: PathLike | None = None,
    columns: Mapping[str, str] | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    config: PathLike | None = None,
    **settings: Any,
) -> CorpusResult:
    """Resolve many stories into the folder ``out``, resuming from what it holds.

    ``source`` is a folder of topic folders, or a pile in any form that ``resolve`` takes. A script that
    sets ``jobs`` must call this under ``if __name__ == "__main__":``.
    """
    from_file, run = read_config(config) if config else ({}, {})
    pipeline = Pipeline(make_settings(from_file | settings))
    if jobs is None and scheduler is None:
        jobs, scheduler = run.get("jobs"), run.get("scheduler")
    runner = choose_runner(jobs, scheduler)
    runner.prepare(pipeline)
    mentions = run.get("mentions") if mentions is None else mentions
    reading = {
        "outlets": run.get("outlets") if outlets is None else outlets,
        "columns": columns,
        "date_order": date_order,
        "encoding": encoding,
        "keep": "usable" if mentions is None else "all",
    }
    corpus = read_corpus(source, os.fspath(topics_from) if topics_from else None, reading, Path(out))
    return run_corpus(corpus, pipeline, runner, Path(out), mentions, corrections or run.get("corrections"))
