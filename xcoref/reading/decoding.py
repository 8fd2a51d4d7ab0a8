"""Bytes to text."""

from __future__ import annotations

import re

from xcoref.reading.records import Unreadable

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# English has too few other letters to tell more code pages apart than those of Windows and the Mac.
_WESTERN = ("cp1252", "mac-roman")


def decode(data: bytes, encoding: str | None = None, notes: list[str] | None = None) -> str:
    """The text with LF line ends and no byte-order mark. UTF-8 with LF comes back unchanged.

    ``encoding`` is the code page of a file that is not Unicode. A guess at one is said in ``notes``.
    """
    import chardet

    choices = (*_UNICODE, *([encoding] if encoding else _WESTERN))
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=choices, no_match_encoding=None)
    if not (name := found["encoding"]):
        raise Unreadable(
            "holds binary data, or text in an unknown encoding; "
            "save it as UTF-8, pass --encoding, or give it the extension of its format"
        )
    if notes is not None and not encoding and name.lower() not in _UNICODE:
        notes.append(f"the file is not UTF-8, so read as {name}; if letters look wrong, pass --encoding")
    try:
        return unix_lines(data.decode(name))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable(f"is {name.upper()} text with damaged bytes on line {line}; save it again") from None


def is_encoding(name: str) -> bool:
    """Whether ``decode`` knows a code page."""
    from chardet.registry import lookup_encoding

    return lookup_encoding(name) is not None


def unix_lines(text: str) -> str:
    """CRLF, CR, and the CR CR LF that Python's csv module can leave on Windows, to LF."""
    return re.sub(r"\r\r?\n|\r", "\n", text) if "\r" in text else text


def whole_characters(text: str) -> str:
    """Joins the two halves in which RTF and PDF write an emoji. A lone half, as in JSON, is replaced."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
