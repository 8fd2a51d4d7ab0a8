"""The ids among which a judge may choose: one for each chain, and one for each wording of a chain."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass

from xcoref.core.records.chains import Chain, Mention
from xcoref.core.records.result import Result
from xcoref.core.records.wording import by_wording, wording


@dataclass(frozen=True, eq=False)
class Wording:
    """The mentions of one chain that are worded alike. A chain's only wording has the chain's id."""

    id: str
    chain: Chain
    mentions: tuple[Mention, ...]
    ambiguous: bool  # another chain has the same wording


class Inventory:
    """Pronouns have no id. Each goes where the nearest worded mention of its chain goes."""

    def __init__(self, result: Result) -> None:
        self.result = result
        self.wordings: dict[str, list[Wording]] = {}  # by chain, largest first
        self.wording_of: dict[int, Wording] = {}
        worded = [(c, [g for _, g in by_wording(c.mentions) if not g[0].pronoun]) for c in result.chains]
        holders = Counter(wording(group[0].text) for _, groups in worded for group in groups)
        number = 0
        for chain, groups in worded:
            for group in groups:
                number += len(groups) > 1
                name = f"w{number}" if len(groups) > 1 else chain.id
                entry = Wording(name, chain, tuple(group), holders[wording(group[0].text)] > 1)
                self.wordings.setdefault(chain.id, []).append(entry)
                self.wording_of.update((m.id, entry) for m in group)
        # Chains come before wordings, and the larger before the smaller.
        names = [*self.wordings, *(w.id for group in self.wordings.values() for w in group)]
        self.rank = {name: n for n, name in enumerate(dict.fromkeys(names))}

    def with_pronouns(self) -> dict[int, Wording]:
        """The wording that each mention follows, by the mention's id."""
        links = defaultdict(list)
        for merge in self.result.merges:
            links[merge.left].append(merge.right)
            links[merge.right].append(merge.left)
        followed, queue = dict(self.wording_of), sorted(self.wording_of)
        for here in queue:
            for there in links[here]:
                if there not in followed:
                    followed[there] = followed[here]
                    queue.append(there)
        return followed
