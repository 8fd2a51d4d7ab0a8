"""What a rerun has changed in the concepts that the user checked or corrected."""

from __future__ import annotations

from collections.abc import Container, Iterable

from xcoref.core.records.chains import Mention
from xcoref.core.records.wording import plural
from xcoref.edits.corrections.drafts import Draft, Drafts


class Checks:
    def __init__(self) -> None:
        self.made: list[tuple[int, Draft, list[Mention]]] = []  # a check's number, chain and mentions
        self.news: dict[int, tuple[Draft, str]] = {}  # unseen mentions, the chain to ask about, and why
        self.changes: dict[Draft, int] = {}  # how many mentions joined or left a chain since its check

    def note_new(self, mentions: Iterable[Mention], draft: Draft, cause: str) -> None:
        self.news.update((m.id, (draft, cause)) for m in mentions)

    def compare(self, drafts: Drafts, placed: Container[int]) -> dict[int, str]:
        """Compare each checked chain with its latest check. Gives remarks by the check's number."""
        seen, remarks = {m.id for _, _, mentions in self.made for m in mentions}, {}
        self.news = {n: about for n, about in self.news.items() if n not in seen and n not in placed}
        latest = {draft.survivor: (number, mentions) for number, draft, mentions in self.made}
        for draft, (number, mentions) in latest.items():
            new = [m for m in draft.mentions if m.id not in seen and m.id not in placed]
            left = [m for m in mentions if drafts.of(m) is not draft and m.id not in placed]
            self.note_new(new, draft, "New in a concept that you checked")
            self.note_new(left, draft, "No longer in a concept that you checked")
            self.changes[draft] = len(new) + len(left)
            if new or left:
                remarks[number] = (
                    f"is out of date: {plural(len(new), 'mention')} joined and {len(left):,} left"
                )
        return remarks
