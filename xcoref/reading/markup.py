"""HTML as the paragraphs that a browser would show."""

from __future__ import annotations

import re
from typing import Any

from xcoref.core.records.wording import one_line
from xcoref.reading.records import in_marks, join_parts

_BLOCKS = (
    *("p", "div", "li", "tr", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote"),
    *("section", "article", "header", "footer", "table", "pre", "hr", "figure"),
)
_OPENS_WITH_BLOCK = re.compile(rf"\s*<(?:{'|'.join(_BLOCKS)})[\s>]", re.IGNORECASE)
_QUOTES = re.compile("</(?:q|blockquote)>", re.IGNORECASE)
# lxml reads these characters, but refuses to move a text that has them.
_CONTROL = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45]|x0*(?:[1-8bcef]|1[\da-f]|fff[ef]));",
    re.IGNORECASE,
)
_BLOCK_END, _LINE_END = "\ufdd0", "\ufdd1"  # Unicode keeps these for a program's own use


def parse(text: str) -> Any:
    """The page's tree, with quotation marks for the elements that mean them, or None if it is empty."""
    from lxml.etree import ParserError
    from lxml.html import HTMLParser, document_fromstring

    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        page = document_fromstring(_CONTROL.sub(" ", text).encode("utf-8", "replace"), parser)
    except ParserError:
        return None
    _mark_quotations(page)
    return page


def _mark_quotations(page: Any) -> None:
    for node in reversed(list(page.iter("q"))):  # inner ones first
        marks = "“”" if next(node.iterancestors("q"), None) is None else "‘’"
        words = node.text_content()
        if (said := words.strip()) and not said.startswith(('"', "“")):
            node.text, node[:] = words.replace(said, said.join(marks)), []
    # Old pages indent a whole article with this element.
    if page.xpath("//p[not(ancestor::blockquote)]") or not page.xpath("//blockquote[count(.//p) > 2]"):
        for node in page.xpath("//blockquote[not(ancestor::blockquote or .//h1)]"):
            for credit in node.xpath("footer | cite[not(normalize-space(following-sibling::node()))]"):
                credit.tag, credit.text, credit[:] = "p", "— " + credit.text_content().lstrip("—–-~ \n"), []
            texts = in_marks(paragraphs(node))
            node.text, node[:] = "", [node.makeelement("p") for _ in texts]
            for block, text in zip(node, texts, strict=True):
                block.text = text.replace("\n", " ")


def paragraphs(node: Any) -> list[str]:
    """The text of each block in ``node``. One ``br`` is a line break, and two start a paragraph."""
    from lxml import etree

    parts, walk = [], etree.iterwalk(node, events=("start", "end"))
    for event, element in walk:
        parts.append(_BLOCK_END if element.tag in _BLOCKS else "")
        if event == "end":
            parts.append("" if element is node else element.tail or "")
        elif element.tag in ("script", "style", "title", "figcaption"):
            walk.skip_subtree()
        else:
            parts.append(_LINE_END if element.tag == "br" else element.text or "")
    blocks = re.split(f"{_BLOCK_END}|{_LINE_END} ?{_LINE_END}", one_line("".join(parts)))
    texts = ("\n".join(map(str.strip, block.split(_LINE_END))).strip() for block in blocks)
    return [text for text in texts if text]


def html_to_text(text: str) -> str:
    page = parse(text)
    return "" if page is None else join_parts(*paragraphs(page))


def without_markup(text: str) -> str:
    """A body that is HTML from end to end, or that quotes by its tags, becomes paragraphs. Others stay."""
    if _OPENS_WITH_BLOCK.match(text) and text.rstrip().endswith(">"):
        return html_to_text(text)
    return html_to_text(text.replace("\n", "<br>")) if _QUOTES.search(text) else text
