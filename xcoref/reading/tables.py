"""Tables with an article in each row: CSV, TSV, XLSX and data frames."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from xcoref.reading import fields
from xcoref.reading.grids import HeaderScore, Row, csv_rows, find_header, xlsx_sheets
from xcoref.reading.markup import without_markup
from xcoref.reading.records import URLS_ONLY, Draft, NotArticles, Options, Unreadable
from xcoref.text.parsing.passages import unescaped

# trafilatura writes these columns with no header.
_TRAFILATURA = ["url", "", "", "hostname", "title", "", "date", "text", "", "", ""]
_PRINTED = ("title", "lead", "text")
_EXCEL_CELL = 32_767
_LONGEST_NAME = 80
_QUOTE = "put texts with separators or line breaks in quotes"
_CUT = "may be cut short by a line break"


def read_csv(text: str, options: Options) -> list[Draft]:
    if not text.strip():
        return [Draft()]
    first = text.lstrip().partition("\n")[0].split("\t")
    if len(first) == len(_TRAFILATURA) and (fields.is_url(first[0]) or first[0] == "null"):
        rows = csv_rows(text, lambda cells: len(cells) == len(_TRAFILATURA))
        return _drafts(_TRAFILATURA, rows, options)
    return _read_rows(csv_rows(text, partial(header_score, options=options)), options)


def read_xlsx(data: bytes, options: Options) -> list[Draft]:
    """Every sheet that holds articles. Sheets of notes are passed over."""
    sheets, drafts, errors = xlsx_sheets(data), [], []
    for name, rows in sheets:
        try:
            found = _read_rows(rows, options, padded=True)
        except Unreadable as error:
            errors.append((name, error))
            continue
        for draft in found:
            draft.place = f"sheet {name!r}, {draft.place}" if len(sheets) > 1 else draft.place
        drafts += found
    failed = [(name, error) for name, error in errors if not isinstance(error, NotArticles)]
    if not drafts:
        raise (failed or errors)[0][1] if errors else Unreadable("has no visible sheet")
    return drafts + [Draft(place=f"sheet {name!r}").mark("failed", str(error)) for name, error in failed]


def read_frame(frame: Any, options: Options) -> list[Draft]:
    values = ([fields.as_text(value) for value in row] for row in frame.itertuples(index=False, name=None))
    return read_columns([str(name) for name in frame.columns], values, options)


def read_columns(header: list[str], values: Iterable[list[str]], options: Options) -> list[Draft]:
    """A table whose header is known."""
    if fields.are_mentions(header):
        raise NotArticles("holds mentions, not articles")
    rows = list(enumerate(values, 1))
    if not fields.candidates(header, "text", options.columns):
        raise _no_text([(0, header), *rows], options)
    return _drafts(header, rows, options)


def header_score(cells: Sequence[str], options: Options) -> int:
    """How many fields a row names. A header names the text."""
    named = _fields_named(cells, options.columns)
    return len(named) if "text" in named else 0


def _fields_named(cells: Sequence[str], columns: Mapping[str, str]) -> list[str]:
    names = [cell for cell in cells if len(cell) <= _LONGEST_NAME]
    return [field for field in fields.NAMES if fields.candidates(names, field, columns)]


def _read_rows(rows: list[Row], options: Options, padded: bool = False) -> list[Draft]:
    at = _header_row(rows, partial(header_score, options=options))
    # A title such as "Article", or a cell that says "text", is no header if a wider row names more.
    score = 0 if at is None else header_score(rows[at][1], options)
    if at is None or not score or any(_named(c) > max(score, _named(rows[at][1])) for _, c in rows[: at + 3]):
        raise _no_text(rows, options)
    # Joined files repeat the header, perhaps in another order. The best one need not be the first.
    starts = [i for i, (_, cells) in enumerate(rows) if i == at or _is_header(cells, rows[at][1], options)]
    tables = [rows[i:j] for i, j in pairwise([*starts, len(rows)])]
    tables = [table for table in tables if len(table) > 1] or tables[:1]
    return [draft for table in tables for draft in _read_table(table, options, padded)]


def _header_row(rows: Sequence[Row], score: HeaderScore) -> int | None:
    """One cell such as "article" does not make a header of a row that has a row as full above it."""
    at = find_header(rows, score)
    if at and score(rows[at][1]) == 1:
        filled = [sum(map(bool, cells)) for _, cells in rows[: at + 1]]
        return next(i for i, n in enumerate(filled) if i == at or n >= max(filled[at], 3))
    return at


def _is_header(cells: list[str], known: list[str], options: Options) -> bool:
    if any(len(cell) > _LONGEST_NAME for cell in cells):
        return cells == known
    named = header_score(cells, options)
    return cells == known or (named >= 2 and 2 * named > sum(map(bool, cells)))


def _read_table(rows: list[Row], options: Options, padded: bool) -> list[Draft]:
    header, body = rows[0][1], rows[1:]
    if fields.are_mentions(header):
        raise NotArticles("holds mentions, not articles")
    if padded:
        width = max(len(cells) for _, cells in rows)
        header = header + [""] * (width - len(header))
        body = [(n, cells + [""] * (width - len(cells))) for n, cells in body]
    elif body and all(len(cells) == len(header) + 1 and cells[0].isdigit() for _, cells in body):
        header = ["", *header]  # R's write.table gives its row numbers no header
    return _drafts(header, body, options)


def _named(cells: Sequence[str]) -> int:
    return len(_fields_named(cells, {}))


def _drafts(header: Sequence[str], rows: Sequence[Row], options: Options) -> list[Draft]:
    if not rows:
        raise Unreadable("has a header, but no rows")
    found = {field: fields.candidates(header, field, options.columns) for field in fields.NAMES}
    for field, name in options.columns.items():
        if not found[field]:
            raise Unreadable(
                f"has no column {name!r} for --{field}-column; its columns are {fields.listed(header)}"
            )
    # "Article" may hold a number beside "Content": of the columns named like a text, take the fullest.
    sizes = {i: sum(map(len, _column(rows, i))) for i in found["text"]}
    full = [i for i, size in sizes.items() if 2 * size >= max(sizes.values())]
    text = max(full, key=lambda i: (not fields.is_tokenised(" ".join(_column(rows[:20], i))), sizes[i]))
    cells = [cell for cell in _column(rows, text) if cell.strip()]
    if all(map(fields.is_url, cells)) and _has_page_urls(rows):
        raise Unreadable(URLS_ONLY)
    if "text" not in options.columns and not any(" " in cell.strip() for cell in cells):
        if _prose_column(header, rows):
            raise _no_text([(0, list(header)), *rows], options)
        if cells and fields.plain_name(header[text]) in ("article", "story"):
            raise NotArticles(f"holds no articles: its column {header[text]!r} has only names or numbers")
    others = [i for i in range(len(header)) if i not in full]
    found["text"] = [text]
    if options.on_table:
        options.on_table(header, {field: header[places[0]] for field, places in found.items() if places})
    drafts = [_draft(number, row, found, header, others) for number, row in rows]
    _mark_broken_rows(drafts, [cells for _, cells in rows], text, len(header))
    return drafts


def _mark_broken_rows(drafts: list[Draft], rows: list[list[str]], text: int, width: int) -> None:
    """A line break outside quotes leaves a row that stops at its text, then rows that start in mid-text."""
    some_full, start = any(len(cells) >= width for cells in rows), None
    for draft, cells in zip(drafts, rows, strict=True):
        shifted = len(cells) <= text or len(cells[0].split()) > len(cells[text].split())
        if start and len(cells) < width and shifted:
            draft.text, draft.id, draft.outlet, draft.date, draft.notes = "", "", "", "", []
            draft.mark("failed", f"does not fit the header, and seems to continue {start.place}; {_QUOTE}")
            if not any(_CUT in note for note in start.notes):
                start.notes.append(f"{_CUT} before {draft.place}; {_QUOTE}")
            continue
        start = draft if len(cells) > text and (len(cells) < width or text == width - 1) else None
        if some_full and text == 0 and len(cells) == 1 < width:
            draft.notes.append(f"has 1 cell against {width} and {_CUT}; {_QUOTE}")


def _draft(
    number: int, cells: list[str], found: dict[str, list[int]], header: Sequence[str], others: list[int]
) -> Draft:
    place, text, width = f"row {number}", found["text"][0], len(header)
    if text >= len(cells) or any(map(str.strip, cells[width:])):
        reason = f"does not fit the header: {len(cells)} cells against {width}"
        return Draft(place=place).mark("failed", f"{reason}; {_QUOTE}")
    values = [fields.as_text(cell) for cell in cells] + [""] * (width - len(cells))
    used = {field: i for field, positions in found.items() for i in reversed(positions) if values[i]}
    values[text] = without_markup(values[text])
    draft = fields.to_draft(
        {field: unescaped(values[i]) if field in _PRINTED else values[i] for field, i in used.items()}
    )
    fields.add_extras(draft, ((header[i], values[i]) for i in others if i not in used.values()))
    draft.place = place
    if len(cells[text]) == _EXCEL_CELL:
        draft.notes.append(
            f"fills an Excel cell to its limit of {_EXCEL_CELL:,} characters: it may be cut off"
        )
    return draft


def _column(rows: Sequence[Row], i: int) -> list[str]:
    return [fields.as_text(cells[i]) for _, cells in rows if i < len(cells)]


def _has_page_urls(rows: Sequence[Row]) -> bool:
    return any(fields.is_page_url(cell) for _, cells in rows[:100] for cell in cells)


def _prose_column(header: Sequence[str], rows: Sequence[Row]) -> str | None:
    """The name of the column with the most prose, summaries aside."""
    sizes = [
        (sum(len(cell) for cell in _column(rows, i) if fields.is_prose(cell)), name)
        for i, name in enumerate(header)
        if fields.plain_name(name) not in (*fields.NAMES["lead"], "abstract", "summary", "snippet")
    ]
    return max(sizes)[1] if any(size for size, _ in sizes) else None


def _no_text(rows: Sequence[Row], options: Options) -> Unreadable:
    """Why a table without a text column cannot be read, and whether articles are lost by that."""
    if not rows:
        return NotArticles("is an empty table")
    at = _header_row(rows, _named) or 0
    header, body = rows[at][1], rows[at + 1 :]
    if options.on_table:
        options.on_table(header, {})
    if any(map(fields.is_prose, header)):
        return Unreadable("has no header row; add one that names the columns, such as title, outlet and text")
    wanted = f"column {options.columns['text']!r}" if "text" in options.columns else "column of article text"
    cause = f"has no {wanted}; its columns are {fields.listed(header)}"
    if (name := _prose_column(header, body)) is not None:
        return Unreadable(
            f"{cause}. If {name.strip()!r} holds the articles, pass --text-column {name.strip()!r}"
        )
    if {"file", "filename", "doc"} & set(map(fields.plain_name, header)):
        return NotArticles(
            "lists files, not articles; to take outlets and groups from it, pass it as --outlets"
        )
    if _has_page_urls(rows):
        return Unreadable(URLS_ONLY)
    kind = Unreadable if {"text", "title"} & {*_fields_named(header, {})} else NotArticles
    return kind(f"{cause}. Name the right one with --text-column")
