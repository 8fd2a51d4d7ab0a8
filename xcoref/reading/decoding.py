"""Bytes to text."""

from __future__ import annotations

import codecs
import math
import re

from charset_normalizer import from_bytes

from xcoref.reading.records import Unreadable

_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_SAMPLE = 4096
_BINARY = "holds binary data, not text; save it as UTF-8 text, or give it the extension of its format"


def decode(data: bytes, encoding: str | None = None, notes: list[str] | None = None) -> str:
    """The text with LF line ends and no byte-order mark. UTF-8 with LF comes back unchanged.

    What is not Unicode is read in ``encoding``, or else as Windows-1252, which is then said in ``notes``.
    No other code page is tried: English text has too few other letters to tell them apart.
    """
    if data.startswith((b"%PDF-", b"PK\x03\x04", b"{\\rtf")):
        raise Unreadable("is a PDF, zip, Word or RTF file under another name; give it its own extension")
    candidates = _candidates(data)
    # Without a threshold, no text is too odd to be read.
    match = from_bytes(data, cp_isolation=candidates, threshold=math.inf, preemptive_behaviour=False).best()
    wide = "utf_8" not in candidates
    if match is not None:
        text = str(match)
    elif wide or _is_binary(data[:_SAMPLE].decode("latin-1")):
        raise Unreadable(f"is UTF-16 text with damaged bytes, or {_BINARY}" if wide else _BINARY)
    elif data.startswith(codecs.BOM_UTF8) or (not encoding and _is_mostly_utf8(data)):
        line = data.decode("utf-8", "replace").partition("\ufffd")[0].count("\n") + 1
        raise Unreadable(f"is UTF-8 text with damaged bytes on line {line}; save it again")
    else:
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


def _candidates(data: bytes) -> list[str]:
    """The forms of Unicode to try. Offered all, the library can take a short English text for Chinese."""
    if data.startswith(_WIDE_MARKS):
        return ["utf_32", "utf_16"]
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if abs(even - odd) > 0.3 * min(len(data), _SAMPLE):  # in English, every other byte of UTF-16 is zero
        return ["utf_16_le" if odd > even else "utf_16_be"]
    return ["utf_8"]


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
