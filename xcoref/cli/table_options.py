"""How the commands that score print and save their tables."""

from __future__ import annotations

import argparse
import logging
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xcoref.core.errors import InputError

if TYPE_CHECKING:
    from xcoref.evaluation.tables import Table

log = logging.getLogger(__name__)

_REMEDY = "give --out a folder, or a .json, .csv, .md or .tex file"
_NOT_WRITTEN = (".xlsx", ".xls", ".ods", ".tsv", ".txt", ".html", ".pdf", ".docx", ".png")


def add_output(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("output")
    formats = ("text", "json", "csv", "markdown", "latex")
    group.add_argument("--format", choices=formats, default="text", help="how to print (default: text)")
    # Not "out": that key of a configuration file is where `run` writes.
    group.add_argument(
        "--out",
        dest="tables",
        metavar="PATH",
        type=Path,
        help="a folder for the tables in every format, or one .json, .csv, .md or .tex file",
    )


def check_output(args: argparse.Namespace, stem: str, inputs: Iterable[Any], *suffixes: str) -> None:
    """Refuse a place that cannot take the tables and the files with ``suffixes``, before the work starts."""
    from xcoref.writing.folder import check_files

    if args.tables:
        if args.tables.suffix.lower() in _NOT_WRITTEN and not args.tables.is_dir():
            raise InputError(f"{args.tables}: tables are not saved in this format; {_REMEDY}")
        folder = output_file(args, stem, ".json").parent.absolute()
        existing = next(path for path in (folder, *folder.parents) if path.exists())
        if not existing.is_dir():
            raise InputError(f"{existing}: not a folder; {_REMEDY}")
        check_files([*_files(args, stem), *(output_file(args, stem, suffix) for suffix in suffixes)], inputs)


def output_file(args: argparse.Namespace, stem: str, suffix: str) -> Path:
    path: Path = args.tables
    if not _file_format(path):
        return path / (stem + suffix)
    return path if path.suffix.lower() == suffix else path.with_suffix(suffix)


def show(tables: Sequence[Table], args: argparse.Namespace, stem: str) -> None:
    from xcoref.evaluation.tables import render
    from xcoref.writing.folder import write_files

    try:
        if args.tables:
            files = {
                path: render(tables, format).encode("utf-8-sig" if format == "csv" else "utf-8", "replace")
                for path, format in _files(args, stem).items()
            }
            write_files(files)
            for path in files:
                log.info("wrote %s", path)
    finally:  # a full disk must not cost the figures
        sys.stdout.write(render(tables, args.format).replace("\r\n", "\n"))  # a console adds its own


def _files(args: argparse.Namespace, stem: str) -> dict[Path, str]:
    """The format of each file that --out asks for."""
    from xcoref.evaluation.tables import SUFFIXES

    formats = [_file_format(args.tables)] if _file_format(args.tables) else SUFFIXES
    return {output_file(args, stem, SUFFIXES[format]): format for format in formats}


def _file_format(path: Path) -> str:
    from xcoref.evaluation.tables import SUFFIXES

    formats = {suffix: format for format, suffix in SUFFIXES.items()}
    return "" if path.is_dir() else formats.get(path.suffix.lower(), "")
