"""``xcoref sample``: a sheet of random mentions, for checking one concept by hand."""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from xcoref.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("result", metavar="RESULT", help="the folder of a story or a corpus, or a chains.json")
    add("concept", metavar="CONCEPT", help="a concept of the codebook, or a chain's name or id")
    add("--out", metavar="FILE", required=True, help="the sheet, a new .csv or .xlsx file")
    add("--size", type=int, default=100, metavar="N", help="mentions of the concept (default: 100)")
    add("--misses", type=int, default=100, metavar="N", help="likely misses, for recall (default: 100)")
    add("--seed", type=int, default=1, metavar="N", help="the same seed draws the same rows (default: 1)")
    add(
        "--voice",
        choices=("both", "own", "quoted"),
        default="both",
        help="the outlets' own voice, quotations, or both (default: both)",
    )
    add("--semicolons", action="store_true", help="CSV with semicolons, for European Excel")


def run(args: argparse.Namespace) -> int:
    from xcoref.records.wording import plural
    from xcoref.study.sample import draw_sample
    from xcoref.study.sample_sheet import sheet_rows
    from xcoref.writing import open_stories
    from xcoref.writing.folder import check_files, write_files
    from xcoref.writing.tables import csv_bytes
    from xcoref.writing.xlsx import one_sheet

    out = Path(args.out)
    if out.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"{out}: a sheet's name must end in .csv or .xlsx")
    if os.path.lexists(out):
        raise InputError(f"{out}: exists already and may hold answers; choose another --out")
    check_files([out])
    stories = open_stories(args.result)
    results = stories if stories.is_corpus else list(stories)
    sample = draw_sample(results, args.concept, args.size, args.misses, args.seed, args.voice)
    rows = sheet_rows(sample)
    is_csv = out.suffix.lower() == ".csv"
    write_files({out: csv_bytes(rows, semicolons=args.semicolons) if is_csv else one_sheet("Check", rows)})
    inside = sum(not item.pool for item in sample.items)
    print(
        f"Wrote {out}: {inside:,} of the {plural(sample.sizes[0], 'mention')} of “{sample.concept}”, "
        f"shuffled with {len(sample.items) - inside:,} of {sum(sample.sizes[1:]):,} likely misses.\n"
        "Under answer, write yes where the words in [[brackets]] name the concept, and no elsewhere.\n"
        f"Then run: xcoref check {out}"
    )
    return 0
