"""Results to files, and chains.json back to a result."""

from __future__ import annotations

import os

from xcoref.records.result import Result
from xcoref.writing.chains_json import dump_result
from xcoref.writing.folder import OutputFolder
from xcoref.writing.report import render_report
from xcoref.writing.stories import Stories, load, open_stories
from xcoref.writing.tables import csv_bytes, mention_table

__all__ = ["STORY_FILES", "Stories", "load", "open_stories", "render", "save"]

STORY_FILES = ("mentions.csv", "report.html", "chains.json")  # the last marks a finished result


def render(result: Result, in_corpus: bool = False) -> dict[str, bytes]:
    """The files of a result by name. The report of a story in a corpus links to the study page."""
    contents = csv_bytes(mention_table(result)), render_report(result, in_corpus), dump_result(result)
    return dict(zip(STORY_FILES, contents, strict=True))


def save(result: Result, folder: str | os.PathLike[str]) -> None:
    """Write a result's files. A failure leaves an earlier result whole."""
    output = OutputFolder(folder)
    output.check(STORY_FILES)
    with output.held():
        output.write(render(result), receipt={})
