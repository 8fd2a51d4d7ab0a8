"""Results to files, and chains.json back to a result."""

from __future__ import annotations

import os
from pathlib import Path

from xcoref.records.result import Result
from xcoref.writing.chains_json import dump_result, load
from xcoref.writing.notebook import notebook_html, to_dataframe
from xcoref.writing.report import render_report
from xcoref.writing.staging import write_together
from xcoref.writing.tables import csv_bytes, mention_table

__all__ = ["load", "notebook_html", "render", "save", "to_dataframe"]


def render(result: Result) -> dict[str, bytes]:
    """The files of a result by name. chains.json comes last: it marks a finished result."""
    return {
        "mentions.csv": csv_bytes(mention_table(result)),
        "report.html": render_report(result),
        "chains.json": dump_result(result),
    }


def save(result: Result, folder: str | os.PathLike[str]) -> None:
    """Write a result's files. A failure leaves an earlier result whole."""
    write_together({Path(folder) / name: data for name, data in render(result).items()})
