"""``xcoref export``: a finished story or corpus in another format."""

from __future__ import annotations

import argparse
import logging
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from xcoref.cli.options import LIST_FLAG
from xcoref.core.config import CHOICES
from xcoref.core.errors import InputError
from xcoref.core.records.file_names import EXPORTS

if TYPE_CHECKING:
    from xcoref.core.records.result import Result
    from xcoref.study.selection import Selection
    from xcoref.writing import Stories

log = logging.getLogger(__name__)


VOICE_FLAG: dict[str, Any] = {
    "choices": ("both", "own", "quoted"),
    "default": "both",
    "help": "the outlets' own voice, the words of others, or both (default: both)",
}
# The formats that a flag has a bearing on.
_TAKEN_BY = {
    "by": ("labels", "contrasts", "tone", "speakers", "wordings", "xlsx"),
    "layout": ("wordings", "xlsx"),
    "sheets": ("methods",),
    "judge_tokens": ("judge-prompts",),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    formats = "; ".join(f"{name}: {summary}" for name, (_, summary) in EXPORTS.items())
    add = parser.add_argument
    add("result", metavar="RESULT", help="the folder of a story or a corpus, or a chains.json")
    add("--format", required=True, type=str.lower, choices=EXPORTS, metavar="F", help=formats)
    add(
        "--out",
        metavar="PATH",
        help="a file or folder (default: the result's export/ folder). A table may end in .xlsx; "
        "labels and tone make a chart if it ends in .svg, .pdf or .png",
    )
    add("--corrections", metavar="FILE", action="append", default=[], help="apply these to the export alone")
    add("--sheets", metavar="FILE", nargs="+", action="extend", help="methods: report these checked sheets")
    add("--judge-tokens", metavar="N", type=int, help="judge-prompts: the longest prompt (default: 40000)")
    add = parser.add_argument_group("which mentions").add_argument
    add(
        "--concept",
        metavar="NAME",
        action="append",
        default=[],
        help="only this concept of the codebook, or this chain; may be repeated",
    )
    add("--voice", **VOICE_FLAG)
    add("--listed", action="store_true", help="only mentions that a term of the codebook matched")
    add(
        "--granularity",
        choices=CHOICES["granularity"],
        default="concept",
        help="identity makes each referent a chain (default: concept)",
    )
    add = parser.add_argument_group("tables and charts").add_argument
    add(
        "--by",
        metavar="KEYS",
        help="any of outlet, group, article, story, day, week, month, quarter, year and your own columns; "
        "for wordings one of the first three (default: outlet)",
        **LIST_FLAG,
    )
    add(
        "--only", metavar="VALUES", help="keep these values of the first key, such as left,right", **LIST_FLAG
    )
    add(
        "--words",
        metavar="WORDS",
        action="append",
        default=[],
        help="count together all labels that hold a word, for each of these: 'unhoused, child|minor'",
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
    from xcoref.study.sample_sheet import read_sheets
    from xcoref.writing import exports, open_stories
    from xcoref.writing.folder import check_files, write_files

    for flag, formats in _TAKEN_BY.items():
        if getattr(args, flag) and args.format not in formats:
            log.warning("--%s has no effect on --format %s", flag.replace("_", "-"), args.format)
    stories = open_stories(args.result)
    home = stories.path if stories.path.is_dir() else stories.path.parent
    folders = [home / name for name in stories.names] if stories.is_corpus else [home]
    inputs = [stories.path, *args.corrections, *(folder / "chains.json" for folder in folders)]
    is_folder = args.format in (
        "brat",
        "judge-prompts",
        *(exports.WHOLE_STORIES if stories.is_corpus else ()),
    )
    out = _destination(args, home, is_folder)
    if not is_folder:
        check_files([out], inputs)
        exports.check_name(out, args.format)
    selection = _selection(stories, args)
    exports.check_selection(selection, args.format)
    if args.format == "judge-prompts":
        return _write_prompts(stories, out, args)
    if is_folder:
        places = [out / name for name in stories.names] if stories.is_corpus else [out]
        files = {
            place / name: data
            for place, story in zip(places, selection, strict=True)
            for name, data in exports.story_files(story, args.format).items()
        }
    elif args.format == "study":
        files = {out: _study(selection, home, out)}
    else:
        options = {"home": home, "semicolons": args.semicolons, "sheets": read_sheets(args.sheets or ())}
        files = {out: exports.export(selection, args.format, out.suffix, **options)}
    write_files(files, inputs)
    if out.is_dir() or (out.is_file() and not out.is_symlink()):  # not into the stream that took the export
        print(f"Wrote {out}")
    return 0


def _selection(stories: Stories, args: argparse.Namespace) -> Selection:
    from xcoref.study.selection import Selection

    return Selection(
        _results(stories, args.corrections),
        stories.is_corpus,
        voice=args.voice,
        listed=args.listed,
        granularity=args.granularity,
        concepts=args.concept,
        by=args.by or "outlet",
        only=args.only or (),
        words=",".join(args.words),
        layout=args.layout,
    )


def _write_prompts(stories: Stories, out: Path, args: argparse.Namespace) -> int:
    from xcoref.core.records.wording import plural
    from xcoref.edits.judge.tokens import estimate
    from xcoref.run.judging import exported_prompts
    from xcoref.writing.folder import write_files

    if args.corrections:
        raise InputError("--corrections does not apply to judge-prompts")
    files = exported_prompts(stories, args.judge_tokens)
    write_files({out / name: data for name, data in files.items()})
    tokens = sum(estimate(data.decode()) for data in files.values())
    print(f"Wrote {plural(len(files), 'prompt')} of about {tokens:,} tokens in all to {out}")
    print("Give each prompt-N.txt to a new chat, and save the answer beside it as reply-N.txt.")
    print(f"Then repeat the run with --judge-replies {out} --judge-model NAME")
    return 0


def _results(stories: Stories, corrections: list[str]) -> Iterable[Result]:
    """A corpus without corrections stays on disk, and is read a story at a time."""
    from xcoref.core.records.document import Topic
    from xcoref.edits.corrections import apply_corrections, read_corrections, share_out, unplaced
    from xcoref.study.coding import recode

    if not corrections:
        return stories if stories.is_corpus else list(stories)
    every = read_corrections(corrections)
    if not stories.is_corpus:
        return [recode(apply_corrections(story, every)) for story in stories]
    results = list(stories)
    shares = share_out(every, [Topic(story.topic, story.articles) for story in results])
    for warning in unplaced(every, shares):
        log.warning("%s", warning)
    return [recode(apply_corrections(s, shares[s.topic])) if shares.get(s.topic) else s for s in results]


def _destination(args: argparse.Namespace, home: Path, is_folder: bool) -> Path:
    name = EXPORTS[args.format][0]
    if not args.out:
        return home / "export" / (args.format if is_folder else name)
    inside = Path(args.out).is_dir() or args.out.endswith(("/", "\\"))
    return Path(args.out) / name if inside and not is_folder else Path(args.out)


def _study(selection: Selection, home: Path, out: Path) -> bytes:
    from xcoref.writing.study_page import Study

    if selection.is_corpus:
        raise InputError(f"{home}: a corpus has its study report already; open {home / 'index.html'}")
    (story,) = selection
    report = Path(os.path.relpath(home / "report.html", out.parent)).as_posix()
    return Study(story.topic, [story], {}, None, report=quote(os.fsencode(report))).page()
