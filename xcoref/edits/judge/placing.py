"""The judge's answers to the changes that they ask for.

Each id follows the largest chain of its concept. Where the parts of a story disagree, the answer that saw
the most mentions of the id wins, so one stray answer cannot fuse two concepts that the others keep apart.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from xcoref.core.records.chains import Chain, Mention
from xcoref.core.records.judgement import Placement
from xcoref.core.records.wording import shorten, typical
from xcoref.edits.corrections.judged import name_of
from xcoref.edits.judge.inventory import Inventory
from xcoref.edits.judge.replies import Answer


def place(inventory: Inventory, answers: Sequence[Answer], model: str) -> tuple[Placement, ...]:
    """New chains come first, and then the moves, so that no anchor moves after it was used."""
    leaders = _leaders(inventory, answers)
    followed, apart = inventory.with_pronouns(), _kinds_stay_apart(inventory)
    groups: dict[tuple[str, str], list[tuple[Chain, list[Mention], bool]]] = defaultdict(list)
    for chain in inventory.result.chains:
        home, pieces = leaders.get(chain.id, chain.id), defaultdict(list)
        for mention in chain.mentions:
            entry = followed.get(mention.id)
            pieces[leaders.get(entry.id, home) if entry else home].append(mention)
        rest = home if home in pieces else max(pieces, key=lambda leader: len(pieces[leader]))
        for leader, mentions in pieces.items():
            groups[leader, mentions[0].kind if apart else ""].append((chain, mentions, leader == rest))
    leaving, joining = [], []
    for group in groups.values():
        (chain, mentions, stays), *others = sorted(group, key=lambda piece: -len(piece[1]))
        anchor, name = typical(mentions).id, name_of(mentions, chain)
        if not stays:
            reason = f"The judge ({model}) took “{shorten(name, 80)}” out of “{shorten(chain.name, 80)}”."
            leaving.append(Placement(_ids(mentions), anchor, name if others else "", reason))
        for source, moved, _ in others:
            what = f"“{shorten(name_of(moved, source), 80)}”"
            origin = "" if len(moved) == len(source.mentions) else f" from “{shorten(source.name, 80)}”"
            reason = f"The judge ({model}) put {what}{origin} with “{shorten(name, 80)}”."
            joining.append(Placement(_ids(moved), anchor, name, reason))
    return (*leaving, *joining)


def _leaders(inventory: Inventory, answers: Sequence[Answer]) -> dict[str, str]:
    """For each id that the judge used, the id that stands for its concept."""
    rank = inventory.rank
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for answer in answers:
        for names in [*answer.concepts, *([name] for name in answer.out)]:
            leader = min(names, key=rank.__getitem__)
            for name in names:
                votes[name][leader] += 1 + answer.prompt.weights[name]
    leaders: dict[str, str] = {}
    for name in sorted(votes, key=rank.__getitem__):
        # On a tie the smaller leader wins, and the id itself is the smallest.
        leader = max(votes[name].items(), key=lambda vote: (vote[1], rank[vote[0]]))[0]
        leaders[name] = leaders.get(leader, leader)
    return leaders


def _kinds_stay_apart(inventory: Inventory) -> bool:
    """Given mentions of different kinds never merge. If the sieves mixed them, no kinds were given."""
    result = inventory.result
    given = result.settings.get("mentions") == "given"
    return given and all(len({m.kind for m in chain.mentions}) == 1 for chain in result.chains)


def _ids(mentions: Sequence[Mention]) -> tuple[int, ...]:
    return tuple(m.id for m in mentions)
