"""The inputs that a reader of a result should be told about."""

from __future__ import annotations

from collections.abc import Iterable

from xcoref.document import Intake


def left_out(intake: Iterable[Intake]) -> list[Intake]:
    """Articles that are missing from the result. An ignored file was no article."""
    return [entry for entry in intake if not entry.used and entry.status != "ignored"]


def flagged(intake: Iterable[Intake]) -> list[Intake]:
    """Articles that are in the result, with a remark."""
    return [entry for entry in intake if entry.used and (entry.status != "read" or entry.detail)]
