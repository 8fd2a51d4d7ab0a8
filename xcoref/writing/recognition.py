"""Knows xcoref's files by their content, where no manifest lists them.

Release 1.0.0 wrote no manifest, and a copied folder often lacks its hidden files.
"""

from __future__ import annotations

import codecs
import hashlib
import json
import re
import zipfile
from contextlib import suppress
from pathlib import Path

import xxhash

from xcoref.errors import InputError
from xcoref.records.result import Result
from xcoref.records.wording import wording
from xcoref.writing.chains_json import read_result
from xcoref.writing.tables import csv_bytes, mention_table

RECEIPT_V1 = ".finished"

_RESULT = re.compile(rb'\s*\{\s*"format_version": ?\d+,\s*"topic":')
# How each kind of file begins. A spreadsheet may have changed a table's separator.
_OPENINGS = re.compile(
    rb"(?:topic[,;\t])?mention[,;\t]doc[,;\t]start[,;\t]end[,;\t]text[,;\t]chain[,;\t]chain_name"
    rb"|chain[,;\t]chain_name[,;\t]chain_type[,;\t](?:wording[,;\t]pronoun|mentions[,;\t]pronouns)"
    rb"|referent[,;\t]referent_name[,;\t]chain[,;\t]chain_name[,;\t]chain_type[,;\t]mentions"
    rb"|concept[,;\t]label[,;\t][^\n]*share_low[,;\t]share_high[,;\t]concept_mentions"
    rb"|concept_id[,;\t]concept[,;\t]type[,;\t]stories[,;\t]topic"
    rb"|source[,;\t]status[,;\t]used[,;\t]doc[,;\t]topic[,;\t]detail"
    rb"|#begin document \(\S*\); part 000\n\S+\t0\t0\t\S+\t\d+\t\d+\t\S+\n"
    rb"|# newdoc id = (?:[^\n]*\n){4,6}1\t[^\t]+\t_\tX\t_\t_\t0\troot\t_\t\S*TokenRange="
    rb'|<!doctype html>.{0,600}?<meta name="generator" content="xcoref">'
    rb"|<!doctype html>\n<html lang=\"en\">\n<meta charset.*?: xcoref</title>\n<h1>",
    re.DOTALL,
)
# The tables of evaluate, ablate and score, as JSON, CSV, Markdown and LaTeX.
_SCORES = re.compile(
    rb'\{\s*"format_version": ?\d+,\s*"xcoref": ?"[^"]*",\s*"tables":'
    rb"|table,title,[^\n]* F1,[^\n]*notes\r?\n(?:scores|stages),"
    rb"|(?:### |\\begin\{table\}\s\\centering\\small\s).*?"
    rb"(?:The key has|Key:) [\d,]+ mentions in [\d,]+ chains",
    re.DOTALL,
)
_OPENING_BYTES = 16_384
_SHEETS_V1 = [b"Wordings", b"Chains", b"Mentions", b"Articles", b"Inputs"]
_COLUMNS_V1 = (
    "mention doc start end text chain chain_name chain_type chain_size outlet group date wording head "
    "modifiers kind pronoun confidence corrected sentence sentence_start"
)
_FRAME_V1 = "e3bc5b1006671c2d8b84ca7ebe8acdf8"  # the digest of a report without its title and data


def digest(data: bytes) -> str:
    return xxhash.xxh3_128_hexdigest(data)


def file_digest(path: Path) -> str:
    hasher = xxhash.xxh3_128()
    with path.open("rb") as stream:
        while chunk := stream.read(1 << 20):
            hasher.update(chunk)
    return hasher.hexdigest()


def written_by_xcoref(path: Path) -> bool:
    """Whether xcoref wrote this file, even if it was edited afterwards.

    A table of ``doc`` and ``topic`` may be anybody's, so it counts only beside xcoref's index page. brat's
    files count only in a result's ``export`` folder.
    """
    opening = _opening(path)
    if _RESULT.match(opening) or _OPENINGS.match(opening) or _SCORES.match(opening):
        return True
    if (
        opening.startswith(b"\x89PNG") and b"Matplotlib" in opening[:200]
    ):  # an ablation's plot, beside its tables
        return any(_SCORES.match(_opening(path.with_suffix(s))) for s in (".json", ".csv", ".md", ".tex"))
    if path.name == "topics.csv":
        index = path.with_name("index.html")
        return opening.lstrip(b'"').startswith(b"doc") and index.is_file() and written_by_xcoref(index)
    if opening.startswith(b"PK"):
        return _is_our_archive(path)
    exported = path.parent.name == "brat"
    home = next((folder.parent for folder in path.parents[:2] if folder.name == "export"), None)
    return bool(exported and home and _RESULT.match(_opening(home / "chains.json")))


def provably_unedited(path: Path) -> bool:
    """Whether a file of xcoref's is still as it was written, by a receipt or by the files beside it."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        if json.loads(path.with_name(RECEIPT_V1).read_bytes())["files"][path.name] == file_digest(path):
            return True
    if path.name == "report.html":
        return _is_report_v1(path.read_bytes())
    if path.name not in ("chains.json", "mentions.csv"):
        return False
    try:  # an edit of either file makes the two disagree
        result, table = (
            read_result(path.with_name("chains.json")),
            path.with_name("mentions.csv").read_bytes(),
        )
    except (InputError, OSError):
        return False
    return table == _mentions_v1(result) or table == csv_bytes(mention_table(result))


def _opening(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(_OPENING_BYTES).removeprefix(codecs.BOM_UTF8)
    except OSError:
        return b""


def _is_our_archive(path: Path) -> bool:
    with suppress(OSError, KeyError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        if "project.qde" in archive.namelist():
            return b'origin="xcoref' in archive.open("project.qde").read(_OPENING_BYTES)
        book = archive.open("xl/workbook.xml").read(_OPENING_BYTES)
        return re.findall(rb'<sheet [^>]*?name="([^"]*)"', book)[:5] == _SHEETS_V1
    return False


def _is_report_v1(page: bytes) -> bool:
    data = re.search(rb'data-fingerprint="(\w+)">([^<]*)<', page)
    if not data or not hashlib.sha256(data[2]).hexdigest().encode().startswith(data[1]):
        return False
    return _frame(page.replace(data[0], b"", 1)) == _FRAME_V1


def _frame(page: bytes) -> str:
    return digest(re.sub(rb"(<title>|<span>xcoref</span><b>)[^<]*", rb"\1", page, count=2))


def _mentions_v1(result: Result) -> bytes:
    articles = {article.id: article for article in result.articles}
    placed = [(m, chain) for chain in result.chains for m in chain.mentions]
    rows: list[tuple[object, ...]] = []
    for m, c in sorted(placed, key=lambda pair: pair[0].id):
        a, (first, stop) = articles[m.doc], m.sentence_span
        place = m.id, m.doc, m.start, m.end, m.text, c.id, c.name, c.type.value, len(c.mentions)
        words = wording(m.text), m.head, "|".join(m.modifiers), m.kind, m.pronoun, float(m.confidence)
        rows.append((*place, a.outlet, a.group, a.date, *words, c.corrected, a.text[first:stop], first))
    return csv_bytes([_COLUMNS_V1.split(), *rows])
