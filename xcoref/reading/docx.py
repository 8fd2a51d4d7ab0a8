"""Word documents: one article, or a database's export of many."""

from __future__ import annotations

from typing import Any

from lxml import etree

from xcoref.reading import archives, limits
from xcoref.reading.records import Draft, Unreadable
from xcoref.reading.text import read_document

_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tracked deletions, text that was moved away, and the second copy of each text box.
_UNSEEN = ("{*}del", "{*}moveFrom", "{*}Fallback", "{*}pPr")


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
    return [_text(paragraph) for paragraph in root.iter("{*}p")]


def _text(paragraph: Any) -> str:
    return "".join(
        _CHARACTERS.get(etree.QName(node).localname) or node.text or ""
        for node in paragraph.iter("{*}t", *("{*}" + name for name in _CHARACTERS))
        if next(node.iterancestors("{*}p")) is paragraph  # a text box has paragraphs of its own
    )
