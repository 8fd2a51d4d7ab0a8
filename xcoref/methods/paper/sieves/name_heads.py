"""S2: head-word and compound match of named entities."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from xcoref.core.records.chains import ChainType
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Cluster, Link, Partition
from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.cascade.strategies import absorb
from xcoref.methods.paper.phrases import DistinctPhrase, Word, Wording, tally, wordings, words_of
from xcoref.methods.paper.sieves.common import check_types, compared, index


class _Names:
    """The names among a chain's words. H is heads and appositions, C is heads and compounds."""

    def __init__(self, cluster: Cluster) -> None:
        def names(pick: Callable[[DistinctPhrase], tuple[Word, ...]]) -> dict[str, Wording]:
            return words_of(cluster, lambda phrase: (word for word in pick(phrase) if word.tag))

        self.cluster = cluster
        self.h = names(lambda phrase: (phrase.head, *phrase.appositions))
        self.c = names(lambda phrase: (phrase.head, *phrase.compounds))
        self.compounds = names(lambda phrase: phrase.compounds)
        self.one_word = tally(cluster, lambda p: [p.core] if p.core_is_name and " " not in p.core else [])
        self.leading = names(lambda p: tuple(word for word in p.compounds if word.name == p.head.name))
        phrases = wordings(cluster)
        self.first_core = set(min(phrases, key=lambda phrase: phrases[phrase].first.id).core.split())
        whole = tally(cluster, lambda p: [w.name for w in (p.head, *p.appositions) if w.tag])
        self.fullest = set(max(whole, key=lambda name: (" " in name, whole[name].uses), default="").split())


@dataclass(frozen=True, kw_only=True)
class NameHeads(Sieve):
    """Named chains merge by their heads and compounds: "Brandt" and "Ivo" join "President Ivo Brandt"."""

    min_compound_uses: int
    nested_name_types: tuple[str, ...]

    def __post_init__(self) -> None:
        check_types(self, self.nested_name_types)

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        clusters = [
            cluster
            for cluster in compared(chains, self.matrix)
            if any(w.tag for p in wordings(cluster) for w in (p.head, *p.appositions, *p.compounds))
            or any(phrase.core_is_name for phrase in wordings(cluster))
        ]
        names = {cluster: _Names(cluster) for cluster in clusters}
        by_name = index(
            clusters, lambda cluster: {*names[cluster].h, *names[cluster].one_word, *names[cluster].leading}
        )

        def matches(cluster: Cluster, free: Callable[[Cluster], bool]) -> Iterator[Link]:
            own = names[cluster]
            others = {other for name in (*own.h, *own.c, *own.one_word) for other in by_name.get(name, ())}
            ranked = sorted(filter(free, others), key=lambda other: (-len(other), other.id))
            rivals = [names[other] for other in ranked if self.matrix.allows(cluster.type, other.type)]
            found = [(other, link) for other in rivals if (link := self._match(own, other))]
            yield from (link for _, link in found)
            if all(len(chain.fullest) < 2 for chain in (own, *(other for other, _ in found))):
                yield from islice(filter(None, (_full_name(own, other) for other in rivals)), 1)

        yield from absorb(chains, clusters, matches)

    def _match(self, a: _Names, b: _Names) -> Link | None:
        if shared := [name for name in b.one_word if name in a.one_word]:
            name = shared[0]
            reason = f"both are called “{name}”"
            return Link(a.one_word[name].first, b.one_word[name].first, "same-name", 1.0, reason)
        nests = a.cluster.type == b.cluster.type and a.cluster.type in self.nested_name_types
        heads = [name for name in b.h if name in a.h]
        if heads and self._confirmed(a, b, heads, nests):
            name = heads[0]
            reason = f"both are headed by the name “{name}”"
            return Link(a.h[name].first, b.h[name].first, "same-named-head", 0.9, reason)
        if nests and (parts := [name for name in b.h if name in a.compounds]):
            name = parts[0]
            reason = f"“{name}” is part of the longer name"
            return Link(a.compounds[name].first, b.h[name].first, "part-of-name", 0.8, reason)
        return None

    def _confirmed(self, a: _Names, b: _Names, heads: list[str], nests: bool) -> bool:
        """Whether more than a shared head says that two chains are one."""
        compounds = [name for name in b.c if name in a.c]
        return bool(compounds) and (
            _titles_agree(a, b)
            or max(_uses_as_compound(a, b), _uses_as_compound(b, a)) >= self.min_compound_uses
            or max(len(heads), len(compounds)) >= 2
            or (nests and _nested(a.first_core, b.first_core))
        )


def _full_name(short: _Names, full: _Names) -> Link | None:
    """The paper's example "Kim" and "Kim Jong Un", which the release misses if the short form is commoner."""
    if short.cluster.type is full.cluster.type is ChainType.PERSON_NE:
        for name, wording in short.one_word.items():
            if name in full.leading:
                reason = f"“{name}” is part of the full name"
                return Link(wording.first, full.leading[name].first, "full-name", 0.8, reason)
    return None


def _titles_agree(a: _Names, b: _Names) -> bool:
    """Equal titles, or only one. Wikipedia's search gives nearly every name a title, and the gazetteer few.

    So where a title is missing, the chain's fullest name stands in for it.
    """
    if a.cluster.page and b.cluster.page:
        return a.cluster.page == b.cluster.page
    return bool(a.cluster.page or b.cluster.page) or _nested(a.fullest, b.fullest)


def _uses_as_compound(a: _Names, b: _Names) -> int:
    return sum(b.compounds[name].uses for name in a.h if name in b.compounds)


def _nested(a: set[str], b: set[str]) -> bool:
    return a <= b or b <= a
