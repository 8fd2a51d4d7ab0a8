"""Saved web pages. trafilatura finds the article among the menus, adverts and comments."""

from __future__ import annotations

import re
import warnings
from copy import deepcopy
from itertools import islice
from typing import Any

from xcoref.core.records.wording import one_line
from xcoref.reading import europresse, factiva, limits, markup, proquest
from xcoref.reading.decoding import decode, is_encoding
from xcoref.reading.fields import host, is_url, plain_name
from xcoref.reading.records import Draft, Options, join_parts
from xcoref.reading.text import from_paragraphs, read_export

_CHARSET = re.compile(rb"""<meta[^>]{0,200}charset\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(https?://\S+)")
_META_ATTRIBUTES = ("property", "name", "content", "rel", "href")
_CHUNK_DEPTH = 4
_NO_TEXT = "no article text found in the page; if scripts load it, copy the text into a .txt file"


def read_html(data: bytes, options: Options, notes: list[str]) -> list[Draft]:
    text = decode(data, options.encoding or _declared_encoding(data), notes)
    if (page := markup.parse(text)) is None:
        return [Draft()]
    saved_from = _SAVED_FROM.search(text[:2000])
    return (
        factiva.read_export(page)
        or europresse.read_export(page)
        or proquest.read_page(page)
        or read_export(join_parts(*markup.paragraphs(page)))
        or [_article(page, saved_from[1] if saved_from else None)]
    )


def _declared_encoding(data: bytes) -> str | None:
    """The page's own word on its code page. Browsers ignore a claim of Latin-1 or ASCII, and so do we."""
    name = declared[1].decode() if (declared := _CHARSET.search(data[:8192])) else ""
    return name if is_encoding(name) and not re.search(r"(?i)utf|ascii|8859-1$|latin-?1$", name) else None


def _article(page: Any, url: str | None) -> Draft:
    limits.check_markup(sum(len(one_line(paragraph.text_content())) for paragraph in page.iter("p")))
    # Line breaks in the source are only spaces.
    for node in (node for block in page.iter("p", "h1") for node in block.iter()):
        node.text = node.text and re.sub(r"\s+", " ", node.text)
        node.tail = node.tail and re.sub(r"\s+", " ", node.tail)
    headings = [one_line(heading.text_content()) for heading in page.iter("h1")]
    _gather_metadata(page)
    found = _extract(page, url)
    if found is not None and _join_chunks(page, found.text or ""):
        found = _extract(page, url)
    if found is None or not (found.text or "").strip():
        return Draft().mark("empty", _NO_TEXT)
    lines = [line for line in map(one_line, found.text.split("\n")) if line]
    # The page's title often carries the site's name, or is another wording than the headline shown.
    title = next((line for line in lines[:3] if line in headings), one_line(found.title or ""))
    credits = {title, found.author, f"By {found.author}"}
    draft = from_paragraphs([line for i, line in enumerate(lines) if i > 3 or line not in credits], title)
    draft.outlet, draft.date = _outlet(page, found, title), found.date or ""
    draft.meta |= {key: value for key, value in (("byline", found.author), ("url", found.url)) if value}
    return draft


def _extract(page: Any, url: str | None) -> Any:
    with warnings.catch_warnings(action="ignore"):  # about proxies, for downloads that are never made here
        from trafilatura import bare_extraction

    return bare_extraction(
        deepcopy(page),
        url=url,
        with_metadata=True,
        include_comments=False,
        # An extensive search takes any year in the page, such as the copyright's, for the date.
        date_extraction_params={"extensive_search": False, "original_date": True},
    )


def _gather_metadata(page: Any) -> None:
    """A stray element in the head, such as a tracking pixel, pushes the tags after it into the body."""
    if (head := page.find("head")) is None:
        page.insert(0, head := page.makeelement("head"))
    for tag in page.xpath("//body//meta[@property or @name] | //body//link[@rel='canonical']"):
        head.append(page.makeelement(tag.tag, {k: v for k, v in tag.items() if k in _META_ATTRIBUTES}))


def _join_chunks(page: Any, text: str) -> bool:
    """Put into one container a body that adverts cut into several of one class. Whether any was missed."""
    lines = set(map(one_line, text.split("\n")))
    read = [p for p in page.iter("p") if (line := one_line(p.text_content())) in lines and len(line) > 60]
    if not read or not (first := read[0].getparent()).get("class"):
        return False
    # The chunks lie close together, and another headline or article element starts another story.
    scope = first
    for above in islice(first.iterancestors(), _CHUNK_DEPTH):
        if scope.tag == "article" or len(above.findall(".//h1")) > 1 or len(above.findall(".//article")) > 1:
            break
        scope = above
    chunks = [node for node in scope.iter(first.tag) if node.get("class") == first.get("class")]
    chunks = [node for node in chunks if node.find("p") is not None]
    missed = (one_line(p.text_content()) for node in chunks if node is not first for p in node.findall("p"))
    nested = any(above in chunks for node in chunks for above in node.iterancestors())
    if nested or not any(len(line) > 60 and line not in lines for line in missed):
        return False
    first[:] = [child for node in chunks for child in node]
    return True


def _outlet(page: Any, found: Any, title: str) -> str:
    """The site's own name. trafilatura may give the agency named as publisher, or the headline."""
    site = host(found.url or "")
    for name in map(one_line, page.xpath("//meta[@property='og:site_name']/@content")):
        if name and name != title:
            return host(name) if is_url(name) else name
    name = one_line(found.sitename or "")
    if not site:
        return "" if name and title.casefold().startswith(name.casefold()) and len(name.split()) > 3 else name
    words = [word for word in map(plain_name, name.split()) if word not in ("", "the", "news")]
    signs = [word for word in words if len(word) > 2]
    if len(words) > 1:
        signs.append("".join(word[0] for word in words))
    return name if name != title and any(sign in plain_name(site) for sign in signs) else site
