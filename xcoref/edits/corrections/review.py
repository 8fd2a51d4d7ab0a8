"""What a page needs to know of a result's corrections: their list, and what is left for the user to check."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from xcoref.core.records.result import Result
from xcoref.edits.corrections.apply import corrections_of, own_replay
from xcoref.edits.corrections.file import describe
from xcoref.edits.corrections.history import Correction, by_identity
from xcoref.edits.corrections.precedence import overruled
from xcoref.edits.corrections.replay import Replay


@dataclass(frozen=True)
class Review:
    placed: set[int] = field(default_factory=set)  # mentions that the user has decided on
    news: dict[int, tuple[str, str]] = field(
        default_factory=dict
    )  # unseen ones: a chain to ask about, and why
    checked: dict[str, int] = field(default_factory=dict)  # how many mentions joined or left since a check
    refused: list[tuple[str, str]] = field(default_factory=list)  # a chain, and the one that it stays out of
    listing: list[dict[str, Any]] = field(default_factory=list)


def review(result: Result) -> Review:
    if not (corrections := corrections_of(result)):
        return Review()
    replay = own_replay(result)
    placed = set(replay.placed)
    if result.judgement and result.unedited:
        placed |= overruled(result.unedited, result.judgement, corrections)
    news = {n: (draft.survivor, cause) for n, (draft, cause) in replay.news.items()}
    refused = {
        (replay.drafts.of(m).chain.id, target.survivor.chain.id)
        for target, mentions in replay.refusals
        for m in mentions
    }
    return Review(
        placed,
        {n: (draft.chain.id, cause) for n, (draft, cause) in sorted(news.items()) if draft.mentions},
        {draft.chain.id: changes for draft, changes in replay.checked.items() if draft.mentions},
        sorted(refused),
        _listing(replay, corrections),
    )


def _listing(replay: Replay, corrections: Sequence[Correction]) -> list[dict[str, Any]]:
    fixed = by_identity(corrections_of(replay.base))
    return [
        {
            "id": name,
            "action": correction["action"],
            "text": describe(correction),
            "off": correction.get("off", False),
            "fixed": name in fixed,
            "note": correction.get("note", ""),
            "made": correction.get("made", ""),
            "remarks": replay.remarks.get(number, []),
            "mentions": [m.id for m in replay.anchors.listed(correction.get("mentions", ()))],
        }
        for number, (name, correction) in enumerate(by_identity(corrections).items(), 1)
    ]
