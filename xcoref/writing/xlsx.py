"""An Excel workbook with every table of a story or a corpus."""

from __future__ import annotations

import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from xcoref.errors import InputError
from xcoref.writing import tables
from xcoref.writing.selection import Selection
from xcoref.writing.tabulation import tabulate
from xcoref.writing.wording_table import COLUMNS_BY

_MAX_ROWS = 1_048_576
_MAX_COLUMNS = 16_384
_WIDTHS = {
    "sentence": 90,
    "context": 90,
    "detail": 70,
    "title": 60,
    "source": 40,
    "wording": 34,
    "text": 34,
    "chain_name": 28,
}


def xlsx(selection: Selection, by: Sequence[str] = ("outlet",), layout: str | None = None) -> bytes:
    """Labels are divided by every key of ``by``, and wordings by the first that suits them."""
    from openpyxl import Workbook

    if sum(len(c.mentions) for story in selection for c in story.chains) >= _MAX_ROWS:
        raise InputError(f"an Excel sheet holds {_MAX_ROWS:,} rows, and there are more mentions; export CSV")
    selection = replace(selection, stories=list(selection.stories))  # or each sheet would load them again
    column = next((key for key in by if key in COLUMNS_BY), "outlet")
    sheets = {
        title: tabulate(selection, title.lower(), by if title == "Labels" else column, layout)
        for title in ("Wordings", "Chains", "Mentions", "Articles", "Inputs", "Referents", "Labels")
    }
    wordings = next(sheets["Wordings"])
    if len(wordings) > _MAX_COLUMNS:
        raise InputError(f"an Excel sheet holds {_MAX_COLUMNS:,} columns; use --layout long")
    sheets["Wordings"] = chain([wordings], sheets["Wordings"])
    book = Workbook(write_only=True)
    for title, rows in sheets.items():
        _fill(book.create_sheet(title), rows)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def one_sheet(title: str, rows: Iterable[tables.Row]) -> bytes:
    """A workbook to be read row by row, so its text wraps."""
    from openpyxl import Workbook

    book, out = Workbook(write_only=True), io.BytesIO()
    _fill(book.create_sheet(title), rows, wrap=True)
    book.save(out)
    return out.getvalue()


def _fill(sheet: Any, rows: Iterable[tables.Row], wrap: bool = False) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    def text(value: str) -> Any:
        cell = WriteOnlyCell(sheet, tables.xml_safe(value))
        cell.data_type = "s"  # or "=1+1" would be a formula and "#N/A" an error
        return cell

    def wrapped(value: str) -> Any:
        cell = text(value)
        cell.alignment = Alignment(wrap_text=True, vertical="top")
        return cell

    def plain(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        return text(value) if value.startswith(("=", "#")) else tables.xml_safe(value) or None

    rows = iter(rows)
    header = [text(name) for name in next(rows)]
    for n, cell in enumerate(header, 1):
        cell.font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(n)].width = _WIDTHS.get(cell.value, len(cell.value) + 5)
    sheet.freeze_panes = "A2"
    sheet.append(header)
    count = 1
    for row in rows:
        sheet.append(
            [wrapped(v) if v and type(v) is str and " " in v else plain(v) for v in row]
            if wrap
            else list(map(plain, row))
        )
        count += 1
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{count}"
