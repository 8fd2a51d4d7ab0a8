"""Applying corrections, one after another, to a finished result."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace

from xcoref.corrections.anchors import Anchors, NoMatch
from xcoref.corrections.drafts import Draft, Drafts
from xcoref.corrections.file import Correction, describe, find_fault, title
from xcoref.errors import InputError
from xcoref.records.chains import ChainType, Mention
from xcoref.records.result import Result

log = logging.getLogger(__name__)


def apply_corrections(result: Result, corrections: Sequence[Correction]) -> Result:
    """A corrected copy of ``result``. Corrections that no longer match are logged and kept as warnings.

    ``settings["corrections"]`` lists them all, so none is applied twice and the report carries them on.
    """
    for number, correction in enumerate(corrections, 1):
        if fault := find_fault(correction):
            raise InputError(f"correction {number}: {fault}")
    earlier = list(result.settings.get("corrections", ()))
    unlisted, new = list(earlier), []
    for correction in corrections:
        if correction in unlisted:
            unlisted.remove(correction)
        else:
            new.append(dict(correction))
    if unlisted:
        log.warning(
            "the result keeps %d earlier corrections that the file lacks; run the topic again to undo them",
            len(unlisted),
        )
    if not new:
        return result
    drafts = Drafts(result)
    drafts.user_names.update(title(c["name"]) for c in earlier if c["action"] == "rename")
    anchors, warnings = Anchors(result, drafts), []
    for number, correction in enumerate(new, len(earlier) + 1):
        try:
            remark = _apply(correction, f"u{number}", drafts, anchors)
        except NoMatch as reason:
            remark = f"no longer matches and was not applied: {reason}"
        if remark:
            warnings.append(f"correction {number} ({describe(correction)}) {remark}")
            log.warning("%s: %s", result.topic, warnings[-1])
    chains, merges = drafts.finish()
    settings = {**result.settings, "corrections": earlier + new}
    return replace(
        result, chains=chains, merges=merges, settings=settings, warnings=(*result.warnings, *warnings)
    )


def _apply(correction: Correction, new_id: str, drafts: Drafts, anchors: Anchors) -> str:
    """Carry out one correction, and return anything that the user should know about it."""
    action = correction["action"]
    if action == "merge":
        return _merge(correction, drafts, anchors)
    if action == "move":
        return _move(correction, drafts, anchors)
    if action == "keep":
        drafts.move(_named(correction, anchors), anchors.chain(correction["chain"]))
    elif action == "rename":
        drafts.user_names.add(title(correction["name"]))
        draft = anchors.chain(correction["chain"])
        if anchors.swallowed(correction["chain"], draft):
            raise NoMatch(f"that chain is now a small part of “{draft.chain.name}”")
        draft.change(name=title(correction["name"]), type=ChainType(correction.get("type", draft.chain.type)))
    else:
        source = anchors.chain(correction["from"])
        # If the resolver now puts them elsewhere, it agrees with the user.
        if mentions := [m for m in _named(correction, anchors) if drafts.of(m) is source]:
            (drafts.split if action == "split" else drafts.scatter)(mentions, new_id)
    return ""


def _merge(correction: Correction, drafts: Drafts, anchors: Anchors) -> str:
    reference = correction["chain"]
    source, target = anchors.chain(reference), anchors.chain(correction["into"])
    if source is target:
        return ""
    if not anchors.swallowed(reference, source):
        drafts.merge(source, target)
        return ""
    # Merging the whole of what swallowed it would join two concepts that the user never compared.
    seen = {m for text in reference["wordings"] for m in anchors.worded(text)}
    seen.update(anchors.quoted(reference.get("examples", ())))
    name = source.chain.name
    drafts.move([m for m in source.mentions if m in seen], target)
    return f"matches in part: that chain is now inside “{name}”, so only its listed wordings were moved"


def _move(correction: Correction, drafts: Drafts, anchors: Anchors) -> str:
    target, mentions = anchors.chain(correction["to"]), _named(correction, anchors)
    source = anchors.chain(correction["from"]) if "from" in correction else None
    if source and "wording" in correction:
        # The mentions that the user saw follow the correction, wherever the resolver puts them now.
        sources: set[Draft] = {source, *map(drafts.of, anchors.quoted(correction.get("examples", ())))}
        chosen = [m for m in mentions if drafts.of(m) in sources]
        if not chosen and not any(drafts.of(m) is target for m in mentions):
            raise NoMatch(f"“{source.chain.name}” does not have that wording")
        mentions = chosen
    drafts.move(mentions, target)
    if source is target:
        return "matches in part: its two chains are now one"
    return ""


def _named(correction: Correction, anchors: Anchors) -> list[Mention]:
    """The quoted mention, or every mention with the wording."""
    if "mention" in correction:
        found, what = anchors.quoted([correction["mention"]]), "the quoted mention is"
    else:
        found, what = anchors.worded(correction["wording"]), "that wording is"
    if not found:
        raise NoMatch(f"{what} not found")
    return found
