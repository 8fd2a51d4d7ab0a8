"""The files that span a corpus: index.html, topics.csv, concepts.csv and intake.csv."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.resources import files
from typing import Any
from urllib.parse import quote

from xcoref.records.document import Intake
from xcoref.records.result import Result
from xcoref.records.wording import plural, shorten
from xcoref.study.named import Concept, concept_table, follow_concepts, named_uses
from xcoref.writing.tables import csv_bytes

# The page stays light; the tables beside it hold everything.
_CONCEPTS_SHOWN = 200
_STORIES_OF_A_CONCEPT = 8
_INPUTS_SHOWN = 100

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
"""
_STYLE = """
body { max-width: 1200px; margin: 32px auto; padding: 0 20px; }
small { display: block; color: var(--soft); }
time { white-space: nowrap; }
"""


def overview_files(
    name: str, stories: Iterable[Result], failed: Mapping[str, str], lost: Sequence[tuple[str, Intake]]
) -> dict[str, bytes]:
    uses, rows = [], []
    for story in stories:
        uses += list(named_uses(story))
        rows.append(_topic_row(story))
    concepts = follow_concepts(uses)
    page = _page(name, sorted(rows, key=lambda row: -row[2]), failed, concepts, lost)
    return {"concepts.csv": csv_bytes(concept_table(concepts)), "index.html": page.encode("utf-8", "replace")}


def _page(
    title: str,
    topics: Sequence[Sequence[Any]],
    failed: Mapping[str, str],
    concepts: Sequence[Concept],
    lost: Sequence[tuple[str, Intake]],
) -> str:
    articles = sum(row[2] for row in topics)
    tables = ", ".join(f'<a href="{name}.csv">{name}.csv</a>' for name in ("topics", "concepts", "intake"))
    parts = [
        f"{_HEAD}<style>{(files('xcoref.writing') / 'assets/base.css').read_text('utf-8')}{_STYLE}</style>",
        f"<title>{escape(title)}: xcoref</title>\n<h1>{escape(title)}</h1>",
        f"<p>{plural(len(topics), 'topic')}, {plural(articles, 'article')}. Tables: {tables}.</p>",
    ]
    if failed:
        rows = [(escape(name), escape(cause)) for name, cause in failed.items()]
        note = "They count in no table of results. Any files in their folders are from an earlier run."
        parts += _section("Topics that failed", note, ("Topic", "Cause"), rows)
    if lost:
        cells = [[escape(x) for x in (e.source, t, e.detail or e.status)] for t, e in lost[:_INPUTS_SHOWN]]
        note = f"{plural(len(lost), 'input')} could not be used. intake.csv accounts for every input."
        parts += _section("Left out", note, ("Input", "Topic", "Cause"), cells)
    header: Sequence[str] = ("Topic", "Dates", "#Articles", "#Mentions", "#Chains", "Largest chains")
    note = "Chains are counted from two mentions up."
    parts += _section("Topics", note, header, topics)
    recurring = [concept for concept in concepts if len(concept.topics) > 1]
    note = (
        f"{plural(len(recurring), 'concept')} in two or more topics, matched by linked page or by name. "
        "concepts.csv has them all, with each outlet's wordings."
    )
    header = ("Concept", "Type", "#Topics", "#Mentions", "Most mentioned in")
    parts += _section(
        "Named concepts across topics", note, header, map(_concept_row, recurring[:_CONCEPTS_SHOWN])
    )
    return "\n".join([*parts, "</html>\n"])


def _topic_row(topic: Result) -> Sequence[Any]:
    first = min(topic.articles, key=lambda article: (not article.date, article.date, article.id))
    headline = first.title or first.text.strip().partition("\n")[0]
    notes = [shorten(headline, 120), *(f"Warning: {shorten(text, 400)}" for text in topic.warnings)]
    days = sorted({article.date[:10] for article in topic.articles if article.date})
    repeated = [chain.name for chain in topic.chains if len(chain.mentions) > 1]
    return (
        _link(topic.topic) + "".join(f"<small>{escape(note)}</small>" for note in notes),
        " to ".join(f"<time>{escape(day)}</time>" for day in dict.fromkeys(days[:1] + days[-1:])),
        *(len(topic.articles), len(topic.mentions), len(repeated)),
        escape("; ".join(repeated[:4])),
    )


def _concept_row(concept: Concept) -> Sequence[str | int]:
    links = [f"{_link(name)} ({n:,})" for name, n in concept.topics.most_common(_STORIES_OF_A_CONCEPT)]
    if rest := len(concept.topics) - len(links):
        links.append(f"{rest:,} more")
    return escape(concept.name), concept.type, len(concept.topics), concept.topics.total(), ", ".join(links)


def _link(topic: str) -> str:
    return f'<a href="{quote(os.fsencode(topic), safe="")}/report.html">{escape(topic)}</a>'


def _section(title: str, note: str, header: Sequence[str], rows: Iterable[Sequence[str | int]]) -> list[str]:
    """``rows`` hold HTML or numbers. A "#" marks the heading of a column of numbers."""
    heads = "".join(f'<th class="number">{h[1:]}' if h[0] == "#" else f"<th>{h}" for h in header)
    body = [
        "<tr>" + "".join(f'<td class="number">{c:,}' if isinstance(c, int) else f"<td>{c}" for c in row)
        for row in rows
    ]
    table = [f'<div class="scroll"><table><thead><tr>{heads}<tbody>', *body, "</table></div>"] if body else []
    return [f'<section class="card"><h2>{title}</h2><p class="note">{note}</p>', *table, "</section>"]
