"""Europresse's HTML export: an ``article`` element for each article."""

from __future__ import annotations

from typing import Any

from xcoref.core.records.wording import one_line
from xcoref.reading.dates import date_in
from xcoref.reading.markup import paragraphs
from xcoref.reading.records import Draft, join_parts, titled_draft, with_places


def read_export(page: Any) -> list[Draft]:
    """The articles of the page, or none if it is not Europresse's."""
    return with_places([_article(node) for node in page.iter("article") if _part(node, "DocPublicationName")])


def _article(node: Any) -> Draft:
    title = _part(node, "titreArticleVisu") or _part(node, "titreArticle")
    draft = titled_draft(
        " ".join(title), join_parts(*(_part(node, "docOcurrContainer") or _part(node, "DocText")))
    )
    # The number can follow the name. The footer's date is that of the download.
    draft.outlet = _part(node, "DocPublicationName")[0].partition("\n")[0].partition(", no. ")[0]
    header = one_line(" ".join(_part(node, "DocHeader")))
    draft.date = date_in(header) or header
    if authors := _part(node, "docAuthors"):
        draft.meta["byline"] = one_line(", ".join(authors))
    return draft


def _part(node: Any, name: str) -> list[str]:
    found = node.xpath(".//*[contains(concat(' ', normalize-space(@class), ' '), $name)]", name=f" {name} ")
    return [text for element in found for text in paragraphs(element)]
