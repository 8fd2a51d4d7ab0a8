"""What the corrections so far have decided, and later ones must respect."""

from __future__ import annotations

from collections.abc import Iterable

from xcoref.core.records.chains import Mention
from xcoref.edits.corrections.drafts import Draft, Drafts


class Decisions:
    def __init__(self) -> None:
        self.placed: set[int] = set()  # mentions that the user has seen and decided on
        self.in_targets: set[int] = set()  # mentions by which a target chain was found, which must stay there
        self.removed: dict[Mention, tuple[Draft, int]] = {}  # from which chain, by which correction
        self.uncoded: dict[int, set[str]] = {}  # the codebook's concepts that a mention is not
        self.named: dict[Draft, int] = {}  # the number of the correction that named a chain
        self.refusals: list[tuple[Draft, list[Mention]]] = []  # a chain, and the mentions kept out of it

    def place(self, mentions: Iterable[Mention]) -> None:
        for mention in mentions:
            self.placed.add(mention.id)
            self.removed.pop(mention, None)

    def enforce_removals(self, drafts: Drafts) -> None:
        """Take out again a removed mention that a later merge brought back."""
        for mention, (source, number) in self.removed.items():
            if drafts.of(mention) is source.survivor and mention.id in self.placed:
                drafts.scatter([mention], f"u{number}_m{mention.id}")
