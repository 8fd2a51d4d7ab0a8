"""What the terminal shows of a finished result."""

from __future__ import annotations

import os
import shutil
from collections import Counter
from pathlib import Path

from xcoref.chains import Chain
from xcoref.result import Result
from xcoref.wording import TYPE_LABELS, by_wording, one_line, plural
from xcoref.writing.account import flagged, left_out

_CHAINS_SHOWN = 10
_INPUTS_SHOWN = 10


def print_summary(result: Result, folder: str | os.PathLike[str]) -> None:
    """The main chains with their wordings, the inputs left out or flagged, and where the files are."""
    width = max(60, min(shutil.get_terminal_size((110, 24)).columns, 140))
    repeated = [chain for chain in result.chains if len(chain.mentions) > 1]
    mentions = sum(len(chain.mentions) for chain in result.chains)
    lines = [
        f"{result.topic}: {plural(len(result.articles), 'article')}, {plural(mentions, 'mention')}, "
        f"{plural(len(repeated), 'chain')} of two or more mentions",
        "",
    ]
    for chain in repeated[:_CHAINS_SHOWN]:
        lines += _chain_lines(chain, width)
    lines += _intake_lines(result)
    if result.warnings:
        lines += ["", f"{plural(len(result.warnings), 'warning')}: see 'Data and method' in the report."]
    lines += ["", f"Wrote chains.json, mentions.csv and report.html. Open {Path(folder) / 'report.html'}"]
    print("\n".join(map(printable, lines)))


def printable(line: str) -> str:
    """A line without the control characters by which an article could steer the terminal."""
    return "".join(char if char.isprintable() else " " for char in line)


def _chain_lines(chain: Chain, width: int) -> list[str]:
    articles = len({mention.doc for mention in chain.mentions})
    facts = f"{TYPE_LABELS[chain.type]}, {len(chain.mentions):,} mentions in {plural(articles, 'article')}"
    groups = [(label, group) for label, group in by_wording(chain.mentions) if not group[0].pronoun]
    pronouns = sum(mention.pronoun for mention in chain.mentions)
    rows: list[list[str]] = [[]]
    for label, group in groups:
        item = _shorten(label, 40) + (f" ({len(group)})" if len(group) > 1 else "")
        if len("; ".join([*rows[-1], item])) > width - (7 if len(rows) == 1 else 36) and rows[-1]:
            if len(rows) == 2:
                break
            rows.append([])
        rows[-1].append(item)
    if rest := len(groups) - sum(map(len, rows)):
        rows[-1].append(f"{rest} more")
    if pronouns:
        rows[-1].append(plural(pronouns, "pronoun"))
    head = f"{chain.id:>4}  {_shorten(chain.name, 50)}  [{facts}{', corrected' if chain.corrected else ''}]"
    return [head, *("      " + "; ".join(row) for row in rows)]


def _intake_lines(result: Result) -> list[str]:
    lines = []
    for heading, entries in (
        ("Left out", left_out(result.intake)),
        ("Kept, but check", flagged(result.intake)),
    ):
        if entries:
            counts = ", ".join(f"{n} {status}" for status, n in Counter(e.status for e in entries).items())
            lines += ["", f"{heading}: {counts}"]
            lines += [f"  {e.source}: {e.detail or e.status}" for e in entries[:_INPUTS_SHOWN]]
            if len(entries) > _INPUTS_SHOWN:
                lines.append(f"  and {len(entries) - _INPUTS_SHOWN} more, listed in the report")
    return lines


def _shorten(text: str, length: int) -> str:
    text = one_line(text)
    return text if len(text) <= length else text[: length - 3].rstrip() + "..."
