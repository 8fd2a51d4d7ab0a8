"""``xcoref export``: a finished story or corpus in another format."""

from __future__ import annotations

import argparse
import logging
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from xcoref.cli.options import LIST_FLAG
from xcoref.config import CHOICES
from xcoref.errors import InputError

if TYPE_CHECKING:
    from xcoref.records.result import Result
    from xcoref.writing import Stories
    from xcoref.writing.selection import Selection

log = logging.getLogger(__name__)

# Each format's default name in the result's export/ folder, and what it holds.
_FORMATS = {
    "labels": ("labels.csv", "each concept's labels by any keys, as counts, shares and rates"),
    "wordings": ("wordings.csv", "each chain's wordings by outlet, as counts and rates"),
    "csv": ("mentions.csv", "one row a mention"),
    "chains": ("chains.csv", "one row a chain"),
    "referents": ("referents.csv", "one row a referent"),
    "articles": ("articles.csv", "one row an article"),
    "xlsx": ("tables.xlsx", "an Excel workbook of all these tables"),
    "qdpx": ("project.qdpx", "REFI-QDA, for MAXQDA, NVivo and ATLAS.ti"),
    "brat": ("brat", "a folder of .txt and .ann files"),
    "conll": ("chains.conll", "CoNLL-2012"),
    "conllu": ("chains.conllu", "CorefUD"),
    "methods": ("methods.txt", "a paragraph on the run, for a paper"),
    "study": ("study.html", "the study report of a single story; a corpus has its index.html"),
    "html": ("report.html", "the report"),
    "json": ("chains.json", "the whole result"),
    "judge-prompts": ("judge-prompts", "a folder of prompts for a chat model; see run --judge-replies"),
}
_WHOLE_STORIES = ("html", "json")  # one file a story, with every mention


def add_arguments(parser: argparse.ArgumentParser) -> None:
    formats = "; ".join(f"{name}: {summary}" for name, (_, summary) in _FORMATS.items())
    add = parser.add_argument
    add("result", metavar="RESULT", help="the folder of a story or a corpus, or a chains.json")
    add("--format", required=True, type=str.lower, choices=_FORMATS, metavar="F", help=formats)
    add("--out", metavar="PATH", help="a file or folder (default: the result's export/ folder)")
    add("--corrections", metavar="FILE", action="append", default=[], help="apply these to the export alone")
    add("--judge-tokens", metavar="N", type=int, help="judge-prompts: the longest prompt (default: 40000)")
    add = parser.add_argument_group("which mentions").add_argument
    add(
        "--voice",
        choices=("both", "own", "quoted"),
        default="both",
        help="the outlets' own voice, quotations, or both (default: both)",
    )
    add("--listed", action="store_true", help="only mentions that a term of the codebook matched")
    add(
        "--granularity",
        choices=CHOICES["granularity"],
        default="concept",
        help="identity makes each referent a chain (default: concept)",
    )
    add = parser.add_argument_group("tables").add_argument
    add(
        "--by",
        metavar="KEYS",
        help="labels: any of outlet, group, article, story, day, week, month, quarter, year and your own "
        "columns; "
        "wordings: outlet, group or article (default: outlet)",
        **LIST_FLAG,
    )
    add(
        "--layout",
        choices=("wide", "long"),
        help="wordings: columns or rows for the outlets (default: wide for a story of up to 60)",
    )
    add(
        "--semicolons", action="store_true", help="CSV with semicolons and decimal commas, for European Excel"
    )


def run(args: argparse.Namespace) -> int:
    from xcoref.writing import open_stories
    from xcoref.writing.folder import check_files, write_files
    from xcoref.writing.selection import Selection

    stories = open_stories(args.result)
    home = stories.path if stories.path.is_dir() else stories.path.parent
    folders = [home / name for name in stories.names] if stories.is_corpus else [home]
    inputs = [stories.path, *args.corrections, *(folder / "chains.json" for folder in folders)]
    if args.format == "judge-prompts":
        return _write_prompts(stories, _destination(args, home, True), args)
    is_folder = args.format == "brat" or (stories.is_corpus and args.format in _WHOLE_STORIES)
    out = _destination(args, home, is_folder)
    if not is_folder:
        check_files([out], inputs)
    selection = Selection(
        _results(stories, args.corrections), stories.is_corpus, args.voice, args.listed, args.granularity
    )
    selection.check()
    if args.format in (*_WHOLE_STORIES, "methods", "study") and not selection.is_whole:
        raise InputError(f"--voice, --listed and --granularity do not apply to --format {args.format}")
    if is_folder:
        places = [out / name for name in stories.names] if stories.is_corpus else [out]
        files = {
            place / name: data
            for place, story in zip(places, selection, strict=True)
            for name, data in _story_files(story, args.format).items()
        }
    elif args.format == "study":
        files = {out: _study(selection, home, out)}
    elif args.format == "methods":
        files = {out: _methods(selection, home / "intake.csv")}
    else:
        files = {out: _render(selection, args, home.resolve().name)}
    write_files(files, inputs)
    if out.is_file() or out.is_dir():  # not into the pipe that took the export
        print(f"Wrote {out}")
    return 0


def _write_prompts(stories: Stories, out: Path, args: argparse.Namespace) -> int:
    from xcoref.batch.judging import exported_prompts
    from xcoref.judge.tokens import estimate
    from xcoref.records.wording import plural
    from xcoref.writing.folder import write_files

    if args.corrections or args.listed or (args.voice, args.granularity) != ("both", "concept"):
        raise InputError("--corrections, --voice, --listed and --granularity do not apply to judge-prompts")
    files = exported_prompts(stories, args.judge_tokens)
    write_files({out / name: data for name, data in files.items()})
    tokens = sum(estimate(data.decode()) for data in files.values())
    print(f"Wrote {plural(len(files), 'prompt')} of about {tokens:,} tokens in all to {out}")
    print("Give each prompt-N.txt to a new chat, and save the answer beside it as reply-N.txt.")
    print(f"Then repeat the run with --judge-replies {out} --judge-model NAME")
    return 0


def _results(stories: Stories, corrections: list[str]) -> Iterable[Result]:
    """A corpus without corrections stays on disk, and is read a story at a time."""
    from xcoref.corrections import apply_corrections, for_topic, read_corrections
    from xcoref.records.document import Topic
    from xcoref.study.coding import recode

    if not corrections:
        return stories if stories.is_corpus else list(stories)
    every = read_corrections(corrections)
    if not stories.is_corpus:
        return [recode(apply_corrections(story, every)) for story in stories]
    results, taken = [], set()
    for story in stories:
        own = for_topic(every, Topic(story.topic, story.articles))
        taken |= set(map(id, own))
        results.append(recode(apply_corrections(story, own)) if own else story)
    for number, correction in enumerate(every, 1):
        if id(correction) not in taken:
            log.warning("correction %d matches no topic", number)
    return results


def _destination(args: argparse.Namespace, home: Path, is_folder: bool) -> Path:
    name = _FORMATS[args.format][0]
    if not args.out:
        return home / "export" / (args.format if is_folder else name)
    inside = Path(args.out).is_dir() or args.out.endswith(("/", "\\"))
    out = Path(args.out) / name if inside and not is_folder else Path(args.out)
    made = Path(name).suffix
    if {made, out.suffix.lower()} == {".csv", ".xlsx"}:  # Excel would call the file damaged
        log.warning("%s: --format %s writes a %s file; end the name in %s", out, args.format, made, made)
    return out


def _story_files(story: Result, format: str) -> dict[str, bytes]:
    from xcoref.writing.brat import brat
    from xcoref.writing.chains_json import dump_result
    from xcoref.writing.report import render_report

    if format == "brat":
        return brat(story)
    return {_FORMATS[format][0]: render_report(story) if format == "html" else dump_result(story)}


def _study(selection: Selection, home: Path, out: Path) -> bytes:
    from xcoref.writing.index import overview

    if selection.is_corpus:
        raise InputError(f"{home}: a corpus has its study report already; open {home / 'index.html'}")
    (story,) = selection
    report = Path(os.path.relpath(home / "report.html", out.parent)).as_posix()
    return overview(story.topic, [story], {}, None, quote(os.fsencode(report))).files["index.html"]


def _methods(selection: Selection, table: Path) -> bytes:
    """A corpus accounts for its inputs in a table, since some belong to no story."""
    from xcoref.records.document import Intake
    from xcoref.study.methods import methods_paragraph
    from xcoref.writing.tables import csv_reader

    intake = None
    if selection.is_corpus:
        rows = csv_reader(table.read_text("utf-8-sig", "replace")) if table.is_file() else None
        if rows is None or not {"status", "used"} <= set(rows.fieldnames or ()):
            raise InputError(
                f"{table}: is missing or changed, so exclusions are unknown; run the corpus again"
            )
        intake = [Intake("", row["status"], row["used"].lower() == "true") for row in rows]
    return (methods_paragraph(selection, intake) + "\n").encode("utf-8", "replace")


def _render(selection: Selection, args: argparse.Namespace, name: str) -> bytes:
    from xcoref.writing import conll, qdpx, xlsx
    from xcoref.writing.joining import joined
    from xcoref.writing.tables import csv_bytes
    from xcoref.writing.tabulation import tabulate

    format, by = args.format, args.by or ["outlet"]
    if format in _WHOLE_STORIES:
        return _story_files(next(iter(selection)), format)[_FORMATS[format][0]]
    if format == "xlsx":
        return xlsx.xlsx(selection, by, args.layout)
    if format == "qdpx":
        return qdpx.qdpx(joined(selection, name) if selection.is_corpus else next(iter(selection)))
    if format == "conll":
        return b"".join(map(conll.conll, selection))
    if format == "conllu":
        numbered = enumerate(selection, 1)
        return b"".join(conll.conllu(story, f"t{n}_" if selection.is_corpus else "") for n, story in numbered)
    rows = tabulate(selection, "mentions" if format == "csv" else format, by, args.layout)
    return csv_bytes(rows, semicolons=args.semicolons)
