"""RTF documents: one article, or a database's export of many."""

from __future__ import annotations

import re

from striprtf.striprtf import rtf_to_text

from xcoref.reading.decoding import decode
from xcoref.reading.records import Draft, Options, Unreadable
from xcoref.reading.text import read_document

_CELL_END = re.compile(r"(?<!\\)\\(?:nest)?cell(?![a-z])")
_BINARY = re.compile(rb"\\\\|\\bin(\d+) ?")
_HIDING = re.compile(r"\\(v|deleted|plain)(?![a-z])(-?\d*) ?|\\[^a-z]|[{}]")


def read_rtf(data: bytes, options: Options, notes: list[str]) -> list[Draft]:
    start = data.find(b"{\\rtf", 0, 20)
    if start < 0:
        raise Unreadable(f"{'is not an RTF file' if data else 'is empty'}; save it again as RTF or DOCX")
    source = "{" + decode(_without_binary(data[start + 1 :]).rstrip(b"\0 \r\n"), options.encoding, notes)
    # striprtf prints a link's target after its text, unless a space follows \fldinst.
    shown = _CELL_END.sub(r"\\par", _without_hidden(source)).replace("\\fldinst{", "\\fldinst {")
    try:
        text = rtf_to_text(shown, errors="replace")
    except (ValueError, LookupError, TypeError) as error:
        raise Unreadable(f"is a damaged RTF file ({error}); save it again as DOCX") from None
    if not source.endswith("}"):
        notes.append("the file does not end as RTF does: it may be cut off")
    return read_document(text.split("\n"))


def _without_binary(data: bytes) -> bytes:
    """Drop the raw bytes of pictures, which are no text in any encoding."""
    kept, start, at = [], 0, 0
    while found := _BINARY.search(data, at):
        at = found.end() + int((found[1] or b"0")[:12])
        if found[1]:
            kept.append(data[start : found.start()])
            start = at
    return b" ".join([*kept, data[start:]])


def _without_hidden(source: str) -> str:
    """Drop hidden text and tracked deletions. Each lasts until it is switched off or its group ends."""
    kept, start, groups = [], 0, [frozenset[str]()]
    for found in _HIDING.finditer(source):
        word, brace = found[1], found[0] in "{}"
        if word or brace:
            kept += ["" if groups[-1] else source[start : found.start()], found[0] if brace else "{}"]
            start = found.end()
        if found[0] == "{":
            groups.append(groups[-1])
        elif found[0] == "}" and len(groups) > 1:
            groups.pop()
        elif word == "plain":
            groups[-1] = frozenset()
        elif word:
            groups[-1] = groups[-1] - {word} if found[2] == "0" else groups[-1] | {word}
    return "".join(kept) + ("" if groups[-1] else source[start:])
