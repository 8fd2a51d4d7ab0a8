"""The report: one page that holds its styles, its scripts and the result, and loads nothing."""

from __future__ import annotations

import base64
import hashlib
import json
from html import escape
from pathlib import Path
from string import Template

from xcoref.records.result import Result
from xcoref.writing.report_data import report_data

_ASSETS = Path(__file__).with_name("assets")
_STYLES = ("base", "layout", "views", "print")
_SCRIPTS = (
    *("dom", "data", "editing", "referents", "anchors", "replay", "naming", "storage", "corrections"),
    *("statistics", "svg", "controls", "tables", "search", "dialogs", "selection", "mentions", "verdicts"),
    *("sidebar", "speakers", "overview", "wordings", "terms", "kinship", "suggestions", "concept"),
    *("articles", "review", "history", "about", "main"),
)


def asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def render_report(result: Result, in_corpus: bool = False) -> bytes:
    data = json.dumps(
        report_data(result, in_corpus), ensure_ascii=False, separators=(",", ":"), sort_keys=True
    )
    data = data.encode("utf-8", "backslashreplace").replace(b"<", b"\\u003c").decode()  # no tag can end it
    script = '"use strict";\n' + "\n".join(asset(f"{name}.js") for name in _SCRIPTS)
    page = Template(asset("report.html")).substitute(
        title=escape(result.topic),
        style="\n".join(asset(f"{name}.css") for name in _STYLES),
        data=data,
        fingerprint=hashlib.sha256(data.encode()).hexdigest()[:20],
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page.encode("utf-8", "replace")
