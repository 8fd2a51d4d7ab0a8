"""What the story's page shows of a result's corrections: their list, and what is left to check."""

from __future__ import annotations

from typing import Any

from xcoref.core.records.result import Result
from xcoref.edits.corrections.apply import corrections_of, own_replay
from xcoref.edits.corrections.file import describe
from xcoref.edits.corrections.history import by_identity
from xcoref.edits.corrections.precedence import overruled


def review(result: Result) -> dict[str, list[Any]]:
    """Chains and mentions are given by their ids."""
    if not (corrections := corrections_of(result)):
        return {key: [] for key in ("corrections", "placed", "news", "checked", "refused")}
    replay = own_replay(result)
    placed, checks = set(replay.decisions.placed), replay.checks
    if result.judgement and result.unedited:
        placed |= overruled(result.unedited, result.judgement, corrections)
    refused = {
        (replay.drafts.of(m).chain.id, target.survivor.chain.id)
        for target, mentions in replay.decisions.refusals
        for m in mentions
    }
    news = ((n, draft.survivor, cause) for n, (draft, cause) in checks.news.items())
    return {
        "corrections": [
            {"id": name, "text": describe(one), "off": one.get("off", False), "note": one.get("note", "")}
            | {"remarks": replay.remarks.get(number, [])}
            for number, (name, one) in enumerate(by_identity(corrections).items(), 1)
        ],
        "placed": sorted(placed),
        "news": sorted((n, draft.chain.id, cause) for n, draft, cause in news if draft.mentions),
        "checked": sorted(
            (draft.chain.id, count) for draft, count in checks.changes.items() if draft.mentions
        ),
        "refused": sorted(refused),
    }
