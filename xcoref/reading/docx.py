"""Word documents: one article, or a database's export of many."""

from __future__ import annotations

from itertools import groupby
from typing import Any

from lxml import etree

from xcoref.reading import archives, limits
from xcoref.reading.records import Draft, Unreadable, in_marks
from xcoref.reading.text import read_document

_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tracked deletions, text that was moved away, the second copy of each text box, and tab stops.
_UNSEEN = ("{*}del", "{*}moveFrom", "{*}Fallback", "{*}tabs")
_QUOTE_STYLES = frozenset({"Quote", "IntenseQuote", "Quotations", "BlockText"})  # Word, Writer, pandoc


def read_docx(data: bytes) -> list[Draft]:
    return read_document(_paragraphs(data))


def _paragraphs(data: bytes) -> list[str]:
    """The main text, tables and links included. Page headers, footnotes and comments lie in other parts."""
    archive = archives.open_zip(data, "DOCX")
    parts = [m for m in archive.infolist() if m.filename in ("word/document.xml", "word/document2.xml")]
    if not parts:
        raise Unreadable("is not a Word document; save it again as DOCX")
    limits.check_size(parts[0].file_size, limits.UNPACKED_DOCUMENT_BYTES, "unpacks to")
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    try:
        root = etree.fromstring(archives.read_member(archive, parts[0]), parser)
    except etree.XMLSyntaxError as error:
        raise Unreadable(f"is a damaged Word document ({error.msg}); save it again") from None
    etree.strip_elements(root, *_UNSEEN)
    paragraphs = []
    for quoted, run in groupby(root.iter("{*}p"), key=_is_quotation):
        texts = [text for paragraph in run if (text := _text(paragraph)).strip()]
        paragraphs += in_marks([text.strip() for text in texts]) if quoted else texts
    return paragraphs


def _is_quotation(paragraph: Any) -> bool:
    style = paragraph.find("{*}pPr/{*}pStyle")
    return style is not None and not _QUOTE_STYLES.isdisjoint(style.values())


def _text(paragraph: Any) -> str:
    return "".join(
        _CHARACTERS.get(etree.QName(node).localname) or node.text or ""
        for node in paragraph.iter("{*}t", *("{*}" + name for name in _CHARACTERS))
        if next(node.iterancestors("{*}p")) is paragraph  # a text box has paragraphs of its own
    )
