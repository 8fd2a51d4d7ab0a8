"""What is known while corrections are applied in turn: the chains, and what the user has decided so far."""

from __future__ import annotations

from collections.abc import Iterable

from xcoref.core.records.chains import Mention
from xcoref.core.records.result import Result
from xcoref.core.records.wording import plural
from xcoref.edits.corrections.anchors import Anchors
from xcoref.edits.corrections.drafts import Draft, Drafts
from xcoref.edits.corrections.references import References


class Replay:
    def __init__(self, base: Result) -> None:
        self.base = base  # the result before any correction
        self.drafts, self.anchors = Drafts(base), Anchors(base)
        self.references = References(self.anchors, self.drafts)
        self.id, self.number = "", 0  # of the correction that is being applied
        self.remarks: dict[int, list[str]] = {}  # by the correction's number
        self.makers: dict[Draft, str] = {}  # the id of the split or removal that made a chain
        self.named: dict[Draft, int] = {}  # the number of the correction that named a chain
        self.placed: set[int] = set()  # mentions that the user has seen and decided on
        self.landmarks: set[int] = set()  # mentions by which a target was found
        self.removed: dict[Mention, tuple[Draft, int]] = {}  # from which chain, by which correction
        self.uncoded: dict[int, set[str]] = {}  # the codebook's concepts that a mention is not
        self.checks: list[tuple[int, Draft, list[Mention]]] = []
        self.refusals: list[tuple[Draft, list[Mention]]] = []
        self.news: dict[int, tuple[Draft, str]] = {}  # unseen mentions, the chain to ask about, and why
        self.checked: dict[Draft, int] = {}  # how many mentions joined or left since the check

    def remark(self, text: str, number: int = 0) -> None:
        self.remarks.setdefault(number or self.number, []).append(text)

    def decided(self, mentions: Iterable[Mention]) -> None:
        for mention in mentions:
            self.placed.add(mention.id)
            self.removed.pop(mention, None)

    def note_new(self, mentions: Iterable[Mention], draft: Draft, cause: str) -> None:
        self.news.update((m.id, (draft, cause)) for m in mentions)

    def audit(self) -> None:
        """Settle what later corrections may have undone, and tell what changed in each checked concept."""
        for mention, (source, number) in self.removed.items():
            if self.drafts.of(mention) is source.survivor and mention.id in self.placed:
                self.drafts.scatter([mention], f"u{number}_m{mention.id}")
        seen = {m.id for _, _, mentions in self.checks for m in mentions}
        self.news = {n: about for n, about in self.news.items() if n not in seen and n not in self.placed}
        latest = {draft.survivor: (number, mentions) for number, draft, mentions in self.checks}
        for draft, (number, mentions) in latest.items():
            new = [m for m in draft.mentions if m.id not in seen and m.id not in self.placed]
            left = [m for m in mentions if self.drafts.of(m) is not draft and m.id not in self.placed]
            self.note_new(new, draft, "New in a concept that you checked")
            self.note_new(left, draft, "No longer in a concept that you checked")
            self.checked[draft] = len(new) + len(left)
            if new or left:
                changes = f"{plural(len(new), 'mention')} joined and {len(left):,} left"
                self.remark(f"is out of date: {changes}", number)
