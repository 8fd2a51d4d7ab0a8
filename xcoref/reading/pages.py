"""Saved web pages. trafilatura finds the article among the menus, adverts and comments."""

from __future__ import annotations

import codecs
import re
import warnings
from typing import Any

from lxml import etree, html

from xcoref.reading import factiva, limits
from xcoref.reading.decoding import decode
from xcoref.reading.fields import host
from xcoref.reading.records import Draft, NotArticles, Options, squeeze
from xcoref.reading.text import from_paragraphs

_CHARSET = re.compile(rb"""<meta[^>]{0,200}charset\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(https?://\S+)")
_NO_TEXT = "no article text found in the page; if scripts load it, copy the text into a .txt file"


def read_html(data: bytes, options: Options, notes: list[str]) -> list[Draft]:
    text = decode(data, options.encoding or _declared_encoding(data), notes)
    try:
        parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
        page = html.document_fromstring(text.encode("utf-8", "replace"), parser)
    except etree.ParserError:
        return [Draft()]
    if page.xpath("//meta[@name='generator'][starts-with(@content, 'xcoref')]"):
        raise NotArticles("is a result of an earlier run")
    saved_from = _SAVED_FROM.search(text[:2000])
    return factiva.read_export(page) or [_article(page, saved_from[1] if saved_from else None)]


def _declared_encoding(data: bytes) -> str | None:
    declared = _CHARSET.search(data[:8192])
    try:
        name = codecs.lookup(declared[1].decode()).name if declared else "utf-8"
        "".encode(name)  # raises for codecs that are not for text
    except LookupError:
        return None
    # Browsers read these labels as Windows-1252. A claim of Unicode is tested by decoding.
    return "windows-1252" if name in ("iso8859-1", "ascii") else None if name.startswith("utf") else name


def _article(page: Any, url: str | None) -> Draft:
    with warnings.catch_warnings(action="ignore"):  # about proxies, for downloads that are never made here
        from trafilatura import bare_extraction

    limits.check_markup(sum(len(squeeze(paragraph.text_content())) for paragraph in page.iter("p")))
    # Line breaks in the source are only spaces.
    for node in (node for block in page.iter("p", "h1") for node in block.iter()):
        node.text = node.text and re.sub(r"\s+", " ", node.text)
        node.tail = node.tail and re.sub(r"\s+", " ", node.tail)
    headings = [squeeze(heading.text_content()) for heading in page.iter("h1")]
    found: Any = bare_extraction(
        page,
        url=url,
        with_metadata=True,
        include_comments=False,
        # An extensive search takes any year in the page, such as the copyright's, for the date.
        date_extraction_params={"extensive_search": False, "original_date": True},
    )
    if found is None or not (found.text or "").strip():
        return Draft().mark("empty", _NO_TEXT)
    lines = [line for line in map(squeeze, found.text.split("\n")) if line]
    # The page's title often carries the site's name, or is another wording than the headline shown.
    title = next((line for line in lines[:3] if line in headings), squeeze(found.title or ""))
    credits = {title, found.author, f"By {found.author}"}
    draft = from_paragraphs([line for i, line in enumerate(lines) if i > 3 or line not in credits], title)
    draft.outlet, draft.date = found.sitename or host(found.url or ""), found.date or ""
    draft.meta |= {key: value for key, value in (("byline", found.author), ("url", found.url)) if value}
    return draft
