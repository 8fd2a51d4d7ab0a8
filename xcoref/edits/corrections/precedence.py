"""The user's corrections win over a judge that came later.

Most list their mentions and are applied after the judge, which settles it. A name belongs to a whole chain,
so the judge may neither dissolve a named chain in another nor drown it in newcomers.
"""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from contextlib import suppress

from xcoref.core.records.judgement import Judgement
from xcoref.core.records.result import Result
from xcoref.core.records.wording import typical
from xcoref.edits.corrections.anchors import Anchors
from xcoref.edits.corrections.drafts import Drafts
from xcoref.edits.corrections.file import title
from xcoref.edits.corrections.history import Correction
from xcoref.edits.corrections.judged import apply_judgement
from xcoref.edits.corrections.references import NoMatch, References


def judgement_key(judgement: Judgement) -> str:
    """A rename that was made on the judge's chains records this, and takes them as they are."""
    moves = [(placement.mentions, placement.anchor) for placement in judgement.placements]
    return f"{zlib.crc32(repr(moves).encode()):08x}"


def overruled(sieved: Result, judgement: Judgement, corrections: Sequence[Correction]) -> set[int]:
    """The mentions that stay where the sieves put them, although the judge would move them."""
    key = judgement_key(judgement)
    renames = [
        c for c in corrections if c["action"] == "rename" and not c.get("off") and c.get("judged") != key
    ]
    if not (renames and judgement.placements):
        return set()
    anchors, judged = Anchors(sieved), apply_judgement(sieved, judgement)
    drafts = Drafts(judged)
    before, after = References(anchors, Drafts(sieved)), References(anchors, drafts)
    moved = {n for placement in judgement.placements for n in placement.mentions}
    kept: set[int] = set()
    for reference in (rename["chain"] for rename in renames):
        with suppress(NoMatch):
            own = before.chain(reference)
            if isinstance(reference, str):
                merged = drafts.of(typical(own.mentions))
                saw_merged = merged.chain.name == title(reference) or own.chain.name != title(reference)
            else:
                merged = after.chain(reference)
                saw_merged = after.size_gap(reference, merged) < before.size_gap(reference, own)
            members, together = {m.id for m in own.mentions}, {m.id for m in merged.mentions}
            if saw_merged or together <= members:
                continue
            if members & together <= moved:
                kept |= members & together
            elif after.swallowed(reference, merged):
                kept |= (together - members) & moved
    return kept
