"""The self-contained report page."""

from __future__ import annotations

from html import escape

from xcoref.result import Result


def render_report(result: Result) -> bytes:
    items = "".join(f"<li>{escape(chain.name)}: {len(chain.mentions)}</li>" for chain in result.chains)
    return (
        f'<!doctype html><meta charset="utf-8"><title>{escape(result.topic)}</title><ol>{items}</ol>'.encode()
    )
