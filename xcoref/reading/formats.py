"""Which reader a file goes to. A reader's libraries load only when a file needs them."""

from __future__ import annotations

import os
import re
from pathlib import Path

from xcoref.reading import limits
from xcoref.reading.decoding import decode
from xcoref.reading.fields import is_prose
from xcoref.reading.files import File, is_clutter, is_documentation
from xcoref.reading.json_articles import read_json
from xcoref.reading.outlets import is_sidecar
from xcoref.reading.pages import read_html
from xcoref.reading.parquet import read_parquet
from xcoref.reading.records import Draft, NotArticles, Options, Unreadable
from xcoref.reading.tables import read_csv, read_xlsx
from xcoref.reading.text import read_text

_TEXT = (".txt", ".text")
_MARKDOWN = (".md", ".markdown")
_HTML = (".html", ".htm", ".xhtml")
_JSON = (".json", ".jsonl", ".ndjson")
_CSV = (".csv", ".tsv", ".tab")
_XLSX = (".xlsx", ".xlsm")
_FEEDS = (".rss", ".atom", ".xml")
_BINARY = (".docx", ".rtf", ".pdf", ".parquet", ".zip")
SUFFIXES = frozenset((*_TEXT, *_MARKDOWN, *_HTML, *_JSON, *_CSV, *_XLSX, *_FEEDS, *_BINARY))

# Formats that articles do come in. Passing over them in silence would lose those articles.
_REMEDIES = {
    suffix: remedy
    for suffixes, remedy in {
        ".epub .eml .msg": "save its text as .txt, or download the articles as DOCX",
        ".doc .odt .pages": "save it as DOCX",
        ".xls .ods .numbers .feather .rds .rdata .sav .dta .pkl": "save it as CSV or XLSX",
        ".mht .mhtml .webarchive .warc": "save the page as HTML",
        ".gz .tgz .bz2 .xz .tar .7z .rar": "unpack it first",
    }.items()
    for suffix in suffixes.split()
}
_OTHER = re.compile(
    r"\.(png|jpe?g|gif|svg|webp|ico|mp[34]|css|js|py|r|rmd|sh|ipynb|toml|ya?ml|ini|cfg|conf|log|bak|tmp|bib"
    r"|tex|ann|conllu?|qdpx|vec|bin)"
)


def is_article_file(path: str | os.PathLike[str]) -> bool:
    """Whether, going by its name, a file may hold articles. A README or a table of outlets does not."""
    file = Path(path)
    known = file.suffix.lower() in SUFFIXES or file.suffix.lower() in _REMEDIES
    return known and not (is_clutter(file.name) or is_documentation(file.name) or is_sidecar(file.name))


def read_file(file: File, options: Options) -> list[Draft]:
    """The drafts in a file. A file that cannot be read gives one draft, which says why."""
    notes: list[str] = []
    try:
        drafts = _read(file, options, notes)
    except Unreadable as error:
        drafts = [Draft().mark("ignored" if isinstance(error, NotArticles) else "failed", str(error))]
    except RecursionError:
        drafts = [Draft().mark("failed", "is nested too deeply to hold articles")]
    for draft in drafts:
        draft.file = file.name
    if first := next((draft for draft in drafts if draft.text), None):
        first.notes += notes  # they concern the whole file, so once is enough
    return drafts


def most_bytes(suffix: str) -> int:
    """The size limit of a file of this kind."""
    is_collection = suffix in (*_JSON, *_CSV, *_XLSX, ".parquet", ".zip")
    return limits.COLLECTION_BYTES if is_collection else limits.DOCUMENT_BYTES


def _read(file: File, options: Options, notes: list[str]) -> list[Draft]:
    def content() -> bytes:
        return file.read(most_bytes(file.suffix))

    def text() -> str:
        data = content()
        if data.startswith((b"%PDF-", b"PK\x03\x04", b"{\\rtf")):
            raise Unreadable("is a PDF, zip, Word or RTF file under another name; give it its own extension")
        return decode(data, options.encoding, notes)

    suffix = file.suffix
    if suffix in _JSON:
        return read_json(text(), options)
    if suffix in _CSV:
        return read_csv(text(), options)
    if suffix in _XLSX:
        return read_xlsx(content(), options)
    if suffix == ".parquet":
        return read_parquet(content(), options)
    if suffix in _HTML:
        return read_html(content(), options, notes)
    if suffix == ".docx":
        from xcoref.reading.docx import read_docx

        return read_docx(content())
    # Databases give RTF the extension .doc, so that Word opens it.
    if suffix == ".rtf" or (suffix == ".doc" and content().startswith(b"{\\rtf")):
        from xcoref.reading.rtf import read_rtf

        return read_rtf(content(), options, notes)
    if suffix == ".pdf":
        from xcoref.reading.pdf import read_pdf

        return read_pdf(content(), notes)
    if suffix in _FEEDS:
        from xcoref.reading.feeds import read_feed

        return read_feed(text())
    if suffix in _MARKDOWN:
        from xcoref.reading.markdown import read_markdown

        return [read_markdown(text())]
    if suffix not in _TEXT:
        _check_unknown(file, options)
    return read_text(text(), options)


def _check_unknown(file: File, options: Options) -> None:
    """Pass only prose in a file without an extension."""
    suffix = file.suffix
    if not file.size:
        file.read(0)  # one that was set aside gives its own reason
    if suffix in _REMEDIES:
        raise Unreadable(f"{suffix} files cannot be read; {_REMEDIES[suffix]}")
    other = NotArticles("is not in a format that holds articles")
    if _OTHER.fullmatch(suffix) or file.size > limits.DOCUMENT_BYTES:
        raise other
    data = file.read(limits.DOCUMENT_BYTES)
    try:
        start = decode(data, options.encoding)[:5000]
    except Unreadable:
        raise other from None
    if not is_prose(start) or sum(c.isalpha() or c == " " for c in start) < 0.85 * len(start):
        raise other
    if suffix:
        raise Unreadable(f"holds prose under the unknown extension {suffix}; if it is an article, add .txt")
