"""Applying corrections, one after another, to a finished result."""

from __future__ import annotations

import logging
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from xcoref.core.records.chains import Mention
from xcoref.core.records.result import Result
from xcoref.core.records.wording import plural
from xcoref.edits.corrections.actions import act
from xcoref.edits.corrections.file import checked, describe, title
from xcoref.edits.corrections.history import Correction, by_identity, combine, lacking
from xcoref.edits.corrections.judged import apply_judgement
from xcoref.edits.corrections.precedence import overruled
from xcoref.edits.corrections.replay import Replay

log = logging.getLogger(__name__)

# Coding and each page ask what a result's corrections did, just after they were applied.
_recent: deque[tuple[Result, list[Correction], Replay]] = deque(maxlen=2)


def corrections_of(result: Result) -> list[Correction]:
    return list(result.settings.get("corrections", ()))


def apply_corrections(result: Result, corrections: Sequence[Correction]) -> Result:
    """A corrected copy of ``result``. One that does not hold in full is logged and kept as a warning.

    ``settings["corrections"]`` lists them all, so none is applied twice and the report carries them on.
    """
    corrections, earlier = checked(corrections), corrections_of(result)
    if unlisted := lacking(earlier, corrections):
        log.warning(
            "the result keeps %s that the file lacks; run the topic again to undo them",
            plural(len(unlisted), "earlier correction"),
        )
    return with_corrections(result, combine(earlier, corrections))


def with_corrections(result: Result, corrections: list[Correction]) -> Result:
    """``result`` with these corrections in place of its own."""
    if corrections == corrections_of(result):
        return result
    replay, warnings = replayed(result, corrections), []
    for number, remarks in sorted(replay.remarks.items()):
        warnings.append(f"correction {number} ({describe(corrections[number - 1])}) {'; '.join(remarks)}")
        if warnings[-1] not in result.warnings:
            log.warning("%s: %s", result.topic, warnings[-1])
    _recent.append((result.unedited or result, list(corrections), replay))
    base, (chains, merges) = replay.base, replay.drafts.finish()
    return replace(
        base,
        chains=chains,
        merges=merges,
        settings={**base.settings, "corrections": corrections},
        warnings=(*base.warnings, *warnings),
        unedited=result.unedited or (None if result.judgement else result),
    )


def own_replay(result: Result) -> Replay:
    """The state after the result's own corrections. It is shared, and only to be read."""
    sieved, corrections = result.unedited or result, corrections_of(result)
    for other, applied, replay in list(_recent):
        if other is sieved and replay.base.judgement is result.judgement and applied == corrections:
            return replay
    _recent.append((sieved, corrections, replay := replayed(result, corrections)))
    return replay


def replayed(result: Result, corrections: Sequence[Correction]) -> Replay:
    """The state after ``corrections`` have been applied in place of the result's own."""
    replay = Replay(uncorrected(result, corrections))
    fixed = by_identity(corrections_of(replay.base))
    for number, (name, correction) in enumerate(by_identity(corrections).items(), 1):
        if name not in fixed:
            act(replay, correction, name, number)
            continue
        if correction.get("off"):
            replay.remark("stays on until the story is run again", number)
        if correction["action"] == "rename":
            replay.drafts.user_names.add(title(correction["name"]))
    replay.decisions.enforce_removals(replay.drafts)
    for number, remark in replay.checks.compare(replay.drafts, replay.decisions.placed).items():
        replay.remark(remark, number)
    return replay


def uncorrected(result: Result, corrections: Sequence[Correction] = ()) -> Result:
    """``result`` before the user's corrections, less the judge's changes that ``corrections`` overrule.

    A result stored in format 1 cannot shed its corrections.
    """
    before = result.unedited
    if not before or not (corrections_of(result) or result.judgement):
        return result
    if result.judgement:
        before = apply_judgement(before, result.judgement, overruled(before, result.judgement, corrections))
    # The codebook comes after the corrections, so only ``result`` has its codes.
    now = {m.id: m for m in result.mentions}
    chains = tuple(
        replace(c, mentions=tuple(_coded_as(m, now[m.id]) for m in c.mentions)) for c in before.chains
    )
    settings = {key: value for key, value in result.settings.items() if key != "corrections"}
    settings |= {key: value for key, value in before.settings.items() if key == "corrections"}
    warnings = tuple(w for w in result.warnings if w in before.warnings or not w.startswith("correction "))
    return replace(result, chains=chains, merges=before.merges, settings=settings, warnings=warnings)


def _coded_as(mention: Mention, other: Mention) -> Mention:
    return replace(mention, code=other.code, coded_by=other.coded_by) if other.code else mention
