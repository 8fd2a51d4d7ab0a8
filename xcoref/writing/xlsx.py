"""Excel workbooks: of one table, or of every table of a story or a corpus."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from xcoref.core.errors import InputError
from xcoref.study.dimensions import listed
from xcoref.study.selection import Selection
from xcoref.study.tone import NotMeasured
from xcoref.writing import tables
from xcoref.writing.tabulation import tabulate
from xcoref.writing.wording_table import COLUMNS_BY

_MAX_ROWS = 1_048_576
_MAX_COLUMNS = 16_384
_WIDTHS = {"sentence": 90, "context": 90, "detail": 70, "title": 60, "source": 40}
_WIDTHS |= dict.fromkeys(("wording", "text", "chain_name"), 34)


def xlsx(selection: Selection) -> bytes:
    """Every table. Wordings are divided by the first key that suits them."""
    if sum(len(c.mentions) for story in selection for c in story.chains) >= _MAX_ROWS:
        raise InputError(f"an Excel sheet holds {_MAX_ROWS:,} rows, and there are more mentions; export CSV")
    # Or each sheet would load the stories again.
    selection = replace(selection, stories=list(selection.stories))
    column = next((key for key in listed(selection.by) if key in COLUMNS_BY), "outlet")
    sheets = {"Wordings": tabulate(replace(selection, by=column), "wordings")}
    for title in ("Chains", "Mentions", "Articles", "Inputs", "Referents", "Labels", "Tone", "Speakers"):
        sheets[title] = _if_measured(tabulate(selection, title.lower()))
    return workbook(sheets)


def _if_measured(rows: Iterator[tables.Row]) -> Iterator[tables.Row]:
    try:
        yield from rows
    except NotMeasured as error:
        yield from (("note",), (str(error),))


def workbook(sheets: Mapping[str, Iterable[tables.Row]], wrap: bool = False) -> bytes:
    """Each sheet's first row is its header. ``wrap`` suits one that is read row by row."""
    from openpyxl import Workbook

    book, out = Workbook(write_only=True), io.BytesIO()
    book.properties.creator = "xcoref"
    try:
        for title, rows in sheets.items():
            _fill(book.create_sheet(title), rows, wrap)
    finally:  # openpyxl complains of a sheet that is left open
        book.save(out)
    return out.getvalue()


def _fill(sheet: Any, rows: Iterable[tables.Row], wrap: bool) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    def text(value: str) -> Any:
        cell = WriteOnlyCell(sheet, tables.xml_safe(value))
        cell.data_type = "s"  # or "=1+1" would be a formula and "#N/A" an error
        if wrap and " " in value:
            cell.alignment = Alignment(wrap_text=True, vertical="top")
        return cell

    def cell_of(value: Any) -> Any:
        """A plain value is much quicker to write than a cell."""
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        return text(value) if wrap or value.startswith(("=", "#")) else tables.xml_safe(value)

    rows = iter(rows)
    header = [text(name) for name in next(rows)]
    if len(header) > _MAX_COLUMNS:
        raise InputError(f"an Excel sheet holds {_MAX_COLUMNS:,} columns; use --layout long")
    for n, cell in enumerate(header, 1):
        cell.font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(n)].width = _WIDTHS.get(cell.value, len(cell.value) + 5)
    sheet.freeze_panes = "A2"
    sheet.append(header)
    count = 1
    for row in rows:
        if (count := count + 1) > _MAX_ROWS:
            raise InputError(
                f"an Excel sheet holds {_MAX_ROWS:,} rows, and {sheet.title} has more; export CSV"
            )
        sheet.append(list(map(cell_of, row)))
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{count}"
