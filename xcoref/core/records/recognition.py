"""Knows xcoref's own files, so that they are never read as articles and no others are replaced.

A folder's manifest lists them. Release 1.0.0 wrote none, and a copied folder often lacks its hidden files,
so they are also known by their content.
"""

from __future__ import annotations

import codecs
import re
import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import PurePath, PurePosixPath
from typing import BinaryIO

from xcoref.core.records.manifest import MANIFEST, parse_manifest

Opener = Callable[[PurePath], BinaryIO]  # raises OSError

RECEIPT_V1 = ".finished"

_RESULT = re.compile(rb'\s*\{\s*"format_version": ?\d+,\s*"topic":')
# How each kind of file begins. A spreadsheet may have changed a table's separator.
_OPENINGS = re.compile(
    rb"(?:topic[,;\t])?mention[,;\t]doc[,;\t]start[,;\t]end[,;\t]text[,;\t]chain[,;\t]chain_name"
    rb"|chain[,;\t]chain_name[,;\t]chain_type[,;\t](?:wording[,;\t]pronoun|mentions[,;\t]pronouns)"
    rb"|referent[,;\t]referent_name[,;\t]chain[,;\t]chain_name[,;\t]chain_type[,;\t]mentions"
    rb"|concept[,;\t]label[,;\t][^\n]*share_low[,;\t]share_high[,;\t]concept_mentions"
    rb"|concept[,;\t][^\n]*(?:balance_high[,;\t]blame_labels|difference_high[,;\t]p[,;\t]distinctive)"
    rb"|speaker[,;\t][^\n]*share_high[,;\t]all_sentences"
    rb"|<\?xml.{0,900}?<dc:title>xcoref</dc:title>|\x89PNG.{0,100}?Software\x00xcoref"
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
_OPENING_BYTES, _CHART_BYTES = 16_384, 1_000_000
_SHEETS_V1 = [b"Wordings", b"Chains", b"Mentions", b"Articles", b"Inputs"]
_SUFFIX = re.compile(r"\.(json|csv|html|md|tex|png|svg|pdf|xlsx|qdpx|conllu?)")


def earlier_results(files: Mapping[str, Callable[[], BinaryIO]]) -> set[str]:
    """Of the paths in ``files``, each with a way to open it, those that xcoref wrote."""

    def opener(path: PurePath) -> BinaryIO:
        if str(path) not in files:
            raise FileNotFoundError(path)
        return files[str(path)]()

    ours: set[str] = set()
    for name in files:
        if (path := PurePosixPath(name)).name == MANIFEST:
            manifest = parse_manifest(_opening(path, opener, -1))
            ours.update(str(path.parent / x) for x in (*manifest.files, *manifest.pending, *manifest.kept))
        elif (_SUFFIX.fullmatch(path.suffix) or path.parent.name == "brat") and written_by_xcoref(
            path, opener
        ):
            ours.add(name)
    return ours & files.keys()


def written_by_xcoref(path: PurePath, opener: Opener = lambda path: open(path, "rb")) -> bool:  # noqa: SIM115
    """Whether xcoref wrote this file, by its content, even if it was edited afterwards.

    A table of ``doc`` and ``topic`` may be anybody's, so it counts only beside xcoref's index page. brat's
    files count only in a result's ``export`` folder.
    """
    opening = _opening(path, opener)
    if _RESULT.match(opening) or _OPENINGS.match(opening) or _SCORES.match(opening):
        return True
    if opening.startswith(b"\x89PNG") and b"Matplotlib" in opening[:200]:  # a plot, beside its tables
        tables = (path.with_suffix(suffix) for suffix in (".json", ".csv", ".md", ".tex"))
        return any(_SCORES.match(_opening(table, opener)) for table in tables)
    if path.name == "topics.csv":
        beside = path.with_name("index.html")
        return opening.lstrip(b'"').startswith(b"doc") and written_by_xcoref(beside, opener)
    if opening.startswith(b"%PDF"):
        return b"/Creator (xcoref)" in _opening(path, opener, _CHART_BYTES)
    if opening.startswith(b"PK"):
        return _is_our_archive(path, opener)
    exported = path.parts[-3:-1] == ("export", "brat")
    return exported and bool(_RESULT.match(_opening(path.parents[2] / "chains.json", opener)))


def _opening(path: PurePath, opener: Opener, size: int = _OPENING_BYTES) -> bytes:
    try:
        with opener(path) as stream:
            return stream.read(size).removeprefix(codecs.BOM_UTF8)
    except OSError:
        return b""


def _is_our_archive(path: PurePath, opener: Opener) -> bool:
    # A damaged archive fails in many ways, and is then not known as ours.
    with suppress(Exception), opener(path) as stream, zipfile.ZipFile(stream) as archive:
        if "project.qde" in archive.namelist():
            return b'origin="xcoref' in archive.open("project.qde").read(_OPENING_BYTES)
        book = archive.open("xl/workbook.xml").read(_OPENING_BYTES)
        if b">xcoref</dc:creator>" in archive.open("docProps/core.xml").read(_OPENING_BYTES):
            return b'name="Check"' not in book  # a checking sheet may hold answers
        return re.findall(rb'<sheet [^>]*?name="([^"]*)"', book)[:5] == _SHEETS_V1
    return False
