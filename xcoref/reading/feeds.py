"""Saved RSS and Atom feeds, with an article in each entry."""

from __future__ import annotations

import io
from collections.abc import Mapping
from typing import Any

import feedparser

from xcoref.reading import fields
from xcoref.reading.markup import html_to_text
from xcoref.reading.records import Draft, Unreadable, with_places


def read_feed(text: str) -> list[Draft]:
    # A stream, since the library would take a string for an address to fetch.
    feed = feedparser.parse(
        io.BytesIO(text.lstrip().encode()),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        resolve_relative_uris=False,
        sanitize_html=False,
    )
    if not feed.get("version"):
        raise Unreadable("is not an RSS or Atom feed, and other XML cannot be read; save it as CSV or XLSX")
    if not feed.entries:
        raise Unreadable("is a feed without entries; save it again")
    outlet = _text(feed.feed.get("title_detail"))
    drafts = with_places([_draft(entry, outlet) for entry in feed.entries])
    if summaries := [d for d, entry in zip(drafts, feed.entries, strict=True) if "content" not in entry]:
        summaries[0].notes.append(
            f"the feed has only a description for {len(summaries)} of {len(drafts)} entries, "
            "which may be less than the article"
        )
    if feed.bozo:
        drafts[-1].notes.append(f"the feed is damaged or cut off ({feed.bozo_exception}); save it again")
    return drafts


def _draft(entry: Any, outlet: str) -> Draft:
    bodies = [_text(body) for body in entry.get("content", ())]
    return fields.to_draft(
        {
            "title": _text(entry.get("title_detail")),
            "text": max(bodies, key=len, default="") or _text(entry.get("summary_detail")),
            "outlet": entry.get("source", {}).get("title") or outlet,  # an aggregator names each source
            "date": entry.get("published") or entry.get("updated", ""),
            "byline": entry.get("author", ""),
            "url": entry.get("link", ""),
        }
    )


def _text(element: Mapping[str, str] | None) -> str:
    if not element:
        return ""
    return html_to_text(element["value"]) if "html" in element["type"] else element["value"]
