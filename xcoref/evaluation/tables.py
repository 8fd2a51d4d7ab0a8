"""Tables as text, JSON, CSV, Markdown and LaTeX."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from xcoref._version import __version__
from xcoref.core.records.wording import one_line, printable
from xcoref.writing.tables import csv_bytes

FORMAT_VERSION = 1
SUFFIXES = {"json": ".json", "csv": ".csv", "markdown": ".md", "latex": ".tex"}
Cell = str | int | float | None
Row = dict[str, Cell]

_WIDTH = 100
_LONGEST_CELL = 48
_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
}
_LATEX |= {">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}", "*": "{*}"}
_LATEX |= {character: "\\" + character for character in "&%$#_{}"}


class Change(float):
    """A difference, shown with its sign."""


class Share(float):
    """A value from 0 to 1, where other scores are percentages."""


@dataclass(frozen=True)
class Table:
    name: str  # its kind, for scripts
    title: str
    rows: Sequence[Row]
    notes: Sequence[str] = ()
    details: Mapping[str, Any] = field(default_factory=dict)  # protocol and settings, for JSON

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for row in self.rows for column in row))


def render(tables: Sequence[Table], format: str) -> str:
    if format == "json":
        return _json(tables)
    if format == "csv":
        return _csv(tables)
    write = {"text": _text, "markdown": _titled_markdown, "latex": _latex}[format]
    return "\n".join(map(write, tables))


def markdown(table: Table) -> str:
    """The table and its notes, without its title."""
    header, *body = _cells(table, _escape_markdown)
    rule = ["--:" if numeric else "---" for numeric in _numeric(table)]
    lines = ["| " + " | ".join(row) + " |" for row in (header, rule, *body)] if body else ["None."]
    notes = ["", _escape_markdown(" ".join(table.notes))] if table.notes else []
    return "\n".join([*lines, *notes]) + "\n"


def _titled_markdown(table: Table) -> str:
    return f"### {_escape_markdown(table.title)}\n\n{markdown(table)}"


def _escape_markdown(text: str) -> str:
    return re.sub(r"[\\`*|<>\[\]&$~]|(?<!\w)_|_(?!\w)", r"\\\g<0>", text)


def _text(table: Table) -> str:
    header, *body = _cells(
        table, lambda text: text if len(text) <= _LONGEST_CELL else text[: _LONGEST_CELL - 3] + "..."
    )
    # "MUC R", "MUC P", "MUC F1" share one heading, which keeps a row within a terminal's width.
    groups, names = zip(*map(_heading, header), strict=True) if body else ((), ())
    widths = [max(map(len, column)) for column in zip(names, *body, strict=True)]
    top = ""
    for n, group in enumerate(groups):
        if group and group not in groups[n - 1 : n]:
            widths[n] += max(
                0, len(group) - sum(w for w, g in zip(widths, groups, strict=True) if g == group)
            )
            top = top.ljust(sum(widths[:n]) + 2 * n) + group
    lines = [table.title, "", *filter(None, [top])]
    for row in (names, ["-" * width for width in widths], *body) if body else ():
        cells = zip(row, widths, _numeric(table), strict=True)
        lines.append("  ".join(c.rjust(w) if numeric else c.ljust(w) for c, w, numeric in cells).rstrip())
    notes = [textwrap.fill(note, _WIDTH) for note in table.notes]
    return "\n".join([*lines, *([] if body else ["None."]), *([""] if notes else []), *notes]) + "\n"


def _heading(column: str) -> tuple[str, str]:
    group, _, name = column.rpartition(" ")
    return (group, name) if name in ("R", "P", "F1") else ("", column)


def _latex(table: Table) -> str:
    def escape(text: str) -> str:
        return "".join(_LATEX.get(character, character) for character in text)

    header, *body = [" & ".join(row) + r" \\" for row in _cells(table, escape)]
    alignment = "".join("r" if numeric else "l" for numeric in _numeric(table)) or "l"
    lines = [r"\begin{table}", r"\centering\small", rf"\begin{{tabular}}{{{alignment}}}", r"\hline", header]
    lines += [r"\hline", *body, r"\hline", r"\end{tabular}"]
    lines += [rf"\caption{{{escape(' '.join([table.title + '.', *table.notes]))}}}", r"\end{table}"]
    return "\n".join(lines) + "\n"


def _json(tables: Sequence[Table]) -> str:
    records = [
        {
            "name": t.name,
            "title": t.title,
            **t.details,
            "notes": list(t.notes),
            "rows": list(map(_rounded, t.rows)),
        }
        for t in tables
    ]
    whole = {"format_version": FORMAT_VERSION, "xcoref": __version__, "tables": records}
    return json.dumps(whole, indent=1, ensure_ascii=False) + "\n"


def _csv(tables: Sequence[Table]) -> str:
    columns = list(dict.fromkeys(column for table in tables for column in table.columns))
    rows: list[list[Cell]] = [["table", "title", *columns, "notes"]]
    for table in tables:
        rows += [
            [table.name, table.title, *map(_rounded(row).get, columns), " ".join(table.notes)]
            for row in table.rows
        ]
    return csv_bytes(rows).decode("utf-8-sig")


def _rounded(row: Row) -> Row:
    return {column: round(cell, 4) if isinstance(cell, float) else cell for column, cell in row.items()}


def _numeric(table: Table) -> list[bool]:
    return [any(isinstance(row.get(column), (int, float)) for row in table.rows) for column in table.columns]


def _cells(table: Table, escape: Callable[[str], str]) -> list[list[str]]:
    def show(cell: Cell) -> str:
        if isinstance(cell, Change):
            return f"{round(cell, 1) or 0:+.1f}"
        if isinstance(cell, float):
            return f"{cell:.2f}" if isinstance(cell, Share) else f"{cell:.1f}"
        if isinstance(cell, int):
            return f"{cell:,}"
        return escape(one_line(printable(cell or "")))

    columns = table.columns
    return [list(map(show, columns)), *([show(row.get(column)) for column in columns] for row in table.rows)]
