"""The inputs that a reader of a result should be told about. No input is in two of these lists."""

from __future__ import annotations

from collections.abc import Iterable

from xcoref.core.records.document import Intake


def left_out(intake: Iterable[Intake]) -> list[Intake]:
    """The articles that a result lacks: not ignored files, nor duplicates, whose originals it has."""
    return [entry for entry in intake if not entry.used and entry.status not in ("ignored", "duplicate")]


def set_aside(intake: Iterable[Intake]) -> list[Intake]:
    """Duplicates that are not counted a second time."""
    return [entry for entry in intake if not entry.used and entry.status == "duplicate"]


def flagged(intake: Iterable[Intake]) -> list[Intake]:
    """Articles that are in the result, with a remark."""
    return [entry for entry in intake if entry.used and (entry.status != "read" or entry.detail)]


def remark(entry: Intake) -> str:
    return f"{entry.source}: {entry.detail or entry.status}"
