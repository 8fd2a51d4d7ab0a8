"""Which corrections are the same one, and how two lists of them become one."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

Correction = Mapping[str, Any]


def by_identity(corrections: Iterable[Correction]) -> dict[str, Correction]:
    """Corrections by their ``id``. One without an id is known by its content, and by which repeat it is."""
    found, repeats = {}, Counter[str]()
    for correction in corrections:
        content = {key: value for key, value in correction.items() if key not in ("off", "note", "changed")}
        name = correction.get("id") or _digest(content)
        repeats[name] += 1
        found[name if repeats[name] == 1 else f"{name}-{repeats[name]}"] = correction
    return found


def combine(older: Sequence[Correction], newer: Sequence[Correction]) -> list[Correction]:
    """Each correction of both lists once, in its latest version: A B and A C give A B C."""
    old, new = by_identity(older), by_identity(newer)
    before: dict[str, list[Correction]] = {}  # what only the newer list has, by the shared one that follows
    waiting: list[Correction] = []
    for name, correction in new.items():
        if name in old:
            before[name], waiting = waiting, []
        else:
            waiting.append(correction)
    combined = []
    for name, correction in old.items():
        rival = new.get(name, correction)
        combined += [*before.get(name, ()), correction if _age(correction) > _age(rival) else rival]
    return combined + waiting


def lacking(earlier: Sequence[Correction], now: Sequence[Correction]) -> list[Correction]:
    """The corrections of ``earlier`` that ``now`` does not have, or has in an older version."""
    known = by_identity(now)
    return [
        correction
        for name, correction in by_identity(earlier).items()
        if (_age(known[name]) < _age(correction) if name in known else not correction.get("off"))
    ]


def _age(correction: Correction) -> str:
    return correction.get("changed", "")


def _digest(content: Correction) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:10]
