"""Each draft's status, and which statuses are used."""

from __future__ import annotations

import re
from collections.abc import Sequence

from xcoref.core.records.wording import one_line
from xcoref.reading import limits
from xcoref.reading.duplicates import find_copies
from xcoref.reading.fields import is_url
from xcoref.reading.language import other_language
from xcoref.reading.records import URLS_ONLY, Draft
from xcoref.reading.remarks import remarks

# A wire story that an outlet ran, and the opening of a paywalled one, are still that outlet's wording.
# A "repeat" is a duplicate that one outlet gave twice, word for word; it would only double the counts.
KEEP = {
    "all": frozenset({"read", "paywalled", "duplicate", "repeat", "not-english", "empty"}),
    "usable": frozenset({"read", "paywalled", "duplicate"}),
    "clean": frozenset({"read"}),
}
_PAYWALL = re.compile(
    r"\b(?:subscribe|sign (?:in|up)|log ?in|register)\b[^.\n]{0,50} to (?:continue|keep) reading\b"
    r"|\b(?:subscribe|sign in|log ?in)\b[^.\n]{0,30} to (?:read (?:the|this|more|on)\b|unlock|continue\.)"
    r"|\bto (?:continue reading|keep reading|read (?:the full|the rest of|this))\b[^.\n]{0,50}"
    r"\b(?:subscri|sign|log ?in|register)\w*"
    r"|\balready (?:a subscriber|have an account|a member)\?"
    r"|\b(?:article|story|content) is (?:only |exclusively )?"
    r"(?:for|available (?:only )?to|reserved for|exclusive to) (?:\w+ ){0,2}(?:subscribers|members)"
    r"|\bsubscribers only\b|\bcontinue reading with\b|\breached your [^.\n]{0,30}(?:limit|free articles)"
    r"|\[\+\d+ chars\]",
    re.IGNORECASE,
)
_TAIL = 500
_STUB_WORDS, _ELLIPSIS_WORDS = 400, 120
# A prompt that stands alone on the last line needs no more words to be one.
_LAST_LINE = re.compile(
    r"\W*(?:(?:subscribe|sign in|log ?in|register)(?: now)? to (?:continue|read)"
    r"|(read (?:more|on|the full \w+)|continue reading|keep reading))\W*",
    re.IGNORECASE,
)


def screen(drafts: Sequence[Draft]) -> None:
    """Mark what is too long, empty, foreign, cut off or copied. The first that applies is the status."""
    for draft in drafts:
        if draft.status == "read" and (fault := _fault(draft)):
            draft.mark(*fault)
        if draft.status in ("read", "paywalled"):
            draft.notes += remarks(draft.text)
    for copy in find_copies([draft for draft in drafts if draft.status in ("read", "paywalled")]):
        original = copy.original.id
        if copy.repeat:
            copy.draft.mark("repeat", f"repeats {original!r} of the same outlet word for word")
        elif copy.draft.status == "read":
            copy.draft.mark("duplicate", f"shares {copy.share:.0%} of its wording with {original!r}")


def is_used(draft: Draft, keep: str) -> bool:
    return draft.status in KEEP[keep] and bool(draft.text.strip())


def _fault(draft: Draft) -> tuple[str, str] | None:
    text = draft.text.strip()
    if len(text) > limits.ARTICLE_CHARACTERS:
        return "failed", limits.too_long(len(text))
    if not text:
        return "empty", "has no text"
    if is_url(text.removeprefix(draft.title)):
        return "failed", URLS_ONLY
    if language := other_language(text):
        reason = f"seems to be in another language ({language}), not English; --keep all reads it"
        return "not-english", reason
    words = len(text.split())
    if words < _STUB_WORDS and (prompt := _PAYWALL.search(one_line(text[-_TAIL:]))):
        return "paywalled", f"seems cut off by a paywall after {words} words: it says {prompt[0]!r}"
    last = _LAST_LINE.fullmatch(text.rpartition("\n")[2])
    if last and words < (_ELLIPSIS_WORDS if last[1] else _STUB_WORDS):
        return "paywalled", f"seems cut off by a paywall after {words} words: it says {last[0].strip()!r}"
    if 15 < words < _ELLIPSIS_WORDS and text.endswith(("...", "…", "[…]", "[...]")):
        return "paywalled", f"seems cut off by a paywall: it breaks off after {words} words"
    return None
