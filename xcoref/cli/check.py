"""``xcoref check``: precision, recall and agreement from filled checking sheets."""

from __future__ import annotations

import argparse
import json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sheets", nargs="+", metavar="SHEET", help="a filled sheet, or each person's copy")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(args: argparse.Namespace) -> int:
    from xcoref.study.sample_report import score_lines
    from xcoref.study.sample_scores import score_sheets
    from xcoref.study.sample_sheet import read_sheets

    scores = score_sheets(read_sheets(args.sheets))
    print(json.dumps(scores, indent=2) if args.json else "\n".join(score_lines(scores)))
    return 0
