"""A quick copy of a frozen record, for those of which a story has thousands."""

from __future__ import annotations

from typing import Any, TypeVar

Record = TypeVar("Record")


def amended(record: Record, **changes: Any) -> Record:
    """``dataclasses.replace`` in a fifth of the time, for records that hold nothing but their fields."""
    copy = object.__new__(type(record))
    object.__setattr__(copy, "__dict__", vars(record) | changes)
    return copy
