"""Finding the chain that a correction names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from xcoref.core.records.chains import Mention
from xcoref.core.records.wording import wording
from xcoref.edits.corrections.anchors import Anchors
from xcoref.edits.corrections.drafts import Draft, Drafts
from xcoref.edits.corrections.file import title


class NoMatch(Exception):
    """Why a correction does not fit this result."""


class References:
    def __init__(self, anchors: Anchors, drafts: Drafts) -> None:
        self._anchors, self._drafts = anchors, drafts
        self.applied: set[str] = set()  # the ids of the corrections so far
        self.made: dict[str, Draft] = {}  # the chains that splits made, by the split's id
        self.makers: dict[Draft, str] = {}  # the id of the split or removal that made a chain
        self.moved_in: set[int] = set()  # mentions that the user brought into their chain
        self.unseen: set[int] = set()  # mentions that were elsewhere when the user described their chain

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
        natives = [m for m in draft.mentions if m.id not in self.moved_in] or draft.mentions
        natives = [m for m in natives if m.id not in self.unseen] or natives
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

    def lost_in(self, reference: Any, draft: Draft) -> bool:
        """Whether ``draft`` has swallowed the chain that the user saw, and goes by another name."""
        return title(reference) != draft.chain.name and self.swallowed(reference, draft)

    def size_gap(self, reference: Any, draft: Draft) -> int:
        """By how many nouns ``draft`` differs from the chain that the user saw, in the sampled articles."""
        docs = {m.doc for m in self._seen(reference)}
        return abs(sum(m.doc in docs for m in self.own(draft)) - reference.get("size", 0))

    def is_whole(self, reference: Any, draft: Draft, listed: Sequence[Mention]) -> bool:
        """Whether ``draft`` is the chain that the user merged, or a piece of it, and no other concept."""
        if not isinstance(reference, str) and self.made.get(reference.get("made_by", "")) is draft:
            return True
        seen, docs = set(listed), {m.doc for m in listed}
        strangers = [m for m in self.own(draft) if m not in seen]
        if not strangers:
            return True
        known = sum(m in seen for m in draft.mentions)
        return known >= sum(m.doc in docs for m in strangers) and not self.swallowed(reference, draft)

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
