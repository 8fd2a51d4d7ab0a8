"""Results to files, and chains.json back to a result."""

from __future__ import annotations

import os
from pathlib import Path

from xcoref.result import Result
from xcoref.writing.chains_json import dump_result, load
from xcoref.writing.report import render_report
from xcoref.writing.staging import write_together
from xcoref.writing.tables import csv_bytes, mention_table

__all__ = ["load", "save"]


def save(result: Result, folder: str | os.PathLike[str]) -> None:
    """Write mentions.csv, report.html and chains.json. A failure leaves an earlier result whole."""
    folder = Path(folder)
    write_together(
        {
            folder / "mentions.csv": csv_bytes(mention_table(result)),
            folder / "report.html": render_report(result).encode("utf-8", "replace"),
            folder / "chains.json": dump_result(result),  # last: it marks a finished result
        }
    )
