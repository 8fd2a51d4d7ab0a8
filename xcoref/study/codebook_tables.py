"""Codebooks as tables: a row for each concept or each term, or a column for each concept."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import zip_longest
from typing import Any, Literal

from xcoref.core.errors import InputError
from xcoref.core.records.wording import one_line, plural, shorten
from xcoref.text.analysis.words import word_set

Row = tuple[int, list[str]]  # the number that a spreadsheet shows, and the cells
Role = Literal["concept", "include", "exclude", ""]

LAYOUT = "give it the columns concept, include and exclude, with a vertical bar between terms"
_HEADER_ROWS = 50
_LONGEST_TERM = 10  # words; a longer cell without a separator is a sentence
# What a heading may call a concept, the likeliest first.
_CONCEPT = ("concept", "category", "code", "theme", "topic", "frame", "class", "group", "label", "name")
# The words of a heading for terms. With any other, such as "Illegal entry", it may be a concept's name.
_TERMS = word_set(
    """term word keyword wording synonym phrase pattern variant token query queries alias aliases entry
    entries lemma dicterm searchterm stopword include included inclusion"""
)
_NEGATIVE = word_set(
    "exclude excluded exclusion excl except exception not don without omit ignore stopword stop"
)
_FILLING = word_set(
    "to be of the and or do t search key list more other further extra additional main seed dic"
)
_ABOUT = word_set("criteria criterion rule note comment example definition description reason count why")
_TICKS = {"x", "1", "y", "yes", "true", "✓"}
_BLANKS = {"", "0", "n", "no", "false"}


@dataclass
class Entries:
    """What a file says, cell by cell, and remarks on whatever in it was not read as a concept or a term."""

    include: dict[str, list[str]] = field(default_factory=dict)
    exclude: dict[str, list[str]] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    _spelt: dict[str, str] = field(default_factory=dict)

    def add(self, concept: str, cell: str = "", role: str = "include") -> None:
        """Entries with one concept add up, whatever its case."""
        concept = self._spelt.setdefault(concept_key(concept), one_line(concept))
        self.include.setdefault(concept, [])
        (self.exclude if role == "exclude" else self.include).setdefault(concept, []).append(cell)

    def skip(self, what: str, texts: Iterable[str]) -> None:
        if texts := list(texts):
            more = f" and {len(texts) - 1:,} more" if len(texts) > 1 else ""
            self.unread.append(f"not read, {what}: {shorten(texts[0], 60)!r}{more}")


def concept_key(concept: str) -> str:
    """What two spellings of one concept's name share."""
    return one_line(unicodedata.normalize("NFKC", concept)).casefold().removesuffix(".")


def role_of(heading: str) -> Role:
    """What a column holds, by its heading: "Terms to exclude", "include 2", "Category"."""
    found = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:100]).lower())
    words = set(map(_heading_word, found))
    known = words <= _TERMS | _NEGATIVE | _FILLING or not words.isdisjoint(("include", "exclude"))
    if known and words.isdisjoint(_ABOUT) and words & (_TERMS | _NEGATIVE):
        return "exclude" if words & _NEGATIVE else "include"
    return "concept" if _rank(heading) < len(_CONCEPT) else ""


def _heading_word(word: str) -> str:
    """The word in the singular, or the one that it misspells: "Exlude"."""
    if word in _TERMS or word in _NEGATIVE:
        return word
    return next(iter(get_close_matches(word, ["include", "exclude"], 1, 0.8)), word.removesuffix("s"))


def _rank(heading: str) -> int:
    name = re.sub(r"[\W_]+", " ", heading.lower()).strip().removesuffix(" name")
    forms = (name, name.removesuffix("s"), name.replace("ies", "y"))
    return next((n for n, known in enumerate(_CONCEPT) if known in forms), len(_CONCEPT))


def header_score(cells: Sequence[str]) -> int:
    """2 for headings of both concepts and terms, 3 for our own, and 1 for terms alone."""
    if {"concept", "include"} <= {cell.strip().lower() for cell in cells}:
        return 3
    roles = {role_of(cell) for cell in cells if len(cell) < 60 and not re.search("[,;|\t]", cell)}
    return 2 if "concept" in roles and roles & {"include", "exclude"} else int("include" in roles)


def read_records(records: Sequence[Mapping[Any, Any]]) -> Entries:
    """The rows of a DataFrame, or of a result's settings."""
    header = list(dict.fromkeys(key for record in records for key in record))
    rows = [(n, [_cell(record.get(key)) for key in header]) for n, record in enumerate(records, 1)]
    return read_sheets([("", [(0, list(map(str, header))), *rows])]) if records else Entries()


def _cell(value: Any) -> str:
    return "|".join(map(str, value)) if isinstance(value, list | tuple | set) else str(value or "")


def read_sheets(sheets: Sequence[tuple[str, Sequence[Row]]]) -> Entries:
    """All sheets add up. One with terms but no concepts gives its name to their concept."""
    entries = Entries()
    sheets = [(name, _cleaned(rows)) for name, rows in sheets if rows]
    headers = [_header(rows) for _, rows in sheets]
    for (name, rows), at in zip(sheets, headers, strict=True):
        where = f" of the sheet {name!r}" if len(sheets) > 1 else ""
        if at is not None:
            entries.skip(f"above the header{where}", _filled(rows[:at]))
            _Table(entries, name, where, rows[at][1], rows[at + 1 :]).read()
        elif where and (any(at is not None for at in headers) or _is_prose(rows)):
            entries.skip(f"the sheet {name!r}, which has no header", _filled(rows))
        elif where and all(len(_filled([row])) == 1 for row in rows):
            for cell in _filled(rows):
                entries.add(name, cell)
        else:
            _read_without_header(entries, rows, where)
    if not sheets:
        raise InputError(f"is not a codebook; {LAYOUT}")
    return entries


def _cleaned(rows: Sequence[Row]) -> list[Row]:
    return [(number, [_unguarded(cell.strip()) for cell in cells]) for number, cells in rows]


def _filled(rows: Iterable[Row]) -> list[str]:
    return [cell for _, cells in rows for cell in cells if cell]


def _header(rows: Sequence[Row]) -> int | None:
    scores = [header_score(cells) for _, cells in rows[:_HEADER_ROWS]]
    # Further down, "word" or "phrase" is likelier a term than a heading.
    return scores.index(max(scores)) if max(scores) > 1 else 0 if scores[0] else None


def _is_prose(rows: Sequence[Row]) -> bool:
    parts = (part for cell in _filled(rows) for part in re.split(r"[|;\n]| OR ", cell))
    return any(
        len(part.split()) > _LONGEST_TERM and part.count(",") < 3 or ". " in part[20:] for part in parts
    )


class _Table:
    """Rows under a header."""

    def __init__(
        self, entries: Entries, name: str, where: str, header: list[str], rows: Sequence[Row]
    ) -> None:
        self.entries, self.name, self.where, self.header = entries, name, where, header
        self.rows = [(number, cells) for number, cells in rows if cells != header]  # as in two joined files
        self.columns = [list(c) for c in zip_longest(header, *(row[1] for row in self.rows), fillvalue="")]

    def read(self) -> None:
        roles = self._roles()
        kinds = [n for n, column in enumerate(self.columns) if roles[n] != "concept" and _is_kind(column)]
        ticked = [n for n, column in enumerate(self.columns) if not roles[n] and _is_ticks(column)]
        ticked = [] if "concept" in roles else ticked
        unread = [n for n, role in enumerate(roles) if not role and n not in (*kinds, *ticked)]
        if "concept" not in roles and not ticked and (not self.name or unread and not self.where):
            raise InputError(
                f"has no column of concepts among {', '.join(filter(None, self.header))}; {LAYOUT}"
            )
        for n in unread:
            heading, *cells = self.columns[n]
            what = f"the column {heading!r}" if heading else f"column {n + 1}, which has no heading"
            self.entries.skip(what + self.where, filter(None, cells))
        of_terms = [n for n, role in enumerate(roles) if role in ("include", "exclude") and n not in kinds]
        concept = "" if "concept" in roles else self.name
        for at, (number, _) in enumerate(self.rows, 1):
            cells = [column[at] for column in self.columns]
            # A row without a concept continues the one above.
            concept = cells[roles.index("concept")] or concept if "concept" in roles else concept
            concepts = [self.header[n] for n in ticked if cells[n].lower() in _TICKS] if ticked else [concept]
            negated = role_of(self.name) == "exclude" or any(self._negates(n, cells[n]) for n in kinds)
            terms = [(cells[n], roles[n]) for n in of_terms if cells[n]]
            if terms and not ticked and not concept:
                raise InputError(f"row {number}{self.where} has terms but no concept")
            if terms and not concepts:
                self.entries.skip(f"row {number}{self.where}, which ticks no concept", [terms[0][0]])
            for one in filter(None, concepts):
                for cell, role in terms or [("", "include")]:
                    self.entries.add(one, cell, "exclude" if negated else role)

    def _roles(self) -> list[Role]:
        """A column without a heading continues a column of terms to include."""
        roles: list[Role] = []
        best = min((h for h in self.header if role_of(h) == "concept"), key=_rank, default=None)
        if best and [h.lower() for h in self.header].count(best.lower()) > 1:
            raise InputError(f"has two columns named {best}; keep one")
        for n, (heading, *_) in enumerate(self.columns):
            role = role_of(heading) if role_of(heading) != "concept" or heading == best else ""
            unnamed = not heading or heading.startswith("Unnamed: ")  # as pandas calls such a column
            roles.append("include" if unnamed and roles[-1:] == ["include"] else role)
            if n >= len(self.header) and not roles[-1]:
                for number, cells in self.rows:
                    if any(cells[n:]):
                        raise InputError(f"row {number} has more cells than the header; put | between terms")
        return roles

    def _negates(self, column: int, cell: str) -> bool:
        if role := role_of(self.columns[column][0]):
            return (cell.lower() in _TICKS) == (role == "exclude")
        return role_of(cell) == "exclude"


def _is_ticks(column: Sequence[str]) -> bool:
    return bool(column[0]) and {cell.lower() for cell in column[1:]} <= _TICKS | _BLANKS


def _is_kind(column: Sequence[str]) -> bool:
    """Whether a column says of each row's term whether to include or to exclude it."""
    values = {cell.lower() for cell in column[1:]} - {""}
    if role_of(column[0]):
        return role_of(column[0]) == "exclude" and bool(values) and _is_ticks(column)
    return bool(values) and values <= {"include", "exclude", "included", "excluded", "inclusion", "exclusion"}


def _read_without_header(entries: Entries, rows: Sequence[Row], where: str) -> None:
    """The concepts stand in the first row. If only the first column has capitals, they stand there."""
    at = next((n for n, row in enumerate(rows) if len(_filled([row])) > 1), 0)
    title, rows = rows[:at], rows[at:]
    lines = [cells for _, cells in rows]
    columns = [list(column) for column in zip_longest(*lines, fillvalue="") if any(column)]
    if _is_prose(rows) or not columns:
        raise InputError(f"is not a codebook; {LAYOUT}")
    if any(role_of(cell) == "concept" for cell in lines[0][:1]) and len(columns) > 1:
        raise InputError(f"has no column of terms among {', '.join(filter(None, lines[0]))}; {LAYOUT}")
    first_row = [column[0] for column in columns]
    across = any(re.search(r"[|*]", cell) or cell[:1].islower() for cell in first_row[1:])
    across = across and all(cell[:1].isupper() for cell in columns[0])
    repeats = any(len(set(filled)) * 1.5 <= len(filled) for c in columns if (filled := list(filter(None, c))))
    if not across and (repeats or len(lines) < 2 or _is_lopsided(first_row)):
        raise InputError(f"has no header, so its concepts cannot be told from its terms; {LAYOUT}")
    entries.skip(f"above the table{where}", _filled(title))
    concept = ""
    for heading, *cells in zip(*columns, strict=True) if across else columns:
        # "Migrants exclude" holds the exclusions of "Migrants", and "exclude" those of the column before.
        owner = max((c for c in entries.include if c in heading), key=len, default="")
        role = "exclude" if role_of(heading.replace(owner, "")) == "exclude" else "include"
        concept = owner or concept if role == "exclude" or not heading else heading
        if not concept:
            raise InputError(f"the column {heading or 1!r}{where} has terms but no concept")
        entries.add(concept, "\n".join(cells), role)
    names = shorten(", ".join(first_row if not across else columns[0]), 60)
    layout = f"a {'row' if across else 'column'} for each of {plural(len(entries.include), 'concept')}"
    entries.unread.append(f"the table{where} has no usual header, and was read as {layout}: {names}")


def _is_lopsided(headings: Sequence[str]) -> bool:
    """Whether a first row looks like a term beside its concept: "migrant*", "Migrants"."""
    return any(re.search(r"[|*]", h) for h in headings) or (
        len(headings) == 2 and headings[0].islower() and headings[1][:1].isupper()
    )


def guarded(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    return "'" + cell if cell.lstrip("'").startswith(tuple("=+-@")) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and guarded(cell) != cell else cell
