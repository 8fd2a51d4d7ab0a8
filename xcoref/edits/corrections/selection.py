"""The chains and mentions that one correction means in this result, with a remark on any that are lost."""

from __future__ import annotations

from typing import Any

from xcoref.core.records.chains import Mention
from xcoref.core.records.wording import plural
from xcoref.edits.corrections.drafts import Draft
from xcoref.edits.corrections.file import count_keys, title
from xcoref.edits.corrections.history import Correction
from xcoref.edits.corrections.references import NoMatch
from xcoref.edits.corrections.replay import Replay


def source_of(replay: Replay, correction: Correction) -> Draft | None:
    """The chain that mentions leave. Listed mentions are found without it."""
    try:
        return replay.references.chain(correction["from"]) if "from" in correction else None
    except NoMatch:
        if "mentions" in correction:
            return None
        raise


def target_of(replay: Replay, reference: Any) -> Draft:
    draft = replay.references.chain(reference, by_wordings=True)
    if not admit_guess(replay, reference) and replay.references.lost_in(reference, draft):
        replay.remark(f"matches in part: “{title(reference)}” is now a small part of “{draft.chain.name}”")
    if not isinstance(reference, str):
        for mention in replay.anchors.listed(reference.get("mentions", ())):
            replay.decisions.removed.pop(mention, None)
            replay.decisions.in_targets.add(mention.id)
    return draft


def admit_guess(replay: Replay, reference: Any) -> bool:
    if guessed := replay.references.is_guessed(reference):
        replay.remark(f"matches in part: “{title(reference)}” was found only by its wordings")
    return guessed


def listed(replay: Replay, correction: Correction) -> list[Mention]:
    found, total = replay.anchors.listed(correction["mentions"]), count_keys(correction["mentions"])
    if len(found) < total:
        replay.remark(f"matches in part: {total - len(found):,} of its {plural(total, 'mention')} not found")
    return found


def exactly(replay: Replay, correction: Correction) -> list[Mention]:
    """The mentions of a correction that does not spread to new uses of a wording."""
    if "mentions" in correction:
        found = listed(replay, correction)
    else:
        found = replay.anchors.quoted([correction["mention"]])
    if not found:
        raise NoMatch("the quoted mention is not found")
    return found


def selected(
    replay: Replay, correction: Correction, source: Draft | None, target: Draft | None = None
) -> list[Mention]:
    """The mentions that the user chose, and new uses of their wording or referent beside them."""
    anchors, chain_of = replay.anchors, replay.drafts.of
    if "wording" in correction:
        alike, what = anchors.worded(correction["wording"]), "that wording is"
    elif "referent" in correction:
        alike, what = anchors.named_referent(correction["referent"]), "that referent is"
    else:
        alike = [] if "mentions" in correction else anchors.quoted([correction["mention"]])
        what = "the quoted mention is"
    if "mentions" in correction:
        seen = listed(replay, correction)
        holders = {source, *map(chain_of, seen)}
        spared = replay.decisions.placed | replay.decisions.in_targets
        spared |= {m.id for m in anchors.listed(correction.get("elsewhere", ()))}
        new = [m for m in alike if chain_of(m) in holders and m.id not in spared]
        if not seen and not new:
            raise NoMatch(f"{what} not found")
        replay.decisions.place(seen)
        return sorted({*seen, *new}, key=lambda m: m.id)
    if not alike:
        raise NoMatch(f"{what} not found")
    if source and target and "mention" not in correction:
        # The mentions that the user saw follow the correction, wherever the resolver puts them now.
        holders = {source, *map(chain_of, anchors.quoted(correction.get("examples", ())))}
        if not any(chain_of(m) in (*holders, target) for m in alike):
            raise NoMatch(f"“{source.chain.name}” does not have that wording")
        alike = [m for m in alike if chain_of(m) in holders]
    replay.decisions.place([m for m in alike if target or not source or chain_of(m) is source])
    return sorted(alike, key=lambda m: m.id)
