"""The mentions that the user has barred from a concept's counts."""

from __future__ import annotations

from xcoref.core.records.chains import Chain
from xcoref.core.records.result import Result
from xcoref.edits.corrections.apply import corrections_of, own_replay
from xcoref.edits.corrections.replay import Replay


def removed_mentions(result: Result) -> frozenset[int]:
    """Those that were removed from their chain, and not placed again. They count under no concept."""
    replay = _replayed_for(result, "remove")
    return frozenset(m.id for m in replay.decisions.removed) if replay else frozenset()


def counted_chains(result: Result) -> list[Chain]:
    """All but the chains of removed mentions, whose names would join them to their concepts again."""
    removed = removed_mentions(result)
    return [c for c in result.chains if not removed or any(m.id not in removed for m in c.mentions)]


def uncoded_mentions(result: Result) -> dict[int, set[str]]:
    """For each mention that was marked "not this concept", the concepts that it is not."""
    replay = _replayed_for(result, "uncode")
    return replay.decisions.uncoded if replay else {}


def _replayed_for(result: Result, action: str) -> Replay | None:
    corrections = corrections_of(result)
    return own_replay(result) if any(c["action"] == action for c in corrections) else None
