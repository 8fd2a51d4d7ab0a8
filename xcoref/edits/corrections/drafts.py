"""Chains open to editing. Each edit keeps a chain's merges a tree over its mentions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from xcoref.core.records.chains import Chain, Mention, Merge
from xcoref.core.records.result import Result
from xcoref.core.records.wording import one_line, typical, wording
from xcoref.edits.corrections.judged import name_of, type_of
from xcoref.edits.corrections.referents import mend_referents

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
        self._fields: dict[int, dict[str, Any]] = {}  # new values for mentions, by id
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
        self._make_certain(mentions)
        if moved := [m for m in mentions if self.of(m) is not target]:
            anchor = typical(target.mentions).id
            self._take_out(moved)
            for m in moved:
                reason = f"You moved “{one_line(m.text)}” to “{target.chain.name}”."
                self._link(target, "move", anchor, m.id, reason)
            self._add(target, moved)

    def split(self, mentions: Sequence[Mention], chain_id: str, name: str = "") -> Draft:
        """Give some mentions a chain of their own."""
        first, kind = mentions[0], type_of(mentions, self.of(mentions[0]).chain)
        self._make_certain(mentions)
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
        former = self.of(mentions[0]).chain
        self._make_certain(mentions)
        self._take_out(mentions)
        for n, m in enumerate(mentions, 1):
            self._all.append(
                Draft(Chain(f"{chain_id}_{n}", one_line(m.text), type_of([m], former), ()), [], [])
            )
            self._add(self._all[-1], [m])

    def restore(self, mentions: Sequence[Mention], former: Chain) -> None:
        """Send mentions back to the chain that the sieves gave them, which a judge may have dissolved."""
        home = next((d for d in self._all if d.chain.id == former.id), None)
        if home is None:
            self._all.append(home := Draft(former, [], []))
        home = home.survivor
        if moved := [m for m in mentions if self.of(m) is not home]:
            anchor = typical(home.mentions or moved).id
            self._take_out(moved)
            for m in moved:
                if m.id != anchor:
                    self._link(home, "reject", anchor, m.id, "You rejected the judge's change.")
            self._add(home, moved)
        self._make_certain(mentions)
        for m in former.mentions:
            if self.of(m) is home:  # the judge may have divided its referent
                self.set_fields(m, {"referent": m.referent, "referent_name": m.referent_name})
        if home.chain.id == former.id and home.chain.name not in self.user_names:
            name = name_of(home.mentions, former)
            whole = name == former.name
            kind = former.type if whole else type_of(home.mentions, former)
            home.change(name=name, type=kind, page=former.page if whole else "")

    def set_fields(self, mention: Mention, values: Mapping[str, Any]) -> None:
        self._fields.setdefault(mention.id, {}).update(values)

    def finish(self) -> tuple[tuple[Chain, ...], tuple[Merge, ...]]:
        drafts, chains = self.current(), []
        for draft in drafts:
            mentions = (
                replace(m, **self._fields[m.id]) if m.id in self._fields else m for m in draft.mentions
            )
            chains.append(replace(draft.chain, mentions=tuple(mentions)))
        merges = sorted((merge for draft in drafts for merge in draft.merges), key=self._order.__getitem__)
        return mend_referents(chains, self._homes, "_"), tuple(merges)

    def _make_certain(self, mentions: Sequence[Mention]) -> None:
        for mention in mentions:
            self.set_fields(mention, {"confidence": 1.0})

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
                    kind = type_of(draft.mentions, draft.chain)
                    draft.change(name=one_line(typical(draft.mentions).text), type=kind, page="")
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
