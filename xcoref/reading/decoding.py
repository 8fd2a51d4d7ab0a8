"""Bytes to text."""

from __future__ import annotations

import codecs
import re

from xcoref.reading.records import Unreadable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_SAMPLE = 4096
_BINARY = "holds binary data, not text; save it as UTF-8 text, or give it the extension of its format"


def decode(data: bytes, encoding: str | None = None, notes: list[str] | None = None) -> str:
    """The text with LF line ends and no byte-order mark. UTF-8 with LF comes back unchanged.

    What is not Unicode is read in ``encoding``, or else as Windows-1252, which is then said in ``notes``.
    Statistical detectors are no help here: English text has too few other letters to tell code pages apart.
    """
    if data.startswith((b"%PDF-", b"PK\x03\x04", b"{\\rtf")):
        raise Unreadable("is a PDF, zip, Word or RTF file under another name; save it as text or DOCX")
    unicode = _unicode_form(data)
    try:
        text = data.decode(unicode or "utf-8")
    except UnicodeDecodeError as error:
        if _is_binary(data[:_SAMPLE].decode(unicode or "latin-1", "replace")):
            raise Unreadable(_BINARY) from None
        if unicode or (not encoding and _is_mostly_utf8(data)):
            line = data[: error.start].decode(unicode or "utf-8", "replace").count("\n") + 1
            name = (unicode or "utf-8").removesuffix("-sig").upper()
            raise Unreadable(f"is {name} text with damaged bytes on line {line}; save it again") from None
        text = _legacy(data, encoding or "windows-1252")
        if not encoding and notes is not None:
            notes.append(
                "the file is not UTF-8, so read as Windows-1252; if letters look wrong, pass --encoding"
            )
    if _is_binary(text[:_SAMPLE]):
        raise Unreadable(_BINARY)
    return unix_lines(text)


def unix_lines(text: str) -> str:
    """CRLF, CR, and the CR CR LF that Python's csv module can leave on Windows, to LF."""
    return re.sub(r"\r\r?\n|\r", "\n", text) if "\r" in text else text


def whole_characters(text: str) -> str:
    """Half of an emoji, which JSON can hold but no file can, becomes one replacement character."""
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)


def _unicode_form(data: bytes) -> str | None:
    for mark, name in _MARKS:
        if data.startswith(mark):
            return name
    # UTF-16 without a mark: in English, nearly every other byte is zero.
    even, odd, half = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0), min(len(data), _SAMPLE) / 2
    if max(even, odd) > 0.7 * half and min(even, odd) < 0.1 * half:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _legacy(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise Unreadable(
            f"is neither UTF-8 nor {encoding} text; save it as UTF-8, or pass --encoding"
        ) from None


def _is_binary(sample: str) -> bool:
    return len(_CONTROL.findall(sample)) > 0.03 * len(sample)


def _is_mostly_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - damaged > damaged
