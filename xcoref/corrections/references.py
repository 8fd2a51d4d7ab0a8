"""Finding the chain that a correction names. The report's assets/anchors.js does the same."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from xcoref.corrections.anchors import Anchors
from xcoref.corrections.drafts import Draft, Drafts
from xcoref.corrections.file import title
from xcoref.records.chains import Mention
from xcoref.records.wording import wording


class NoMatch(Exception):
    """Why a correction does not fit this result."""


class References:
    def __init__(self, anchors: Anchors, drafts: Drafts) -> None:
        self._anchors, self._drafts = anchors, drafts
        self.applied: set[str] = set()  # the ids of the corrections so far
        self.made: dict[str, Draft] = {}  # the chains that splits made, by the split's id
        self.guests: set[int] = set()  # mentions that the user brought into their chain

    def chain(self, reference: Any, by_wordings: bool = False) -> Draft:
        """The chain with most of the reference's mentions, or else with its name or wording.

        With ``by_wordings``, the listed wordings stand in for mentions that are all gone.
        """
        name = title(reference)
        if made := self._made(reference):
            return made
        if isinstance(reference, str) or not (reference.get("mentions") or reference.get("examples")):
            holders = [d for d in self._drafts.current() if d.chain.name == name][:1]
            holders = holders or [self._drafts.of(m) for m in self._anchors.worded(name)]
            if not holders:
                raise NoMatch(f"no chain has the name or wording “{name}”")
            return Counter(holders).most_common(1)[0][0]
        found = self._seen(reference)
        if not found and by_wordings:
            found = [m for text in reference.get("wordings", ()) for m in self._anchors.worded(text)]
        if not found:
            raise NoMatch(f"none of the mentions quoted for “{name}” is found")
        return Counter(map(self._drafts.of, found)).most_common(1)[0][0]

    def is_guessed(self, reference: Any) -> bool:
        """Whether only its wordings are left to find the chain by."""
        if isinstance(reference, str) or not (reference.get("mentions") or reference.get("examples")):
            return False
        return not self._made(reference) and not self._seen(reference)

    def own(self, draft: Draft) -> list[Mention]:
        """What makes a chain the one it is: its nouns, without those that the user brought in."""
        natives = [m for m in draft.mentions if m.id not in self.guests] or draft.mentions
        return [m for m in natives if not m.pronoun] or natives

    def swallowed(self, reference: Any, draft: Draft) -> bool:
        """Whether the chain that the user saw is now a lesser part of ``draft``."""
        if isinstance(reference, str) or not reference.get("wordings") or self._made(reference):
            return False
        if "size" in reference:
            nouns, docs = self.own(draft), {m.doc for m in self._seen(reference)}
            if sum(m.doc in docs for m in nouns) > 3 * reference["size"] + 2:
                return True
        else:
            nouns = [m for m in draft.mentions if not m.pronoun] or draft.mentions
        counts = Counter(wording(m.text) for m in nouns)
        known = [counts[key] for key in set(map(wording, reference["wordings"]))]
        commonest = max(counts.values())
        return 2 * max(known) < commonest or (max(known) < commonest and 2 * sum(known) < len(nouns))

    def _seen(self, reference: Any) -> Sequence[Mention]:
        if "mentions" in reference:
            return self._anchors.listed(reference["mentions"])
        return self._anchors.quoted(reference.get("examples", ()))

    def _made(self, reference: Any) -> Draft | None:
        if isinstance(reference, str) or "made_by" not in reference:
            return None
        if reference["made_by"] not in self.applied:
            raise NoMatch(f"“{title(reference)}” came from a correction that is missing, off or not applied")
        made = self.made.get(reference["made_by"])
        return made.survivor if made and made.survivor.mentions else None
