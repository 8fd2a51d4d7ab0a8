"""Plain text: one article, or an export of many."""

from __future__ import annotations

import re

from xcoref.core.records.wording import one_line
from xcoref.reading import factiva_text, nexis, proquest
from xcoref.reading.fields import is_url
from xcoref.reading.records import (
    URLS_ONLY,
    Draft,
    Options,
    Unreadable,
    composed,
    join_parts,
    titled_draft,
    with_places,
)
from xcoref.reading.tables import header_score, read_csv

_LONGEST_HEADLINE = 200
_NAME = r"(?:[A-ZÀ-Þ][\w.'’-]*|de|van|von|der|la|al|bin)"
_BYLINE = re.compile(rf"(?:By|BY|by):? ({_NAME}(?:(?:,| and| AND| &| \||, and)? {_NAME}){{1,11}})")


def read_text(text: str, options: Options) -> list[Draft]:
    """An article's text is the file's, unchanged."""
    if drafts := read_export(text):
        return drafts
    first = text.lstrip().partition("\n")[0]
    # Excel saves tables as "Text (tab delimited)" and "Unicode Text".
    if "\t" in first.strip() and header_score(first.split("\t"), options) >= 2:
        return read_csv(text, options)
    if is_url(first) and all(map(is_url, text.split())):
        raise Unreadable(URLS_ONLY)
    return [Draft(text, headline(text))]


def read_document(paragraphs: list[str]) -> list[Draft]:
    """A Word, RTF or PDF document is an export, or else one article."""
    return read_export(join_parts(*paragraphs)) or [from_paragraphs(paragraphs)]


def read_export(text: str) -> list[Draft]:
    """The articles of a database's export, or none. No-break spaces turn up in any of its labels."""
    text = text.replace("\u00a0", " ")
    return with_places(
        nexis.read_export(text) or proquest.read_export(text) or factiva_text.read_export(text)
    )


def headline(text: str) -> str:
    """The first line, if it is short and stands apart from a body."""
    first, _, rest = text.strip().partition("\n")
    second, _, _ = rest.partition("\n")
    if not rest or len(first) > _LONGEST_HEADLINE:
        return ""
    if second.strip() and (second.lstrip()[0].islower() or first.rstrip().endswith((".", ","))):
        return ""
    return one_line(first)


def from_paragraphs(paragraphs: list[str], title: str = "") -> Draft:
    """An article from a formatted document. A byline near the top becomes metadata."""
    paragraphs = [paragraph.strip() for paragraph in paragraphs if paragraph.strip()]
    meta = {}
    for i, paragraph in enumerate(paragraphs[:4]):
        # A first line such as "By Any Means" is a headline.
        if (i or title) and (byline := _BYLINE.fullmatch(one_line(paragraph))):
            meta["byline"] = byline[1]
            del paragraphs[i]
            break
    text = composed(join_parts(*paragraphs))
    draft = titled_draft(title, text) if title else Draft(text, headline(text))
    draft.meta = meta
    return draft
