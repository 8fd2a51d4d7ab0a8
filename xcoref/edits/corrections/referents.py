"""Keeping each referent inside one chain after mentions have moved."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from xcoref.core.records.chains import Chain, Mention
from xcoref.core.records.wording import one_line, typical, wording


def mend_referents(chains: Sequence[Chain], homes: Mapping[int, str], mark: str) -> tuple[Chain, ...]:
    """A referent that now lies in several chains keeps its id in one; ``homes`` has each mention's old chain.

    Any other part joins the referent of its new chain that has its wording, and pronouns join the largest.
    A part that fits none becomes a referent, with ``mark`` in its id.
    """
    parts: dict[str, dict[str, list[Mention]]] = {}
    for chain in chains:
        for m in chain.mentions:
            parts.setdefault(m.referent, {}).setdefault(chain.id, []).append(m)
    keepers = {
        referent: min(found, key=lambda c: (homes[found[c][0].id] != c, -len(found[c]), found[c][0].id))
        for referent, found in parts.items()
        if referent and len(found) > 1
    }
    touched = {chain_id for referent in keepers for chain_id in parts[referent]}
    return tuple(_mended(chain, keepers, mark) if chain.id in touched else chain for chain in chains)


def _mended(chain: Chain, keepers: Mapping[str, str], mark: str) -> Chain:
    labels: dict[int, tuple[str, str]] = {}
    by_wording: dict[str, tuple[str, str]] = {}
    referents = chain.referents
    strays = [r for r in referents if keepers.get(r.id, chain.id) != chain.id]
    # Those that stay come first, then the strays that have a noun.
    for referent in sorted(referents, key=lambda r: (r in strays, all(m.pronoun for m in r.mentions))):
        main, keys = typical(referent.mentions), [wording(m.text) for m in referent.mentions]
        named = referent.id not in keepers or wording(referent.name) in keys
        label = referent.id, referent.name if named else one_line(main.text)
        if referent in strays:
            kin = (
                next(iter(by_wording.values()), None) if main.pronoun else by_wording.get(wording(main.text))
            )
            label = kin or (f"{referent.id}{mark}{chain.id}", label[1])
        for m, key in zip(referent.mentions, keys, strict=True):
            labels[m.id] = label
            by_wording.setdefault(key, label)
    mentions = (replace(m, referent=labels[m.id][0], referent_name=labels[m.id][1]) for m in chain.mentions)
    return replace(chain, mentions=tuple(mentions))
