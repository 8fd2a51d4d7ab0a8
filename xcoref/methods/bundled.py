"""Builds a sieve from the editable matrix and thresholds in ``resources/data``."""

from __future__ import annotations

import tomllib
from pathlib import Path

from xcoref import resources
from xcoref.core.errors import InputError
from xcoref.methods.cascade.sieve import Sieve
from xcoref.resources.matrices import TypeMatrix

DATA = Path(resources.__file__).parent / "data"


def bundled_sieve(kind: type[Sieve], method: str, number: str, name: str) -> Sieve:
    path = DATA / method / "thresholds.toml"
    matrix = TypeMatrix.read(DATA / method / f"{name}.csv")
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig")).get(name, {})
        values = {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}
        return kind(number=number, name=name, matrix=matrix, **values)  # type: ignore[arg-type]
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"{path}: cannot read the thresholds of {name}: {error}") from None
