"""PDF files with a text layer. A PDF holds lines at positions, so its paragraphs are inferred."""

from __future__ import annotations

import math
import re
from collections import Counter
from contextlib import closing
from itertools import pairwise
from statistics import median_low, mode
from typing import Any, NamedTuple

import pypdfium2

from xcoref.core.records.wording import one_line
from xcoref.reading import limits
from xcoref.reading.records import Draft, Unreadable
from xcoref.reading.text import read_document
from xcoref.text.parsing.paragraphs import SENTENCE_END

_SCAN = "is a scan, with no text layer; run text recognition (OCR) on it, or download the article as text"
_MARGIN = 0.09  # of a page's height, where running heads and page numbers lie
_FEW_WORDS = 15  # a scanned page can carry a stamp, such as the archive's name
_PAGE_NUMBER = re.compile(r"(?:Page|Seite) \d+(?: (?:of|von|sur|de) \d+\b.*)?|\d+ ?/ ?\d+|\W*\d{1,4}\W*")
# What a browser adds in printing: the time, the address and the page's number.
_PRINTED = re.compile(r"\bPage \d+ of \d+$|^\w+:\S+ \d+/\d+$|^\d+[/.]\d+[/.]\d+, \d+:\d\d")
_HYPHEN = "\ufffe"  # PDFium's sign for a hyphen at the end of a line
_BROKEN_WORD = re.compile(rf"\b(\w+){_HYPHEN} ?(\w+)")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\x02": _HYPHEN})


class _Line(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    height: float
    in_margin: bool


def read_pdf(data: bytes, notes: list[str]) -> list[Draft]:
    pages, scanned = _pages(data)
    pages = _without_running_heads(pages)
    if scanned and not any(lines for n, lines in enumerate(pages, 1) if n not in scanned):
        raise Unreadable(_SCAN)
    if not any(pages):
        raise Unreadable("has no text layer; if it is a scan, run text recognition (OCR) on it")
    if scanned:
        numbers = ", ".join(map(str, scanned[:10])) + ", ..." * (len(scanned) > 10)
        notes.append(
            f"the PDF has pictures and hardly any text on page {numbers}; a scanned page is not read"
        )
    return read_document(_mend_hyphens("\n".join(_paragraphs(pages))).split("\n"))


def _pages(data: bytes) -> tuple[list[list[_Line]], list[int]]:
    """The lines of each page, and the numbers of the pages that seem to be scans."""
    pages, scanned, size = [], [], 0
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > limits.PDF_PAGES:
                raise Unreadable(f"is over the limit of {limits.PDF_PAGES:,} pages; split it")
            for number in range(len(document)):
                with closing(document[number]) as page:
                    pages.append(lines := _lines(page))
                    size += sum(len(line.text) for line in lines)
                    limits.check_size(size, limits.DOCUMENT_BYTES, "unpacks to")
                    few = sum(len(line.text.split()) for line in lines if not line.in_margin) < _FEW_WORDS
                    if few and any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])):
                        scanned.append(number + 1)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise Unreadable("is protected by a password; save a copy without it") from None
        raise Unreadable(
            f"{'is damaged or is not a PDF' if data else 'is empty'}; download it again"
        ) from None
    return pages, scanned


def _lines(page: Any) -> list[_Line]:
    layer = page.get_textpage()
    turns = _turns(layer)
    if page.get_rotation() != -turns % 4 * 90:  # PDFium orders the lines as they are shown
        page.set_rotation(-turns % 4 * 90)
        layer = page.get_textpage()
    _, foot, _, top = _upright(page.get_bbox(), turns)
    # One character at a time, since only then do positions in the text match those of the boxes.
    codes = (pypdfium2.raw.FPDFText_GetUnicode(layer.raw, i) for i in range(layer.count_chars()))
    text = "".join(chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes)
    lines, margin = [], _MARGIN * (top - foot)
    for found in re.finditer(r"\S(?:[^\r\n\x02\ufffe]*[^\s\x02\ufffe])?[\x02\ufffe]?", text):
        left, bottom, _, upper = _upright(layer.get_charbox(found.start(), loose=True), turns)
        right = _upright(layer.get_charbox(found.end() - 1, loose=True), turns)[2]
        words = found[0].translate(_LIGATURES)
        outside = not foot + margin < bottom < top - margin
        lines.append(_Line(one_line(words), left, right, bottom, upper - bottom, outside))
    return lines


def _turns(layer: Any) -> int:
    """The quarter turns clockwise of most of the text. Boxes ignore a page's /Rotate, which may undo them."""
    angles = (pypdfium2.raw.FPDFText_GetCharAngle(layer.raw, i) for i in range(0, layer.count_chars(), 7))
    return mode([round(angle / (math.pi / 2)) % 4 for angle in angles] or [0])


def _upright(box: tuple[float, ...], turns: int) -> tuple[float, ...]:
    for _ in range(turns):
        left, bottom, right, top = box
        box = -top, left, -bottom, right
    return box


def _without_running_heads(pages: list[list[_Line]]) -> list[list[_Line]]:
    """A line in the margin goes if it numbers the page, stands level with the number, or comes again."""

    def key(line: _Line) -> tuple[str, int]:
        return line.text, round(line.bottom)

    counts = Counter(key(line) for lines in pages for line in lines if line.in_margin)
    kept, earlier = [], set[str]()
    for lines in pages:
        levels = [line.bottom for line in lines if line.in_margin and _PAGE_NUMBER.fullmatch(line.text)]
        heads = {
            line
            for line in lines
            if line.in_margin
            and (
                counts[key(line)] > max(1, len(pages) / 2)
                or any(abs(line.bottom - level) < line.height / 2 for level in levels)
                or _PRINTED.search(line.text)
                or (levels and line.text[:40] in earlier)  # the headline again, above a later page
            )
        }
        kept.append([line for line in lines if line not in heads])
        earlier.update(line.text[:40] for line in kept[-1] if len(line.text) > 20)
    return kept


def _paragraphs(pages: list[list[_Line]]) -> list[str]:
    steps = [(a.bottom - b.bottom) / a.height for page in pages for a, b in pairwise(page) if a.height > 0]
    # The usual step between lines. In a text of short paragraphs, most steps are wider than that.
    steps = sorted(step for step in steps if step > 0.7)
    usual = median_low(steps[: len(steps) // 2 + 1]) if steps else 1.0
    paragraphs: list[list[str]] = []
    before, width = None, 0.0
    for lines in pages:
        for i, line in enumerate(lines):
            if before is None or _starts_paragraph(before, line, usual, width):
                paragraphs.append([])
            paragraphs[-1].append(line.text)
            before, width = line, _column_width(line, lines[max(i - 12, 0) : i + 12])
    return [" ".join(lines) for lines in paragraphs]


def _column_width(line: _Line, near: list[_Line]) -> float:
    alike = (other for other in near if _same_type(line, other))
    return max((o.right - o.left for o in alike if o.left < line.right and line.left < o.right), default=0.0)


def _same_type(one: _Line, other: _Line) -> bool:
    return abs(one.height - other.height) <= 0.15 * one.height


def _starts_paragraph(before: _Line, line: _Line, usual: float, width: float) -> bool:
    """After a gap, a change of type, or a line that had room in its column for the next word."""
    ended = bool(SENTENCE_END.search(before.text))
    if before.text.endswith(_HYPHEN) or (line.text[:1].islower() and not ended):
        return False
    step = before.bottom - line.bottom
    if step > 1.25 * usual * before.height or not _same_type(before, line):
        return True
    letter = (line.right - line.left) / max(len(line.text), 1)
    room = width - (before.right - before.left) - letter * (len(line.text.partition(" ")[0]) + 3)
    if not ended:  # a heading, or a field of an export
        return room > 0.1 * width
    return room > 0 or 0.5 * line.height < line.left - before.left < 4 * line.height


def _mend_hyphens(text: str) -> str:
    """Join "gov-ernment" and keep "far-right", going by how the document spells such words elsewhere."""
    words = set(re.findall(r"\w+(?:-\w+)*", _BROKEN_WORD.sub(" ", text).lower()))

    def evidence(found: re.Match[str]) -> int:
        first, second = found[1].lower(), found[2].lower()
        if f"{first}-{second}" in words or not found[2].islower() or not first.isalpha():
            return -1
        return int(first + second in words)

    typeset = sum(map(evidence, _BROKEN_WORD.finditer(text))) > 0  # browsers and Word break no words

    def mended(found: re.Match[str]) -> str:
        return found[1] + ("" if (evidence(found) or typeset) > 0 else "-") + found[2]

    return _BROKEN_WORD.sub(mended, text).replace(_HYPHEN, "-")
