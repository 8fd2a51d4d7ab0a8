"""A codebook: the user's concepts, each with terms to include and to exclude."""

from __future__ import annotations

import csv
import io
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from xcoref.errors import InputError
from xcoref.records.wording import one_line, plural

COLUMNS = ("concept", "include", "exclude")
MOST_BYTES = 5_000_000
_LAYOUT = "give it the columns concept, include and exclude, with a vertical bar between terms"

Terms = str | Iterable[str]  # "migrant|refugee" or ["migrant", "refugee"]


@dataclass(frozen=True, init=False, repr=False)
class Codebook:
    """Concepts with their terms: ``Codebook({"Migrants": ["migrant", "refugee"]}, exclude={...})``.

    A term is a head word with any words that must come with it, in any inflection. An exclusion wins.
    """

    include: Mapping[str, tuple[str, ...]]
    exclude: Mapping[str, tuple[str, ...]]

    def __init__(self, include: Mapping[str, Terms], exclude: Mapping[str, Terms] | None = None) -> None:
        included, excluded = _by_concept(include), _by_concept(exclude or {})
        if not included:
            raise InputError("the codebook has no concept")
        for concept in (*included, *excluded):
            if not included.get(concept):
                raise InputError(f"the concept {concept!r} has no term to include")
        object.__setattr__(self, "include", included)
        object.__setattr__(self, "exclude", {concept: excluded.get(concept, ()) for concept in included})

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Codebook:
        """Read a CSV, TSV or XLSX table with the columns concept, include and exclude."""
        try:
            return _from_rows(_table(Path(path)))
        except InputError as error:
            raise InputError(f"{os.fspath(path)}: {error}") from None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a new CSV file that ``--codebook`` reads."""
        text = io.StringIO()
        rows = [[_guarded(cell) for cell in row.values()] for row in self.rows()]
        csv.writer(text).writerows([COLUMNS, *rows])
        if Path(path).suffix.lower() == ".xlsx":
            raise InputError(f"{os.fspath(path)}: a codebook is saved as CSV; end the name in .csv")
        try:
            with open(path, "xb") as file:
                file.write(text.getvalue().encode("utf-8-sig", "replace"))
        except FileExistsError:
            raise InputError(f"{os.fspath(path)}: exists already; remove it or choose another name") from None
        except OSError as error:
            raise InputError(f"{os.fspath(path)}: cannot write the codebook: {error.strerror}") from None

    def rows(self) -> list[dict[str, str]]:
        """The table, one row a concept."""
        return [
            {"concept": concept, "include": "|".join(terms), "exclude": "|".join(self.exclude[concept])}
            for concept, terms in self.include.items()
        ]

    def __repr__(self) -> str:
        terms = sum(map(len, self.include.values()))
        return f"<Codebook: {plural(len(self.include), 'concept')}, {plural(terms, 'term')}>"


def as_codebook(given: Any) -> Codebook:
    """A codebook from a path, a mapping of concepts to terms, a DataFrame or a list of rows."""
    if isinstance(given, Codebook):
        return given
    if isinstance(given, str | os.PathLike):
        return Codebook.read(given)
    if isinstance(given, Mapping):
        return Codebook(given)
    rows = given.fillna("").to_dict("records") if hasattr(given, "fillna") else given
    if not isinstance(rows, list | tuple) or not all(isinstance(row, Mapping) for row in rows):
        raise InputError(f"a codebook is a file, a Codebook or a table, not {type(given).__name__}")
    return _from_rows(list(enumerate(rows, 1)))


def _by_concept(given: Mapping[str, Terms]) -> dict[str, tuple[str, ...]]:
    if not isinstance(given, Mapping):
        raise InputError("a Codebook takes a mapping of concepts to terms; for a file, use Codebook.read")
    found: dict[str, tuple[str, ...]] = {}
    for concept, terms in given.items():
        if not isinstance(concept, str) or not concept.strip():
            raise InputError(f"a concept needs a name, not {concept!r}")
        cells = list(terms) if isinstance(terms, Iterable) and not isinstance(terms, str) else [terms]
        if not all(isinstance(cell, str) for cell in cells):
            raise InputError(f"the terms of {concept!r} must be text")
        split = (one_line(term) for cell in cells for line in cell.splitlines() for term in line.split("|"))
        name = one_line(concept)
        found[name] = tuple(dict.fromkeys([*found.get(name, ()), *filter(None, split)]))
        for term in found[name]:
            if not any(map(str.isalnum, term)):
                raise InputError(f"the term {term!r} of {concept!r} has no letter or digit")
    return found


def _from_rows(rows: Sequence[tuple[int, Mapping[str, Any]]]) -> Codebook:
    """Rows with one concept add up, whatever its case. A row without a concept continues the one above."""
    include: dict[str, list[str]] = {}
    exclude: dict[str, list[str]] = {}
    spelt: dict[str, str] = {}
    concept = ""
    for number, row in rows:
        name, included, excluded = (_unguarded(str(row.get(column) or "").strip()) for column in COLUMNS)
        if not (name or included or excluded):
            continue
        if not (concept := spelt.setdefault(one_line(name).casefold(), name) or concept):
            raise InputError(f"row {number} has terms but no concept")
        include.setdefault(concept, []).append(included)
        exclude.setdefault(concept, []).append(excluded)
    return Codebook(include, exclude)


def _table(path: Path) -> list[tuple[int, Mapping[str, Any]]]:
    from xcoref.reading.decoding import decode, unix_lines
    from xcoref.reading.grids import csv_rows, find_header, xlsx_sheets
    from xcoref.reading.records import Unreadable

    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise InputError(f"is over {MOST_BYTES // 10**6} MB, too large for a codebook")
        if data.startswith(b"PK\x03\x04"):
            sheets = [rows for _, rows in xlsx_sheets(data)]
        else:
            sheets = [csv_rows(unix_lines(decode(data)), _header_score)]
    except OSError as error:
        raise InputError(f"cannot read the codebook: {error.strerror}") from None
    except Unreadable as error:
        raise InputError(str(error)) from None
    for rows in sheets:
        if (at := find_header(rows, _header_score)) is not None:
            header = [cell.strip().lower() for cell in rows[at][1]]
            for column in COLUMNS:
                if header.count(column) > 1:
                    raise InputError(f"has two columns named {column}; keep one")
            for column in header:
                misspelt = column.startswith("exclu") or get_close_matches(column, ["exclude"], cutoff=0.8)
                if misspelt and column != "exclude":
                    raise InputError(f"has a column {column!r}, which would be ignored; name it exclude")
            for number, cells in rows[at + 1 :]:
                if any(map(str.strip, cells[len(header) :])):
                    raise InputError(f"row {number} has more cells than the header; put | between terms")
            return [(number, dict(zip(header, cells, strict=False))) for number, cells in rows[at + 1 :]]
    raise InputError(f"is not a codebook; {_LAYOUT}")


def _header_score(cells: Sequence[str]) -> int:
    names = {cell.strip().lower() for cell in cells}
    return len(names & set(COLUMNS)) if names >= {"concept", "include"} else 0


def _guarded(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    return "'" + cell if cell.lstrip("'").startswith(tuple("=+-@")) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _guarded(cell) != cell else cell
