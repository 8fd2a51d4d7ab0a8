"""A page that holds its styles, its scripts and its data, and loads nothing."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from html import escape
from pathlib import Path
from string import Template
from typing import Any

_ASSETS = Path(__file__).with_name("assets")
_SHARED_SCRIPTS = ("dom", "text", "files", "controls", "tables", "mentions", "client", "charts")
_COMMENT_OR_INDENT = re.compile(r"(?m)^ *(?://.*\n|/\*(?s:.*?)\*/\n|\n)|^ +")


class Numbering(dict[Any, int]):
    """Gives each new key the next number, so that a page holds what repeats only once."""

    def __missing__(self, key: Hashable) -> int:
        self[key] = number = len(self)
        return number


@cache
def asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def render_page(
    title: str,
    body: str,
    data: Mapping[str, Any],
    app: Mapping[str, Any] | None,
    styles: Sequence[str],
    scripts: Sequence[str],
) -> bytes:
    """``body`` is HTML. ``styles`` and ``scripts`` name the page's own assets, which follow the shared ones.

    ``app`` tells a served page where to send its edits. Without it the page may contact nothing.
    """
    scripts = (*(f"shared/{name}" for name in _SHARED_SCRIPTS), *scripts)
    script = '"use strict";\n' + _joined(scripts, "js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    page = Template(asset("shared/page.html")).substitute(
        title=escape(title),
        policy=policy + ("; connect-src 'self'" if app else ""),
        style=_joined(("shared/base", "shared/controls", "shared/print", *styles), "css"),
        body=body,
        app=_embedded(app),
        data=_embedded(data),
        script=script,
    )
    return page.encode("utf-8", "replace")


@cache
def _joined(names: tuple[str, ...], extension: str) -> str:
    """Comments and indents are left out, since a corpus has a page for each story."""
    return "".join(_COMMENT_OR_INDENT.sub("", asset(f"{name}.{extension}")) for name in names)


def _embedded(value: Any) -> str:
    """JSON that no tag in the user's text can end."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    return text.encode("utf-8", "backslashreplace").replace(b"<", b"\\u003c").decode()
