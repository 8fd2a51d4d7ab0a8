"""A step of the history: what one edit changed, as plain data, so that it can be undone after a restart."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from xcoref.edits.corrections.history import by_identity
from xcoref.run.edits import carried_over
from xcoref.run.saved import codebook_from, rows_of
from xcoref.run.tasks import Edits

Step = Mapping[str, Any]


def step_between(before: Edits, after: Edits, label: str) -> Step:
    return {"label": label, "before": _difference(before, after), "after": _difference(after, before)}


def undone(edits: Edits, step: Step) -> Edits:
    return _with_change(edits, step["after"], step["before"])


def redone(edits: Edits, step: Step) -> Edits:
    return _with_change(edits, step["before"], step["after"])


def _difference(own: Edits, other: Edits) -> dict[str, Any]:
    """What ``own`` has and ``other`` has not. A correction comes with its id and its place."""
    known, numbered = by_identity(other.corrections), enumerate(by_identity(own.corrections).items())
    return {
        "corrections": [[name, place, one] for place, (name, one) in numbered if known.get(name) != one],
        "codebook": rows_of(own.codebook) if rows_of(own.codebook) != rows_of(other.codebook) else None,
        "replies": {
            check: reply for check, reply in own.replies.items() if other.replies.get(check) != reply
        },
    }


def _with_change(edits: Edits, old: Mapping[str, Any], new: Mapping[str, Any]) -> Edits:
    """Only what the step changed is changed, so what a run has added since then stays."""
    touched = {name for name, *_ in (*old["corrections"], *new["corrections"])}
    corrections = [one for name, one in by_identity(edits.corrections).items() if name not in touched]
    for _, place, correction in new["corrections"]:
        corrections.insert(place, correction)
    codebook = edits.codebook
    if new["codebook"] is not None:
        codebook = codebook_from(carried_over(rows_of(codebook), old["codebook"], new["codebook"]))
    replies = {check: reply for check, reply in edits.replies.items() if check not in old["replies"]}
    return Edits(corrections, codebook=codebook, replies=replies | new["replies"])
