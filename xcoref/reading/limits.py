"""Bounds on input, far above real use, so that a wrong file is refused before it fills the memory."""

from __future__ import annotations

from xcoref.reading.records import Unreadable

MB = 1_000_000
ARTICLE_CHARACTERS = 300_000  # about 50,000 words
DOCUMENT_BYTES = 50 * MB  # text, Markdown, HTML, DOCX, RTF and PDF files, database exports included
COLLECTION_BYTES = 500 * MB  # tables, JSON and zips
UNPACKED_DOCUMENT_BYTES = 200 * MB  # the XML inside a DOCX
UNPACKED_BYTES = 1000 * MB  # a zip with the zips inside it, or an XLSX
PDF_PAGES = 5000
ZIP_DEPTH = 3


def too_long(characters: int) -> str:
    return (
        f"has {characters:,} characters, over the limit of {ARTICLE_CHARACTERS:,} for one article; "
        "if it holds several, give each a file or a row"
    )


def check_markup(characters: int) -> None:
    """Refuse before the slow removal of markup what will be too long after it."""
    if characters > 2 * ARTICLE_CHARACTERS:
        raise Unreadable(too_long(characters))


def check_size(size: int, limit: int, verb: str = "is") -> None:
    if size > limit:
        raise Unreadable(
            f"{verb} {size / MB:,.0f} MB, over the limit of {limit / MB:,.0f} MB; split it into smaller files"
        )
