"""The files that span a corpus: index.html, topics.csv, concepts.csv and intake.csv."""

from __future__ import annotations

import codecs
import os
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.resources import files
from typing import Any
from urllib.parse import quote

from xcoref.batch.concepts import Concept, concept_table, dates_of, follow_concepts
from xcoref.batch.corpus import Corpus
from xcoref.records.document import Intake, Topic
from xcoref.records.intake import left_out
from xcoref.records.wording import plural, shorten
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
    corpus: Corpus, summaries: Mapping[str, Mapping[str, Any]], failed: Mapping[str, str]
) -> dict[str, bytes]:
    concepts = follow_concepts(summaries)
    intake = [("", entry) for entry in corpus.intake] + [(t.name, e) for t in corpus.topics for e in t.intake]
    assigned = [(article.id, topic.name) for topic in corpus.topics for article in topic.articles]
    columns = ("source", "status", "used", "doc", "topic", "detail")
    return {
        # Without a byte-order mark, which would spoil the name of the column that scripts need.
        "topics.csv": csv_bytes([("doc", "topic"), *assigned]).removeprefix(codecs.BOM_UTF8),
        "concepts.csv": csv_bytes(concept_table(concepts, corpus.topics)),
        "intake.csv": csv_bytes(
            [columns, *((e.source, e.status, e.used, e.doc, t, e.detail) for t, e in intake)]
        ),
        "index.html": _page(corpus, summaries, failed, concepts, intake).encode("utf-8", "replace"),
    }


def _page(
    corpus: Corpus,
    summaries: Mapping[str, Mapping[str, Any]],
    failed: Mapping[str, str],
    concepts: Sequence[Concept],
    intake: Sequence[tuple[str, Intake]],
) -> str:
    topics = sorted((t for t in corpus.topics if t.name in summaries), key=lambda t: -len(t.articles))
    articles = sum(len(topic.articles) for topic in topics)
    tables = ", ".join(f'<a href="{name}.csv">{name}.csv</a>' for name in ("topics", "concepts", "intake"))
    parts = [
        f"{_HEAD}<style>{(files('xcoref.writing') / 'assets/base.css').read_text('utf-8')}{_STYLE}</style>",
        f"<title>{escape(corpus.name)}: xcoref</title>\n<h1>{escape(corpus.name)}</h1>",
        f"<p>{plural(len(topics), 'topic')}, {plural(articles, 'article')}. Tables: {tables}.</p>",
    ]
    if failed:
        rows = [(escape(name), escape(cause)) for name, cause in failed.items()]
        note = "They count in no table of results. Any files in their folders are from an earlier run."
        parts += _section("Topics that failed", note, ("Topic", "Cause"), rows)
    if lost := [(topic, entry) for topic, entry in intake if left_out([entry])]:
        cells = [[escape(x) for x in (e.source, t, e.detail or e.status)] for t, e in lost[:_INPUTS_SHOWN]]
        note = f"{plural(len(lost), 'input')} could not be used. intake.csv accounts for every input."
        parts += _section("Left out", note, ("Input", "Topic", "Cause"), cells)
    header: Sequence[str] = ("Topic", "Dates", "#Articles", "#Mentions", "#Chains", "Largest chains")
    note = "Chains are counted from two mentions up."
    parts += _section("Topics", note, header, [_topic_row(topic, summaries[topic.name]) for topic in topics])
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


def _topic_row(topic: Topic, summary: Mapping[str, Any]) -> Sequence[str | int]:
    first = min(topic.articles, key=lambda article: (not article.date, article.date, article.id))
    headline = first.title or first.text.strip().partition("\n")[0]
    notes = [shorten(headline, 120), *(f"Warning: {shorten(text, 400)}" for text in summary["warnings"])]
    days = dates_of(topic)
    return (
        _link(topic.name) + "".join(f"<small>{escape(note)}</small>" for note in notes),
        " to ".join(f"<time>{escape(day)}</time>" for day in dict.fromkeys(days[:1] + days[-1:])),
        *(len(topic.articles), summary["mentions"], summary["chains"]),
        escape("; ".join(summary["main"])),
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
