"""The story's page, report.html."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape
from string import Template
from typing import Any

from xcoref.core.records.result import Result
from xcoref.writing.page import asset, render_page
from xcoref.writing.report_data import report_data

_STYLES = ("story/layout", "story/views", "story/print")
_CHARTS = ("shared/heat-chart", "shared/balance-chart", "shared/dot-chart")
_READING = (
    *("data", "view", "columns", "search", "mentions", "why", "verdicts", "sidebar", "speakers", "portrayal"),
    *("overview", "wordings", "referents", "terms", "suggestions", "concept", "articles", "review"),
    *("history", "about"),
)
_EDITING = ("edits", "dialogs", "selection")


def render_report(
    result: Result,
    in_corpus: bool = False,
    app: Mapping[str, Any] | None = None,
    data: Mapping[str, Any] | None = None,
) -> bytes:
    """Only a page that ``app`` serves has the scripts that edit. ``data`` is ``report_data``, if at hand."""
    names = (*_READING, *(_EDITING if app else ("leftovers",)), "main")
    body = Template(asset("story/body.html")).substitute(title=escape(result.topic))
    scripts = (*_CHARTS, *(f"story/{name}" for name in names))
    return render_page(
        f"{result.topic} · xcoref", body, data or report_data(result, in_corpus), app, _STYLES, scripts
    )
