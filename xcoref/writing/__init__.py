"""Results to files, and chains.json back to a result."""

from __future__ import annotations

import logging
import os
from collections.abc import Mapping
from typing import Any

from xcoref.core.records.recognition import written_by_xcoref
from xcoref.core.records.result import Result
from xcoref.writing.chains_json import dump_result
from xcoref.writing.folder import EARLIER, OutputFolder
from xcoref.writing.report import render_report
from xcoref.writing.stories import Stories, load, open_stories
from xcoref.writing.tables import csv_bytes, mention_table

__all__ = ["Stories", "load", "open_stories", "render", "retire_corpus", "save"]

log = logging.getLogger(__name__)

STORY_FILES = ("mentions.csv", "report.html", "chains.json")  # the last marks a finished result
CORPUS_FILES = ("mentions.csv", "topics.csv", "concepts.csv", "intake.csv", "index.html")


def render(
    result: Result, in_corpus: bool = False, data: Mapping[str, Any] | None = None
) -> dict[str, bytes]:
    """The files of a result by name. The report of a story in a corpus links to the study page."""
    contents = (
        csv_bytes(mention_table(result)),
        render_report(result, in_corpus, data=data),
        dump_result(result),
    )
    return dict(zip(STORY_FILES, contents, strict=True))


def save(result: Result, folder: str | os.PathLike[str]) -> None:
    """Write a result's files. A failure leaves an earlier result whole."""
    output = OutputFolder(folder)
    output.check(STORY_FILES)
    with output.held():
        files = render(result)
        retire_corpus(output)
        output.write(files, receipt={})


def retire_corpus(out: OutputFolder) -> None:
    """Make way for one story, whose mentions.csv would pass for the corpus's beside the other tables."""
    if written_by_xcoref(out.path / "concepts.csv") and written_by_xcoref(out.path / "index.html"):
        out.retire(CORPUS_FILES, out.path / EARLIER, "corpus")
        log.warning(
            "moved the tables and report of a corpus from %s to %s; its own command brings them back",
            out.path,
            out.path / EARLIER,
        )
