"""What the terminal shows of a finished result."""

from __future__ import annotations

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from xcoref.core.records.chains import Chain
from xcoref.core.records.document import Intake
from xcoref.core.records.intake import flagged, left_out, remark, set_aside
from xcoref.core.records.manifest import read_manifest
from xcoref.core.records.result import Result
from xcoref.core.records.wording import TYPE_LABELS, by_wording, plural, printable, shorten
from xcoref.study.coding import codebook_of
from xcoref.study.remarks import TermUse

if TYPE_CHECKING:
    from xcoref.run.results import CorpusResult

_CHAINS_SHOWN = 10
_ITEMS_SHOWN = 10


def print_summary(result: Result, folder: str | os.PathLike[str]) -> None:
    """The main chains with their wordings, what needs a look, and where the files are."""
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
    if (judgement := result.judgement) and not judgement.failure:
        moved = plural(sum(len(placement.mentions) for placement in judgement.placements), "mention")
        changes = plural(len(judgement.placements), "change")
        lines += ["", f"The judge ({judgement.model}) moved {moved} in {changes}. Check them in the report."]
    if codebook := codebook_of(result):
        use = TermUse(codebook)
        use.add(result)
        lines += _section("Concepts of the codebook", use.sizes(), "mentions.csv")
        lines.append(f"  For their labels and further terms: xcoref export {folder} --format study")
    lines += _intake_lines(result.intake, "the report")
    lines += _section("Warnings", result.warnings, "the report")
    lines += ["", f"Wrote chains.json, mentions.csv and report.html. Open {Path(folder) / 'report.html'}"]
    lines.append(f"To correct the chains: xcoref open {folder}")
    _print(lines)


def print_corpus_summary(done: CorpusResult) -> None:
    """The size of a finished corpus, and the same account as for one topic."""
    receipt = read_manifest(done.folder).receipt
    earlier = f" ({len(done.resumed):,} finished earlier)" if done.resumed else ""
    size = f"{plural(len(done.topics), 'topic')}{earlier}, {plural(receipt['articles'], 'article')}"
    lines = [f"{receipt['name']}: {size}"]
    lines += _section("Concepts of the codebook", receipt["coded"], "index.html")
    lines += _section("Topics that failed", [f"{x}: {why}" for x, why in done.failed.items()], "index.html")
    lines += _intake_lines([Intake(**entry) for entry in receipt["remarks"]], "intake.csv")
    warnings = [f"{topic}: {text}" for topic, texts in done.warnings.items() for text in texts]
    lines += _section("Warnings", [*receipt["unmatched"], *warnings], "index.html")
    lines += ["", f"Wrote a folder for each topic, and the tables. Open {done.folder / 'index.html'}"]
    _print([*lines, f"To correct the chains or the codebook: xcoref open {done.folder}"])


def _print(lines: Sequence[str]) -> None:
    print("\n".join(map(printable, lines)))


def _chain_lines(chain: Chain, width: int) -> list[str]:
    articles = len({mention.doc for mention in chain.mentions})
    facts = f"{TYPE_LABELS[chain.type]}, {len(chain.mentions):,} mentions in {plural(articles, 'article')}"
    groups = [(label, group) for label, group in by_wording(chain.mentions) if not group[0].pronoun]
    pronouns = sum(mention.pronoun for mention in chain.mentions)
    rows: list[list[str]] = [[]]
    for label, group in groups:
        item = shorten(label, 40) + (f" ({len(group)})" if len(group) > 1 else "")
        if len("; ".join([*rows[-1], item])) > width - (7 if len(rows) == 1 else 36) and rows[-1]:
            if len(rows) == 2:
                break
            rows.append([])
        rows[-1].append(item)
    if rest := len(groups) - sum(map(len, rows)):
        rows[-1].append(f"{rest} more")
    if pronouns:
        rows[-1].append(plural(pronouns, "pronoun"))
    head = f"{chain.id:>4}  {shorten(chain.name, 50)}  [{facts}{', corrected' if chain.corrected else ''}]"
    return [head, *("      " + "; ".join(row) for row in rows)]


def _intake_lines(intake: Sequence[Intake], rest_in: str) -> list[str]:
    lists = {"Left out": left_out, "Duplicates set aside": set_aside, "Kept, but check": flagged}
    return [
        line
        for heading, choose in lists.items()
        for line in _section(heading, [remark(entry) for entry in choose(intake)], rest_in)
    ]


def _section(heading: str, items: Sequence[str], rest_in: str) -> list[str]:
    if not items:
        return []
    lines = ["", f"{heading}: {len(items):,}", *(f"  {shorten(item, 400)}" for item in items[:_ITEMS_SHOWN])]
    if len(items) > _ITEMS_SHOWN:
        lines.append(f"  and {len(items) - _ITEMS_SHOWN:,} more, listed in {rest_in}")
    return lines
