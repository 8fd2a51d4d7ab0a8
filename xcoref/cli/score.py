"""``xcoref score``: one file's chains against another's."""

from __future__ import annotations

import argparse
from pathlib import Path

from xcoref.cli.table_options import add_output, check_output, show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    formats = "CoNLL, CoNLL-U, chains.json, mentions.csv, JSON Lines, a result's folder, or a labelled corpus"
    parser.add_argument("key", metavar="KEY", type=Path, help=f"the right chains: {formats}")
    parser.add_argument(
        "response", metavar="RESPONSE", type=Path, help="the chains to score, in any of these"
    )
    parser.add_argument(
        "--singletons",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="score one-mention chains, as the reference scorer does (default: yes)",
    )
    parser.add_argument(
        "--chains",
        choices=("within", "across"),
        help="whether a chain id holds within or across documents (default: as each format has it)",
    )
    add_output(parser)


def run(args: argparse.Namespace) -> int:
    from xcoref.evaluation.file_scores import score_files

    check_output(args, "scores", [args.key, args.response])
    show(
        [score_files(args.key, args.response, singletons=args.singletons, chains=args.chains)], args, "scores"
    )
    return 0
