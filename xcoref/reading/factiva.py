"""Factiva's saved HTML, with or without the field codes of its indexing view."""

from __future__ import annotations

import re
from typing import Any

from xcoref.core.records.wording import one_line
from xcoref.reading.dates import starts_with_date
from xcoref.reading.records import Draft, join_parts, titled_draft, with_places

_PARAGRAPHS = ".//*[starts-with(@class, 'articleParagraph')]"
_ARTICLE_CLASS = re.compile(r"article [a-z]{2,4}Article\b")
_CODE = re.compile(r"[A-Z]{2,3}")
_META = {"BY": "byline", "SE": "section", "AN": "accession number"}


def read_export(page: Any) -> list[Draft]:
    """The articles of the page, or none if it is not Factiva's."""
    coded = [cell.xpath("ancestor::table[1]") for cell in page.iter("td") if _is_code(cell, "HD")]
    tables = [table for found in coded for table in found]
    plain = [
        div
        for div in page.iter("div")
        if _ARTICLE_CLASS.match(div.get("class", "")) and not any(t in tables for t in div.iter("table"))
    ]
    return with_places(
        [draft for table in tables if (draft := _coded(table))] + [_plain(div) for div in plain]
    )


def _is_code(cell: Any, code: str) -> bool:
    return len(cell) <= 1 and cell.getprevious() is None and _text(cell) == code


def _text(node: Any) -> str:
    return one_line(node.text_content())


def _paragraphs(node: Any) -> list[str]:
    for line_break in node.iter("br"):
        line_break.tail = " " + (line_break.tail or "")
    return [_text(paragraph) for paragraph in node.xpath(_PARAGRAPHS)]


def _coded(table: Any) -> Draft | None:
    rows = (row.findall("td") for row in table.iter("tr"))
    cells = {_text(row[0]): row[1] for row in rows if len(row) == 2 and _CODE.fullmatch(_text(row[0]))}
    if "HD" not in cells or not {"SN", "PD", "AN"} & cells.keys():
        return None
    body = [
        p for code in ("LP", "TD") if code in cells for p in _paragraphs(cells[code]) or [_text(cells[code])]
    ]
    if not body:  # a broken table leaves the paragraphs beside it
        body = _paragraphs(table.getparent() if len(table.getparent().findall("table")) == 1 else table)
    values = {code: _text(cell) for code, cell in cells.items()}
    draft = titled_draft(values["HD"], join_parts(*body))
    draft.outlet, draft.date = values.get("SN", ""), values.get("PD", "")
    draft.meta = {name: values[code].removeprefix("By ") for code, name in _META.items() if values.get(code)}
    return draft


def _plain(article: Any) -> Draft:
    """Without codes, the order tells: headline, byline, words, date, perhaps a time, source."""
    title = article.xpath(".//*[@id='hd' or contains(@class, 'Headline')]")
    draft = titled_draft(_text(title[0]) if title else "", join_parts(*_paragraphs(article)))
    lines = [_text(div) for div in article.findall("div") if _text(div) != draft.title]
    if (at := next((i for i, line in enumerate(lines) if starts_with_date(line)), None)) is not None:
        draft.date = lines[at]
        draft.outlet = next((line for line in lines[at + 1 :] if not re.match(r"\d\d?:\d\d", line)), "")
    if author := article.xpath(".//*[@class='author']"):
        draft.meta["byline"] = _text(author[0]).removeprefix("By ")
    return draft
