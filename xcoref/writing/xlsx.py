"""An Excel workbook with every table of a result."""

from __future__ import annotations

import io
from collections.abc import Iterable
from typing import Any

from xcoref.errors import InputError
from xcoref.records.result import Result
from xcoref.writing import tables

_MAX_ROWS = 1_048_576
_MAX_COLUMNS = 16_384
_WIDTHS = {
    "sentence": 90,
    "detail": 70,
    "title": 60,
    "source": 40,
    "wording": 34,
    "text": 34,
    "chain_name": 28,
}


def xlsx(result: Result, by: str = "outlet") -> bytes:
    from openpyxl import Workbook

    columns = len(set(tables.columns_of(result.articles, by).values()))
    if sum(len(chain.mentions) for chain in result.chains) >= _MAX_ROWS or 2 * columns + 6 > _MAX_COLUMNS:
        raise InputError(f"{result.topic} has more rows or columns than an Excel sheet holds; export CSV")
    book = Workbook(write_only=True)
    sheets = {
        "Wordings": tables.wording_table(result, by),
        "Chains": tables.chain_table(result),
        "Mentions": tables.mention_table(result),
        "Articles": tables.article_table(result),
        "Inputs": tables.intake_table(result),
    }
    for title, rows in sheets.items():
        _fill(book.create_sheet(title), rows)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _fill(sheet: Any, rows: Iterable[tables.Row]) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    def text(value: str) -> Any:
        cell = WriteOnlyCell(sheet, tables.xml_safe(value))
        cell.data_type = "s"  # or "=1+1" would be a formula and "#N/A" an error
        return cell

    rows = iter(rows)
    header = [text(name) for name in next(rows)]
    for n, cell in enumerate(header, 1):
        cell.font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(n)].width = _WIDTHS.get(cell.value, len(cell.value) + 5)
    sheet.freeze_panes = "A2"
    sheet.append(header)
    count = 1
    for row in rows:
        sheet.append([text(value) if isinstance(value, str) else value for value in row])
        count += 1
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{count}"
