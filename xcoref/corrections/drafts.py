"""Chains open to editing. Each edit keeps a chain's merges a tree over its mentions.

The report's assets/editing.js makes the same edits in the browser; a test holds the two together.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from xcoref.corrections.referents import mend_referents
from xcoref.records.chains import Chain, Mention, Merge
from xcoref.records.result import Result
from xcoref.records.wording import one_line, typical, wording

USER = "user"


@dataclass(eq=False)
class Draft:
    chain: Chain  # its name, type and page; ``mentions`` below are the current ones
    mentions: list[Mention]
    merges: list[Merge]
    successor: Draft | None = None  # the chain that it was merged into

    @property
    def survivor(self) -> Draft:
        draft = self
        while draft.successor:
            draft = draft.successor
        return draft

    def change(self, **values: object) -> None:
        self.chain = replace(self.chain, corrected=True, **values)  # type: ignore[arg-type]


class Drafts:
    """A result's chains while corrections are applied."""

    def __init__(self, result: Result) -> None:
        self._homes = {m.id: chain.id for chain in result.chains for m in chain.mentions}
        self._all = [Draft(chain, list(chain.mentions), []) for chain in result.chains]
        self._of = {m.id: draft for draft in self._all for m in draft.mentions}
        self._order = {merge: n for n, merge in enumerate(result.merges)}
        self._counter = count(len(result.merges))
        self._certain: set[int] = set()
        self.user_names: set[str] = set()
        for merge in result.merges:
            self._of[merge.left].merges.append(merge)

    def of(self, mention: Mention) -> Draft:
        return self._of[mention.id]

    def current(self) -> list[Draft]:
        """Largest first."""
        return sorted(
            (d for d in self._all if d.mentions), key=lambda d: (-len(d.mentions), d.mentions[0].id)
        )

    def merge(self, source: Draft, target: Draft) -> None:
        reason = f"You merged “{source.chain.name}” into “{target.chain.name}”."
        self._link(target, "merge", typical(target.mentions).id, typical(source.mentions).id, reason)
        target.merges += source.merges
        self._add(target, source.mentions)
        target.change(page=target.chain.page or source.chain.page)
        source.mentions, source.merges, source.successor = [], [], target

    def move(self, mentions: Sequence[Mention], target: Draft) -> None:
        """Mentions that are in ``target`` already only become certain."""
        self._certain.update(m.id for m in mentions)
        if moved := [m for m in mentions if self.of(m) is not target]:
            anchor = typical(target.mentions).id
            self._take_out(moved)
            for m in moved:
                reason = f"You moved “{one_line(m.text)}” to “{target.chain.name}”."
                self._link(target, "move", anchor, m.id, reason)
            self._add(target, moved)

    def split(self, mentions: Sequence[Mention], chain_id: str, name: str = "") -> Draft:
        """Give some mentions a chain of their own."""
        first, kind = mentions[0], self.of(mentions[0]).chain.type
        self._certain.update(m.id for m in mentions)
        self._take_out(mentions)
        draft = Draft(Chain(chain_id, name or one_line(typical(mentions).text), kind, ()), [], [])
        reason = f"You gave “{draft.chain.name}” a chain of its own."
        for m in mentions[1:]:
            self._link(draft, "split", first.id, m.id, reason)
        self._add(draft, mentions)
        self._all.append(draft)
        return draft

    def scatter(self, mentions: Sequence[Mention], chain_id: str) -> None:
        """Leave each of some mentions of one chain on its own."""
        kind = self.of(mentions[0]).chain.type
        self._certain.update(m.id for m in mentions)
        self._take_out(mentions)
        for n, m in enumerate(mentions, 1):
            self._all.append(Draft(Chain(f"{chain_id}_{n}", one_line(m.text), kind, ()), [], []))
            self._add(self._all[-1], [m])

    def finish(self) -> tuple[tuple[Chain, ...], tuple[Merge, ...]]:
        drafts, chains = self.current(), []
        for draft in drafts:
            mentions = (replace(m, confidence=1.0) if m.id in self._certain else m for m in draft.mentions)
            chains.append(replace(draft.chain, mentions=tuple(mentions)))
        merges = sorted((merge for draft in drafts for merge in draft.merges), key=self._order.__getitem__)
        return mend_referents(chains, self._homes), tuple(merges)

    def _link(self, draft: Draft, rule: str, left: int, right: int, reason: str, score: float = 1.0) -> None:
        draft.merges.append(merge := Merge(USER, rule, score, left, right, reason))
        self._order[merge] = next(self._counter)

    def _add(self, draft: Draft, mentions: Sequence[Mention]) -> None:
        draft.mentions = sorted([*draft.mentions, *mentions], key=lambda m: m.id)
        self._of.update((m.id, draft) for m in mentions)
        draft.change()

    def _take_out(self, mentions: Sequence[Mention]) -> None:
        leaving = {m.id: m for m in mentions}
        for draft in dict.fromkeys(map(self.of, mentions)):
            draft.mentions = [m for m in draft.mentions if m.id not in leaving]
            self._bridge(draft, leaving)
            name = draft.chain.name
            if draft.mentions and name not in self.user_names:
                key = wording(name)
                lost = any(wording(m.text) == key for m in mentions if self.of(m) is draft)
                if lost and not any(wording(m.text) == key for m in draft.mentions):
                    draft.change(name=one_line(typical(draft.mentions).text), page="")
            draft.change()

    def _bridge(self, draft: Draft, leaving: dict[int, Mention]) -> None:
        """Drop the merges of mentions that leave, and rejoin those that were joined through them."""
        neighbours: dict[int, list[tuple[int, float]]] = {}
        for merge in draft.merges:
            for here, there in ((merge.left, merge.right), (merge.right, merge.left)):
                if here in leaving:
                    neighbours.setdefault(here, []).append((there, merge.score))
        draft.merges = [m for m in draft.merges if m.left not in leaving and m.right not in leaving]
        for start in sorted(neighbours):
            gap, staying = [start], []
            for here in gap:
                for there, score in neighbours.pop(here, ()):
                    if there not in leaving:
                        staying.append((there, score))
                    elif there in neighbours:
                        gap.append(there)
            staying.sort()
            reason = f"They were joined through “{one_line(leaving[start].text)}”, which you took out."
            for there, score in staying[1:]:
                self._link(draft, "left-together", staying[0][0], there, reason, min(score, staying[0][1]))
