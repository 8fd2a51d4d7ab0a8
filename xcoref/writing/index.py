"""The study report, index.html, and concepts.csv. The page holds its styles, scripts and data."""

from __future__ import annotations

import base64
import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from xcoref.records.document import Intake
from xcoref.records.intake import left_out
from xcoref.records.result import Result
from xcoref.records.wording import plural, shorten
from xcoref.study.methods import Methods
from xcoref.study.named import concept_table
from xcoref.writing.study_data import StudyData, report_link
from xcoref.writing.tables import csv_bytes

_ASSETS = Path(__file__).with_name("assets")
_SCRIPTS = ("dom", "data", "statistics", "charts", "sentences", "labels", "time", "contrast", "terms", "main")
_INPUTS_SHOWN = 100


class Overview(NamedTuple):
    files: dict[str, bytes]
    remarks: list[str]  # on the codebook
    coded: list[str]  # the size of each of its concepts


def overview(
    name: str,
    stories: Iterable[Result],
    failed: Mapping[str, str],
    intake: Sequence[tuple[str, Intake]] | None,
    report: str = "",
) -> Overview:
    """``stories`` is read twice. ``intake`` has each input of a corpus with its topic.

    A single story has none, and gives the address of its ``report``.
    """
    study, methods, rows, links = StudyData(), Methods(), [], {}
    lost = [(topic, entry) for topic, entry in intake or () if left_out([entry])]
    for story in stories:
        study.survey(story)
        links[story.topic] = report or report_link(story.topic)
        methods.add(story)
        rows.append(_story_row(story, links[story.topic]))
    data: dict[str, Any] = study.collect(stories) | {"name": name, "reports": sorted(links.items())}
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    text = text.encode("utf-8", "backslashreplace").replace(b"<", b"\\u003c").decode()  # no tag can end it
    script = '"use strict";\n' + "\n".join(_asset(f"study/{part}.js") for part in _SCRIPTS)
    page = Template(_asset("study/page.html")).substitute(
        title=escape(name),
        size=_size(len(rows), data["articles"]),
        style=_asset("base.css") + _asset("study/study.css"),
        notices=_notices(failed, lost, study.remarks),
        stories=_stories(sorted(rows, key=lambda row: -row[2]), failed, lost, not report),
        methods=escape(methods.paragraph(None if intake is None else [entry for _, entry in intake])),
        data=text,
        fingerprint=hashlib.sha256(text.encode()).hexdigest()[:20],
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    files = {
        "concepts.csv": csv_bytes(concept_table(study.named)),
        "index.html": page.encode("utf-8", "replace"),
    }
    return Overview(files, study.remarks, study.sizes)


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _size(stories: int, articles: Sequence[Mapping[str, Any]]) -> str:
    outlets = {article["outlet"] for article in articles} - {""}
    days = sorted({article["day"] for article in articles} - {""})
    parts = [f"{plural(len(articles), 'article')} in {stories:,} {'story' if stories == 1 else 'stories'}"]
    parts += [f"from {plural(len(outlets), 'outlet')}"] if outlets else []
    return escape(" ".join(parts) + (", " + " to ".join(dict.fromkeys([days[0], days[-1]])) if days else ""))


def _notices(failed: Mapping[str, str], lost: Sequence[Any], remarks: Sequence[str]) -> str:
    counts = [f"{plural(len(failed), 'topic')} failed."] * bool(failed)
    counts += [f"{plural(len(lost), 'input')} could not be used."] * bool(lost)
    notices = [f'{" ".join(counts)} <a href="#left-out">See which</a>.'] if counts else []
    if remarks:
        items = "".join(f"<li>{escape(remark.removeprefix('codebook: '))}" for remark in remarks)
        summary = f"<summary>{plural(len(remarks), 'remark')} on the codebook</summary>"
        notices.append(f"<details{' open' * (len(remarks) < 6)}>{summary}<ul>{items}</ul></details>")
    return "\n".join(f'<div class="notice">{notice}</div>' for notice in notices)


def _stories(
    rows: Sequence[Sequence[Any]], failed: Mapping[str, str], lost: Sequence[tuple[str, Intake]], tables: bool
) -> str:
    names = ("mentions", "concepts", "topics", "intake")
    files = " Tables: " + ", ".join(f'<a href="{name}.csv">{name}.csv</a>' for name in names) + "."
    header = ("Story", "Dates", "#Articles", "#Mentions", "#Chains", "Largest chains")
    parts = _section("Stories", "Chains are counted from two mentions up." + files * tables, header, rows)
    parts.append('<div id="left-out"></div>')
    if failed:
        causes = [(escape(name), escape(cause)) for name, cause in failed.items()]
        note = "They count in no table of results. Any files in their folders are from an earlier run."
        parts += _section("Topics that failed", note, ("Topic", "Cause"), causes)
    if lost:
        cells = [[escape(x) for x in (e.source, t, e.detail or e.status)] for t, e in lost[:_INPUTS_SHOWN]]
        note = f"{plural(len(lost), 'input')} could not be used. intake.csv accounts for every input."
        parts += _section("Left out", note, ("Input", "Topic", "Cause"), cells)
    return "\n".join(parts)


def _story_row(story: Result, link: str) -> Sequence[Any]:
    first = min(story.articles, key=lambda article: (not article.date, article.date, article.id))
    headline = first.title or first.text.strip().partition("\n")[0]
    notes = [shorten(headline, 120), *(f"Warning: {shorten(text, 400)}" for text in story.warnings)]
    days = sorted({article.date[:10] for article in story.articles if article.date})
    repeated = [chain.name for chain in story.chains if len(chain.mentions) > 1]
    return (
        f'<a href="{escape(link)}">{escape(story.topic)}</a>'
        + "".join(f"<small>{escape(note)}</small>" for note in notes),
        " to ".join(f"<time>{escape(day)}</time>" for day in dict.fromkeys(days[:1] + days[-1:])),
        *(len(story.articles), sum(len(chain.mentions) for chain in story.chains), len(repeated)),
        escape("; ".join(repeated[:4])),
    )


def _section(title: str, note: str, header: Sequence[str], rows: Iterable[Sequence[str | int]]) -> list[str]:
    """``rows`` hold HTML or numbers. A "#" marks the heading of a column of numbers."""
    heads = "".join(f'<th class="number">{h[1:]}' if h[0] == "#" else f"<th>{h}" for h in header)
    body = [
        "<tr>" + "".join(f'<td class="number">{c:,}' if isinstance(c, int) else f"<td>{c}" for c in row)
        for row in rows
    ]
    table = [f'<div class="scroll tall"><table><thead><tr>{heads}<tbody>', *body, "</table></div>"]
    return [f'<section class="card"><h2>{title}</h2><p class="note">{note}</p>', *table, "</section>"]
