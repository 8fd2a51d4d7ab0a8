"""The flags that say how to read a topic's files."""

from __future__ import annotations

import argparse

_COLUMNS = ("text", "title", "outlet", "date", "id", "group")


def add_input_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading the articles")
    group.add_argument(
        "--outlets",
        metavar="FILE",
        help="a table of outlets and their groups (default: outlets.csv in the topic)",
    )
    for name in _COLUMNS:
        summary = f"the column or JSON key with each article's {name} (default: found by its name)"
        group.add_argument(f"--{name}-column", metavar="NAME", help=summary)
    group.add_argument(
        "--date-order", choices=("dmy", "mdy", "ymd"), help="how to read a date such as 03/04/2024"
    )
    group.add_argument(
        "--encoding", metavar="NAME", help="the encoding of files that are not Unicode, such as cp1250"
    )
    group.add_argument(
        "--keep",
        choices=("all", "usable", "clean"),
        help="usable (default) leaves out other languages and an outlet's exact repeats; "
        "clean also leaves out wire copies and paywalled stubs",
    )


def chosen_columns(args: argparse.Namespace) -> dict[str, str] | None:
    return {name: column for name in _COLUMNS if (column := getattr(args, f"{name}_column"))} or None
