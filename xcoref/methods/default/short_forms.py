"""Forms of one name that S2 leaves apart: "the Rovers" and "Leeds Rovers", "Acme" and "Acme Bank"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from xcoref.analysis.bearers import Bearer
from xcoref.analysis.topic import Analysis
from xcoref.cascade.partition import Link, Partition
from xcoref.methods.default.anchors import Anchors
from xcoref.records.candidates import Candidate
from xcoref.resources.matrices import TypeMatrix

Parts = tuple[str, ...]


def name_links(
    analysis: Analysis, chains: Partition, matrix: TypeMatrix, mentions: Sequence[Candidate]
) -> Iterator[Link]:
    """People's names are left to S2, which knows namesakes."""
    named: dict[Parts, list[Candidate]] = defaultdict(list)
    bearers: dict[Parts, Bearer] = {}
    for mention in mentions:
        traits = analysis.traits(mention)
        if traits.name and traits.bearer and (traits.category != "people" or traits.plural):
            parts = tuple(_spelt(part) for part in traits.name.parts)
            named[parts].append(mention)
            bearers.setdefault(parts, traits.bearer)
    longer: dict[Parts, list[Parts]] = defaultdict(list)
    for parts, bearer in bearers.items():
        if bearer.category != "person" and not bearer.relation:
            for short in _short_forms(analysis, parts):
                if short in bearers and _may_shorten(bearers[short], bearer):
                    longer[short].append(parts)
    anchors = Anchors(chains, matrix)
    for parts in sorted(named, key=len, reverse=True):
        for mention in named[parts]:
            yield from anchors.join(parts, mention, "same-spelling", 0.9, "the names are spelt alike")
        full = {chains.of(named[other][0]): named[other][0] for other in longer[parts]}
        if len(full) == 1:
            ((cluster, anchor),) = full.items()
            own = chains.of(named[parts][0])
            if matrix.allows(cluster.type, own.type) and _alternate(cluster.mentions, own.mentions):
                reason = "a short form that fits no other name in the articles"
                yield Link(anchor, named[parts][0], "short-form", 0.8, reason)


def _spelt(part: str) -> str:
    """British and American outlets respell the "Centre" or "Theatre" in a name."""
    return part[:-2] + "er" if part.endswith("tre") else part


def _short_forms(analysis: Analysis, parts: Parts) -> Iterator[Parts]:
    """Without its first words, without the common nouns that end it, or as initials."""
    wordnet = analysis.nouns.wordnet
    for cut in range(1, len(parts)):
        if "of" not in parts[:cut]:
            yield parts[cut:]
        if all(map(wordnet.is_common_word, parts[cut:])) and "of" not in parts[cut:]:
            yield parts[:cut]
    if len(parts) > 1:
        yield ("".join(part[0] for part in parts),)


def _may_shorten(short: Bearer, full: Bearer) -> bool:
    """A person, a town or a parliament is not what is named after it."""
    if short.relation or short.category == "person":
        return False
    return short.category != "place" or full.category == "place"


def _alternate(a: Sequence[Candidate], b: Sequence[Candidate]) -> bool:
    """Whether some article uses both forms, and they mostly stand in different sentences."""
    if {m.document for m in a}.isdisjoint(m.document for m in b):
        return False
    ours, theirs = ({(m.document, m.head.sentence) for m in side if not m.is_pronoun} for side in (a, b))
    return len(ours & theirs) <= min(len(ours), len(theirs)) / 2
