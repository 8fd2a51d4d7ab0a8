"""Reading the JSON that a page sends."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from xcoref.core.errors import InputError

T = TypeVar("T")


def get(record: Any, key: str, kind: type[T], default: T | None = None) -> T:
    """The value of a key, which must be of the given type."""
    value = record.get(key) if isinstance(record, Mapping) else None
    value = default if value is None else value
    if not isinstance(value, kind):
        raise InputError(f'the request lacks a valid "{key}"')
    return value
