"""Comparison matrices: which types of chain a sieve may compare."""

from __future__ import annotations

import csv
import io
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from xcoref.core.errors import InputError
from xcoref.core.records.chains import ChainType


@dataclass(frozen=True)
class TypeMatrix:
    """A symmetric table over chain types. A blank or zero cell forbids the comparison."""

    cells: Mapping[tuple[ChainType, ChainType], float]

    def cell(self, a: ChainType, b: ChainType) -> float:
        return self.cells.get((a, b), 0.0)

    def allows(self, a: ChainType, b: ChainType) -> bool:
        return (a, b) in self.cells

    @property
    def types(self) -> frozenset[ChainType]:
        """The types that take part in any comparison."""
        return frozenset(a for a, _ in self.cells)

    def to_json(self) -> dict[str, float]:
        return {f"{a} {b}": value for (a, b), value in sorted(self.cells.items()) if a <= b}

    @classmethod
    def everything(cls) -> TypeMatrix:
        return cls({(a, b): 1.0 for a in ChainType for b in ChainType})

    @classmethod
    def read(cls, path: Path) -> TypeMatrix:
        """Read a CSV file whose first row and first column name types. One triangle is enough."""
        try:
            text = path.read_text(encoding="utf-8-sig")
        except (OSError, UnicodeError) as error:
            raise InputError(f"{path}: cannot read this matrix as UTF-8 CSV: {error}") from None
        delimiter = max(",;\t", key=text.count)
        rows = [row for row in csv.reader(io.StringIO(text), delimiter=delimiter) if "".join(row).strip()]
        if len(rows) < 2:
            raise InputError(f"{path}: a matrix needs a header row of types and one row a type")
        stated: dict[tuple[ChainType, ChainType], float] = {}
        for row in rows[1:]:
            if any(cell.strip() for cell in row[len(rows[0]) :]):
                raise InputError(f"{path}: row {row[0]!r} has more cells than the header")
            for column, cell in zip(rows[0][1:], row[1:], strict=False):
                if cell.strip():
                    a, b, value = _type(path, row[0]), _type(path, column), _number(path, cell)
                    if stated.get((a, b), value) != value:
                        raise InputError(f"{path}: the two cells for {a} and {b} differ; make them equal")
                    stated[a, b] = stated[b, a] = value
        return cls({pair: value for pair, value in stated.items() if value})


def _type(path: Path, name: str) -> ChainType:
    try:
        return ChainType(name.strip().lower())
    except ValueError:
        raise InputError(f"{path}: unknown type {name!r}; choose from {', '.join(ChainType)}") from None


def _number(path: Path, cell: str) -> float:
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise InputError(f"{path}: the cell {cell!r} is not a number of 0 or more")
    return value
