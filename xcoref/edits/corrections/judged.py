"""A judgement applied to the sieves' result. Merges stay a tree, and a referent stays in one chain."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count

from xcoref.core.records.chains import Chain, ChainType, Mention, Merge
from xcoref.core.records.judgement import JUDGE, Judgement, Placement
from xcoref.core.records.result import Result
from xcoref.core.records.wording import one_line, typical, wording
from xcoref.edits.corrections.referents import mend_referents

SCORE = 0.7  # a judge gives no score; its links rank below sure rules, and above guesses


def apply_judgement(sieved: Result, judgement: Judgement, overruled: Container[int] = ()) -> Result:
    """The result with the judge's changes, but to the mentions ``overruled``. A failed judgement has none."""
    source = {m.id: chain for chain in sieved.chains for m in chain.mentions}
    home = {n: chain.id for n, chain in source.items()}
    hosts, numbers = {chain.id: chain for chain in sieved.chains}, count(1)
    moves: dict[int, Placement] = {}
    for placement in judgement.placements:
        target = home[placement.anchor]
        if placement.anchor in placement.mentions:
            target = f"j{next(numbers)}"
            hosts[target] = source[placement.anchor]
        else:
            moves.update(dict.fromkeys(placement.mentions, placement))
        home.update(dict.fromkeys(placement.mentions, target))
    home = {n: source[n].id if n in overruled else name for n, name in home.items()}
    moves = {n: placement for n, placement in moves.items() if n not in overruled}
    strict = sieved.settings.get("granularity") == "identity"
    mentions, chains = sieved.mentions, []
    for name, group in _grouped(mentions, lambda m: home[m.id]).items():
        host = hosts[str(name)]
        title = name_of([m for m in group if m.id not in moves] or group, host)
        group = [replace(m, confidence=min(m.confidence, SCORE)) if m.id in moves else m for m in group]
        page, kind = (host.page, host.type) if title == host.name else ("", type_of(group, host))
        chains.append(replace(host, id=str(name), name=title, type=kind, page=page, mentions=tuple(group)))
    chains = list(mend_referents(chains, {n: chain.id for n, chain in source.items()}, "j"))
    if strict:
        chains = [_one_referent(chain, moves) for chain in chains]
    chains.sort(key=lambda chain: -len(chain.mentions))
    merges = _merges(sieved, mentions, home, source, moves, judgement.model, strict)
    return replace(
        sieved,
        chains=tuple(chains if judgement.placements else sieved.chains),
        merges=merges if judgement.placements else sieved.merges,
        models=sieved.models if judgement.failure else {**sieved.models, JUDGE: judgement.model},
        warnings=(*sieved.warnings, *judgement.warnings),
        judgement=judgement,
        unedited=sieved,
    )


def name_of(mentions: Sequence[Mention], chain: Chain) -> str:
    """What to call a piece of a chain: as the chain, unless that wording has gone elsewhere."""
    key = wording(chain.name)
    if any(wording(m.text) == key for m in mentions):
        return chain.name
    if 2 * len(mentions) > len(chain.mentions) and all(wording(m.text) != key for m in chain.mentions):
        return chain.name
    return one_line(typical(mentions).text)


def type_of(mentions: Sequence[Mention], chain: Chain) -> ChainType:
    """The type of a piece of a chain: that of its names, or else of its nouns, or else the chain's."""
    types = [m.own_type for m in mentions if m.own_type]
    names = [kind for kind in types if kind.endswith(("-ne", "-nes"))]
    return ChainType(Counter(names or types).most_common(1)[0][0]) if types else chain.type


def _one_referent(chain: Chain, moved: Container[int]) -> Chain:
    """Under strict identity, what the judge joins is one referent."""
    if not any(m.id in moved for m in chain.mentions):
        return chain
    referent = min(chain.mentions, key=lambda m: m.id in moved).referent
    mentions = (replace(m, referent=referent, referent_name=chain.name) for m in chain.mentions)
    return replace(chain, mentions=tuple(mentions))


def _grouped(
    mentions: Iterable[Mention], key: Callable[[Mention], Hashable]
) -> dict[Hashable, list[Mention]]:
    groups = defaultdict(list)
    for mention in mentions:
        groups[key(mention)].append(mention)
    return groups


def _merges(
    sieved: Result,
    mentions: Sequence[Mention],
    home: Mapping[int, str],
    source: Mapping[int, Chain],
    moves: Mapping[int, Placement],
    model: str,
    strict: bool,
) -> tuple[Merge, ...]:
    """The sieves' merges that still hold, links across the gaps that the judge left, and its own links."""
    from scipy.cluster.hierarchy import DisjointSet  # slow to import, and most runs have no judge

    joined = DisjointSet(home)
    merges = [m for m in sieved.merges if home[m.left] == home[m.right] and joined.merge(m.left, m.right)]
    reason = f"The sieves joined them through a mention that the judge ({model}) put elsewhere."
    levels: dict[str, Callable[[Mention], Hashable]] = {
        "referent": lambda m: (home[m.id], source[m.id].id, m.referent),
        "concept": lambda m: (home[m.id], source[m.id].id),
    }
    for level, key in levels.items():
        for group in _grouped(mentions, key).values():
            first = typical(group).id
            merges += [
                Merge(JUDGE, "left-together", SCORE, first, m.id, reason, level)
                for m in sorted(group, key=lambda m: m.pronoun)
                if joined.merge(first, m.id)
            ]
    level = "referent" if strict else "concept"
    for group in _grouped((m for m in mentions if m.id in moves), lambda m: id(moves[m.id])).values():
        placement, here = moves[group[0].id], home[group[0].id]
        # An anchor that the user's correction kept back is replaced by one that went.
        anchor = next(n for n in (placement.anchor, *home) if home[n] == here)
        merges += [
            Merge(JUDGE, "same-concept", SCORE, anchor, m.id, placement.reason, level)
            for m in (typical(group), *group)
            if joined.merge(anchor, m.id)
        ]
    return tuple(merges)
