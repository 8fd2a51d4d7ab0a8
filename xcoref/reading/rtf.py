"""RTF documents: one article, or a database's export of many."""

from __future__ import annotations

import re

from striprtf.striprtf import rtf_to_text

from xcoref.reading.decoding import decode
from xcoref.reading.records import Draft, Options, Unreadable
from xcoref.reading.text import read_document

_CELL_END = re.compile(r"(?<!\\)\\(?:nest)?cell(?![a-z])")
_LINK_TARGET = re.compile(r'\("(?:https?:|mailto:|javascript:|#)[^"\n]*"\)')  # striprtf adds it to a link


def read_rtf(data: bytes, options: Options, notes: list[str]) -> list[Draft]:
    start = data.find(b"{\\rtf", 0, 20)
    if start < 0:
        raise Unreadable(f"{'is not an RTF file' if data else 'is empty'}; save it again as RTF or DOCX")
    source = "{" + decode(data[start + 1 :].rstrip(b"\0 \r\n"), options.encoding, notes)
    try:
        text = rtf_to_text(_CELL_END.sub(r"\\par", source))
    except (ValueError, LookupError, TypeError) as error:
        raise Unreadable(f"is a damaged RTF file ({error}); save it again as DOCX") from None
    if not source.endswith("}"):
        notes.append("the file does not end as RTF does: it may be cut off")
    # RTF writes an emoji as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return read_document(_LINK_TARGET.sub("", text).split("\n"))
