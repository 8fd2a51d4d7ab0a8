"""Bytes to text."""

from __future__ import annotations

from xcoref.reading.records import Unreadable


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text with LF line ends and no byte-order mark. UTF-8 with LF comes back unchanged."""
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else encoding or "utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable("not UTF-8 text") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
