"""``xcoref sample``: a sheet of random mentions, for checking a concept, tone or portrayal by hand."""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from xcoref.cli.export import VOICE_FLAG
from xcoref.core.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("result", metavar="RESULT", help="the folder of a story or a corpus, or a chains.json")
    add("concept", metavar="CONCEPT", nargs="?", help="a concept of the codebook, or a chain's name or id")
    add("--out", metavar="FILE", required=True, help="the sheet, a new .csv or .xlsx file")
    add(
        "--field",
        choices=("concept", "tone", "portrayal"),
        default="concept",
        help="what to check (default: concept); without a CONCEPT, the other two sample all concepts",
    )
    add("--size", type=int, default=100, metavar="N", help="mentions of the concept (default: 100)")
    add("--misses", type=int, metavar="N", help="a concept's likely misses, for recall (default: 100)")
    add("--seed", type=int, default=1, metavar="N", help="the same seed draws the same rows (default: 1)")
    add("--voice", **VOICE_FLAG)
    add("--semicolons", action="store_true", help="CSV with semicolons, for European Excel")


def run(args: argparse.Namespace) -> int:
    from xcoref.core.records.wording import plural
    from xcoref.study.sample import draw_sample
    from xcoref.study.sample_sheet import QUESTIONS, sheet_rows
    from xcoref.writing import open_stories
    from xcoref.writing.folder import check_files, write_files
    from xcoref.writing.tables import csv_bytes
    from xcoref.writing.xlsx import workbook

    out = Path(args.out)
    if args.misses is not None and args.field != "concept":
        raise InputError(f"--misses does not apply to --field {args.field}, which samples every value")
    if out.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"{out}: a sheet's name must end in .csv or .xlsx")
    if os.path.lexists(out):
        raise InputError(f"{out}: exists already and may hold answers; choose another --out")
    check_files([out])
    stories = open_stories(args.result)
    results = stories if stories.is_corpus else list(stories)
    misses = 100 if args.misses is None else args.misses
    sample = draw_sample(results, args.concept or "", args.size, misses, args.seed, args.voice, args.field)
    rows = sheet_rows(sample)
    is_csv = out.suffix.lower() == ".csv"
    data = csv_bytes(rows, semicolons=args.semicolons) if is_csv else workbook({"Check": rows}, wrap=True)
    write_files({out: data})
    if args.field == "concept":
        inside, size = sum(not item.pool for item in sample.items), sample.sizes[0]
        rest = f"shuffled with {len(sample.items) - inside:,} of {sum(sample.sizes[1:]):,} likely misses"
    else:
        inside, size, rest = len(sample.items), sum(sample.sizes), f"drawn from each {args.field} alike"
    print(f"Wrote {out}: {inside:,} of the {plural(size, 'mention')} of “{sample.concept}”, {rest}.")
    print(f"Under answer, write {QUESTIONS[args.field]}.\nThen run: xcoref check {out}")
    return 0
