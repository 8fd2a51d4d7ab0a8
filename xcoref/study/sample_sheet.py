"""The checking sheet: a sample as rows, and the filled rows read back.

A row's key holds how it was drawn, so a sheet needs no result to be scored and may be sorted freely. The
key is scrambled, since whoever fills the sheet in must not see what xcoref answered. It is no secret.
"""

from __future__ import annotations

import hashlib
import os
import re
import struct
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from xcoref.core.errors import InputError
from xcoref.core.records.result import Result
from xcoref.core.records.wording import plural
from xcoref.study.sample import POOLS, Sample, rank_of

FORMAT_VERSION = 2
COLUMNS = ("row", "concept", "mention", "context", "answer", "note", "story", "doc", "start", "key")
MOST_BYTES = 50_000_000
# What to write under "answer".
CHOICES = POOLS | {"concept": ("yes", "no")}
QUESTIONS = {
    "concept": "yes where the words in [[brackets]] name the concept, and no elsewhere",
    "tone": "blame or praise where the words in [[brackets]] themselves take a side, and neither elsewhere",
    "portrayal": "negative, neutral or positive, as the sentence treats the one in [[brackets]]",
}
_SHORT = {
    "concept": {**dict.fromkeys(("y", "1", "true"), "yes"), **dict.fromkeys(("n", "0", "false"), "no")},
    "tone": {"b": "blame", "p": "praise", **dict.fromkeys(("n", "none", "neutral"), "neither")},
    "portrayal": {"neg": "negative", "-1": "negative", "neu": "neutral", "0": "neutral"}
    | {"pos": "positive", "1": "positive", "+1": "positive"},
}
# A key holds its row's pool and whether it is listed, the seed, the pools' sizes and the rows drawn from
# each. Version 2 adds the field, the voice and the number of listed mentions.
_LAYOUTS = {"1": struct.Struct(">B?I3I3H"), "2": struct.Struct(">B?I3I3HBBI")}
_FIELDS, _VOICES = ("concept", "tone", "portrayal"), ("both", "own", "quoted")
_KEY = re.compile(r"k(\d+)-([0-9a-f]+)")
_NONCE, _CHECK = 6, 2  # bytes


class Design(NamedTuple):
    seed: int
    sizes: tuple[int, ...]  # of the pools
    drawn: tuple[int, ...]
    field: str = "concept"
    voice: str | None = None  # this and the next are unknown in version 1
    listed: int | None = None


class Row(NamedTuple):
    pool: int
    listed: bool
    number: str
    mention: str


class Answers(NamedTuple):
    """What one person said of each row, by its key. A row without an answer is absent."""

    coder: str
    concept: str
    design: Design
    rows: dict[str, Row]
    said: dict[str, str]


def sheet_rows(sample: Sample) -> Iterator[Sequence[Any]]:
    """A sheet of tone or portrayal names the answers that it takes in their heading."""
    drawn = Counter(item.pool for item in sample.items)
    design = sample.seed, *sample.sizes, drawn[0], drawn[1], drawn[2]
    kind = _FIELDS.index(sample.field), _VOICES.index(sample.voice), sample.listed
    heading = "answer" if sample.field == "concept" else f"answer ({'/'.join(CHOICES[sample.field])})"
    yield [heading if column == "answer" else column for column in COLUMNS]
    for n, item in enumerate(sample.items, 1):
        nonce = item.rank[-_NONCE:]
        facts = _LAYOUTS[str(FORMAT_VERSION)].pack(item.pool, item.listed, *design, *kind)
        key = f"k{FORMAT_VERSION}-{(nonce + _masked(nonce, facts) + _check(nonce + facts)).hex()}"
        yield n, sample.concept, item.text, item.context, "", "", item.story, item.doc, item.start, key


def rows_in(answers: Answers, story: Result) -> int:
    """How many of a sheet's rows are mentions of a story."""
    nonces = {key.partition("-")[2][: 2 * _NONCE] for key in answers.rows}
    return sum(rank_of(answers.design.seed, story, m)[-_NONCE:].hex() in nonces for m in story.mentions)


def _masked(nonce: bytes, data: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(data, hashlib.shake_128(nonce).digest(len(data)), strict=True))


def _check(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:_CHECK]


def _opened(key: str, line: int) -> tuple[int, bool, Design]:
    match = _KEY.fullmatch(key)
    if match and match[1] not in _LAYOUTS:
        raise InputError(f"is a sheet of format {match[1]}, which this xcoref cannot read; upgrade xcoref")
    if match and len(match[2]) == 2 * (_NONCE + _LAYOUTS[match[1]].size + _CHECK):
        data = bytes.fromhex(match[2])
        nonce, facts = data[:_NONCE], _masked(data[:_NONCE], data[_NONCE:-_CHECK])
        if _check(nonce + facts) == data[-_CHECK:]:
            pool, listed, seed, *rest = _LAYOUTS[match[1]].unpack(facts)
            design = Design(seed, tuple(rest[:3]), tuple(rest[3:6]))
            if rest[6:]:
                design = design._replace(field=_FIELDS[rest[6]], voice=_VOICES[rest[7]], listed=rest[8])
            return pool, listed, design
    raise InputError(f"the key in line {line} is missing or changed; copy it from a fresh sheet")


def read_sheets(paths: Sequence[str]) -> list[Answers]:
    coders = [answers for path in paths for answers in read_sheet(path)]
    for a, b in combinations(paths, 2):
        if os.path.samefile(a, b):
            raise InputError(f"{b}: is given twice; agreement needs two people's sheets")
    return coders


def read_sheet(path: str | os.PathLike[str]) -> list[Answers]:
    """One set of answers for each filled column whose name begins with "answer"."""
    try:
        return _answers(os.fspath(path), *_table(Path(path)))
    except InputError as error:
        raise InputError(f"{os.fspath(path)}: {error}") from None


def _answers(name: str, header: Sequence[str], lines: Sequence[tuple[int, list[str]]]) -> list[Answers]:
    columns = [n for n, column in enumerate(header) if column.startswith("answer")]
    said: dict[int, dict[str, str]] = {n: {} for n in columns}
    rows: dict[str, Row] = {}
    designs, concept = set(), ""
    for line, cells in lines:
        named = {column: cell.strip() for column, cell in zip(header, cells, strict=False)}
        pool, listed, design = _opened(key := named.get("key", ""), line)
        if key in rows:
            raise InputError(f"line {line} repeats another; give each person a copy or a column of their own")
        designs.add(design)
        concept = concept or named.get("concept", "")
        rows[key] = Row(pool, listed, named.get("row") or str(line - 1), named.get("mention", ""))
        for n in columns:
            if (cell := "".join(cells[n : n + 1]).strip()) not in ("", "?"):
                said[n][key] = _answer(cell, design.field, line)
    filled = [n for n in columns if said[n]]
    if not filled:
        raise InputError("has no answers; write them in the column answer")
    if len(designs) > 1:
        raise InputError("holds rows of different samples; keep each sample in a file of its own")
    (design,) = designs
    if lost := sum(design.drawn) - len(rows):
        raise InputError(
            f"lacks {plural(lost, 'row')} of its sample; leave a row empty rather than delete it"
        )
    coders = {n: f"{name} ({header[n]})" if len(filled) > 1 else name for n in filled}
    return [Answers(coders[n], concept, design, rows, said[n]) for n in filled]


def _answer(cell: str, field: str, line: int) -> str:
    if (answer := _SHORT[field].get(cell.lower(), cell.lower())) not in CHOICES[field]:
        choices = " or ".join(CHOICES[field])
        raise InputError(f"line {line} has the answer {cell[:40]!r}; write {choices}, or ? if unsure")
    return answer


def _table(path: Path) -> tuple[list[str], Sequence[tuple[int, list[str]]]]:
    from xcoref.reading.decoding import decode, unix_lines
    from xcoref.reading.grids import csv_rows, find_header, xlsx_sheets
    from xcoref.reading.records import Unreadable
    from xcoref.study.codebook_files import small_file

    data = small_file(path, MOST_BYTES, "checking sheet")
    try:
        if data.startswith(b"PK\x03\x04"):
            sheets = [rows for _, rows in xlsx_sheets(data)]
        else:
            sheets = [csv_rows(unix_lines(decode(data)), _header_score)]
    except Unreadable as error:
        raise InputError(str(error)) from None
    for rows in sheets:
        if (at := find_header(rows, _header_score)) is not None:
            return [cell.strip().lower() for cell in rows[at][1]], rows[at + 1 :]
    raise InputError("is not a checking sheet, which has the columns answer and key; see xcoref sample")


def _header_score(cells: Sequence[str]) -> int:
    names = {cell.strip().lower() for cell in cells}
    return len(names & set(COLUMNS)) if "key" in names and any(n.startswith("answer") for n in names) else 0
