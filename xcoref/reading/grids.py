"""CSV, TSV and XLSX files as rows of cells, however they were saved."""

from __future__ import annotations

import csv
import io
import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from xcoref.reading import limits
from xcoref.reading.archives import open_zip, unpacked_size
from xcoref.reading.decoding import unix_lines
from xcoref.reading.fields import as_text
from xcoref.reading.records import Unreadable

Row = tuple[int, list[str]]  # the number that a spreadsheet shows, and the cells
HeaderScore = Callable[[Sequence[str]], int]  # how much a row looks like the header; 0 for not at all

_SEPARATORS = ",;\t|"
_HEADER_ROWS = 50
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)


def csv_rows(text: str, score: HeaderScore) -> list[Row]:
    """The non-empty rows, split at the separator under which a header shows best."""
    # The module's default limit is shorter than a long article. No setting exists for one reader alone.
    csv.field_size_limit(max(csv.field_size_limit(), limits.COLLECTION_BYTES))
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], "\n" + text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda separator: _fit(text[: limits.MB], separator, score))
    rows: list[Row] = []
    try:
        rows.extend(_split(text, separator, strict=True))
    except csv.Error:
        if separator == "\t":  # most writers of TSV quote nothing, so a quotation mark is text
            return list(_split(text, separator, quoted=False))
        number = rows[-1][0] + 1 if rows else 1
        raise Unreadable(
            f"has a stray or unclosed quotation mark in row {number}, so its rows cannot be told apart; "
            "close it, write quotation marks inside a cell twice, or export the table again"
        ) from None
    return rows


def xlsx_sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    """The name and non-empty rows of each visible sheet. A formula gives the value that Excel stored."""
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    archive = open_zip(data, "XLSX")
    limits.check_size(unpacked_size(archive), limits.UNPACKED_BYTES, "unpacks to")
    sheets = []
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are of no concern here
            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                if sheet.sheet_state != "visible":
                    continue
                sheet.reset_dimensions()  # some writers state a wrong size
                rows = [
                    (n, [unix_lines(unescape(as_text(value))) for value in values])
                    for n, values in enumerate(sheet.iter_rows(values_only=True), 1)
                    if any(value is not None for value in values)
                ]
                rows = [row for row in rows if any(map(str.strip, row[1]))]
                # In its streaming mode openpyxl does not tell of merged cells.
                _fill_merged(rows, _MERGED.findall(archive.read(sheet._worksheet_path)))
                sheets.append((sheet.title, rows))
    except Exception as error:  # openpyxl passes on whatever its XML and zip libraries raise
        cause = str(error).partition("\n")[0]
        raise Unreadable(f"is a damaged XLSX file ({cause}); open it in Excel and save it again") from None
    return sheets


def _fill_merged(rows: list[Row], ranges: list[tuple[bytes, bytes, bytes]]) -> None:
    """A cell that is merged down several rows belongs to each of them."""
    from openpyxl.utils import column_index_from_string

    numbers = [number for number, _ in rows]
    for letters, top, bottom in ranges:
        column, at = column_index_from_string(letters.decode()) - 1, bisect_left(numbers, int(top))
        if numbers[at : at + 1] == [int(top)] and column < len(rows[at][1]):
            for _, cells in rows[at + 1 : bisect_right(numbers, int(bottom))]:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = rows[at][1][column]


def find_header(rows: Sequence[Row], score: HeaderScore) -> int | None:
    """The position of the header, which titles and export details may precede."""
    scores = [score(cells) for _, cells in rows[:_HEADER_ROWS]]
    return scores.index(max(scores)) if any(scores) else None


def _split(text: str, separator: str, strict: bool = False, quoted: bool = True) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    return ((n, cells) for n, cells in enumerate(reader, 1) if any(map(str.strip, cells)))


def _fit(text: str, separator: str, score: HeaderScore) -> tuple[int, bool, float]:
    rows = list(islice(_split(text, separator), _HEADER_ROWS))
    if not rows:
        return 0, False, 0.0
    at = find_header(rows, score) or 0
    header = rows[at][1]
    even = sum(len(cells) == len(header) for _, cells in rows[at:]) / len(rows[at:])
    return score(header), len(header) > 1, even
