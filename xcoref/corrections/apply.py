"""Applying corrections, one after another, to a finished result."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace

from xcoref.corrections.file import checked, describe
from xcoref.corrections.history import Correction, by_identity, combine, lacking
from xcoref.corrections.judged import apply_judgement
from xcoref.corrections.replay import Replay
from xcoref.records.chains import Mention
from xcoref.records.result import Result
from xcoref.records.wording import plural

log = logging.getLogger(__name__)


def apply_corrections(result: Result, corrections: Sequence[Correction]) -> Result:
    """A corrected copy of ``result``. One that does not hold in full is logged and kept as a warning.

    ``settings["corrections"]`` lists them all, so none is applied twice and the report carries them on.
    """
    corrections, earlier = checked(corrections), list(result.settings.get("corrections", ()))
    if unlisted := lacking(earlier, corrections):
        log.warning(
            "the result keeps %s that the file lacks; run the topic again to undo them",
            plural(len(unlisted), "earlier correction"),
        )
    return with_corrections(result, combine(earlier, corrections))


def with_corrections(result: Result, corrections: list[Correction]) -> Result:
    """``result`` with these corrections in place of its own."""
    if corrections == list(result.settings.get("corrections", ())):
        return result
    base = uncorrected(result)
    replay, warnings = replayed(base, corrections), []
    for number, remarks in sorted(replay.remarks.items()):
        warnings.append(f"correction {number} ({describe(corrections[number - 1])}) {'; '.join(remarks)}")
        if warnings[-1] not in result.warnings:
            log.warning("%s: %s", result.topic, warnings[-1])
    chains, merges = replay.drafts.finish()
    return replace(
        base,
        chains=chains,
        merges=merges,
        settings={**base.settings, "corrections": corrections},
        warnings=(*base.warnings, *warnings),
        unedited=result.unedited or (None if result.judgement else result),
    )


def uncorrected(result: Result) -> Result:
    """``result`` before the user's corrections. A result stored in format 1 cannot shed them."""
    if not result.unedited or not result.settings.get("corrections"):
        return result
    before = apply_judgement(result.unedited, result.judgement) if result.judgement else result.unedited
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


def replayed(base: Result, corrections: Sequence[Correction]) -> Replay:
    replay, fixed = Replay(base), by_identity(base.settings.get("corrections", ()))
    for number, (name, correction) in enumerate(by_identity(corrections).items(), 1):
        if name in fixed:
            replay.take_as_done(correction, number)
        elif not correction.get("off"):
            replay.apply(correction, name, number)
    replay.audit()
    return replay
