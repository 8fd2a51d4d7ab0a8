"""The one clustering routine: merge the pair of chains with the most evidence, until none has enough."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from operator import attrgetter

import numpy as np

from xcoref.core.records.wording import shorten
from xcoref.methods.cascade.partition import Cluster, Link, Partition
from xcoref.methods.cascade.strategies import blocks, unit_rows
from xcoref.methods.default.constraints import Constraints, Mark
from xcoref.methods.default.evidence import EVIDENCE
from xcoref.methods.default.pairs import Pairs
from xcoref.methods.default.phrase import SORTS, Phrase
from xcoref.methods.default.weights import probability
from xcoref.resources.matrices import TypeMatrix

BLOCK = 500  # chains compared at once
_PASSES = 2  # over more chains than that
_TRIES = 30  # partners that one chain may be refused, before it stops looking
_STALE = 20  # rows that are brought up to date one by one after a merge, before all are at once
_SAMPLE = 6  # the phrases of a chain that are tried as the end of a link


@dataclass(frozen=True)
class Step:
    """One weighing of the evidence. Two chains merge if the weighted sum reaches ``threshold``."""

    rule: str
    weights: Mapping[str, float]  # by the names in EVIDENCE
    threshold: float
    marks: Callable[[Phrase], Iterable[Mark]]  # those of a phrase that bind in this step

    def margins(self, pairs: Pairs) -> np.ndarray:
        total = np.full((len(pairs.chains[pairs.rows]), len(pairs.chains)), -self.threshold, np.float32)
        for name, weight in self.weights.items():
            if weight:
                total += weight * EVIDENCE[name].compute(pairs)
        return total


class Clustering:
    """The matrix and the constraints can each bar a merge."""

    def __init__(self, chains: Partition, matrix: TypeMatrix, phrases: Sequence[Phrase]) -> None:
        self._chains, self._matrix = chains, matrix
        self._phrases = {phrase.mention: phrase for phrase in phrases if phrase.mention not in chains.applied}
        self._marks: dict[Cluster, Constraints] = {}

    def by_word(self, step: Step, key: Callable[[Phrase], Hashable]) -> Iterator[Link]:
        """Compare chains by their phrases of one head word, commonest word first."""
        filed: dict[Hashable, list[Phrase]] = {}
        for phrase in self._phrases.values():
            if phrase.key:
                filed.setdefault(key(phrase), []).append(phrase)
        for phrases in sorted((alike for alike in filed.values() if len(alike) > 1), key=len, reverse=True):
            earlier = 0
            for _ in range(_PASSES):
                rows = sorted(self._by_chain(phrases), key=len, reverse=True)
                if len(rows) == earlier:  # nothing has merged, so the blocks would be the same
                    break
                for start in range(0, len(rows), BLOCK):
                    yield from self._merge(rows[start : start + BLOCK], step)
                if (earlier := len(rows)) <= BLOCK:
                    break

    def by_meaning(self, step: Step) -> Iterator[Link]:
        """Compare whole chains. Many are cut into blocks of like words, so that the cost stays linear."""
        for seed in range(_PASSES):
            rows = self._by_chain(self._phrases.values())
            for block in blocks(_directions(rows), BLOCK, seed) if len(rows) > BLOCK else [range(len(rows))]:
                yield from self._merge([rows[n] for n in block], step)
            if len(rows) <= BLOCK:
                break

    def _by_chain(self, phrases: Iterable[Phrase]) -> list[list[Phrase]]:
        rows: dict[Cluster, list[Phrase]] = {}
        for phrase in phrases:
            rows.setdefault(self._chains.of(phrase.mention), []).append(phrase)
        return list(rows.values())

    def _merge(self, rows: list[list[Phrase]], step: Step) -> Iterator[Link]:
        if len(rows) < 2:
            return
        clusters, pairs = [self._chains.of(row[0].mention) for row in rows], Pairs(rows)
        margins = step.margins(pairs)
        np.fill_diagonal(margins, -np.inf)
        best = margins.max(axis=1)  # a row is brought up to date when it comes first
        refused, stale = [0] * len(rows), 0
        while (top := best.item(a := int(best.argmax()))) >= 0:
            row = margins[a]
            while (margin := row.item(b := int(row.argmax()))) >= top:
                if self._may_merge(clusters[a], clusters[b], step):
                    break
                row[b] = margins[b, a] = -np.inf
                refused[a] += 1
                if refused[a] == _TRIES:
                    row[:] = -np.inf
            if margin < top:
                best[a] = margin
                if (stale := stale + 1) == _STALE:  # many alike rows had the same best partner
                    best = np.minimum(best, margins.max(axis=1))
            else:
                a, b = (a, b) if len(clusters[a]) >= len(clusters[b]) else (b, a)
                pairs.rows = slice(a, a + 1)
                yield _link(pairs, b, step, float(margins[a, b]))
                self._marks[clusters[a]].absorb(self._marks.pop(clusters[b]))
                pairs.join(a, b)
                barred = np.isinf(margins[a]) | np.isinf(margins[b])
                fresh = -np.inf if barred.all() else step.margins(pairs)[0]
                margins[a] = margins[:, a] = np.where(barred, -np.inf, fresh)
                margins[b] = margins[:, b] = -np.inf
                best = np.maximum(best, margins[a])
                best[b], stale = -np.inf, 0

    def _may_merge(self, a: Cluster, b: Cluster, step: Step) -> bool:
        if not (self._chains.may_merge(a, b) and self._matrix.allows(a.type, b.type)):
            return False
        return not self._marks_of(a, step).clashes(self._marks_of(b, step))

    def _marks_of(self, chain: Cluster, step: Step) -> Constraints:
        """Read on demand, since most chains never find a partner."""
        if (marks := self._marks.get(chain)) is None:
            own = [Constraints(step.marks(self._phrases[m])) for m in chain.mentions if m in self._phrases]
            self._marks[chain] = marks = own[0]
            for other in own[1:]:
                marks.absorb(other)
        return marks


def _directions(rows: Sequence[Sequence[Phrase]]) -> np.ndarray:
    """Each chain's meaning and sort, as one vector."""
    meanings = [[phrase.meaning.vector for phrase in row if phrase.meaning] for row in rows]
    nothing = 0 * next((vectors[0] for vectors in meanings if vectors), np.zeros(1, np.float32))
    sorts = np.eye(len(SORTS), dtype=np.float32)[[SORTS.index(row[0].sort) for row in rows]]
    return unit_rows(np.hstack([unit_rows(np.array([sum(v, nothing) for v in meanings])), sorts]))


def _link(pairs: Pairs, b: int, step: Step, margin: float) -> Link:
    """A link between the two phrases that match best, with the strongest evidence as its reason."""
    ours, theirs = _sample(pairs.chains[pairs.rows][0]), _sample(pairs.chains[b])
    ends = list(product(ours, theirs))
    left, right = max(ends, key=lambda pair: _match(*pair)) if len(ends) > 1 else ends[0]
    if step.rule.startswith("same-"):
        reason = f"the same head word, “{left.key}”, and nothing that sets them apart"
    else:
        telling = [
            (name, weight) for name, weight in step.weights.items() if weight > 0 and EVIDENCE[name].reason
        ]
        parts = {
            n: w * np.broadcast_to(EVIDENCE[n].compute(pairs), (1, len(pairs.chains)))[0, b]
            for n, w in telling
        }
        strongest = [name for name in sorted(parts, key=lambda name: -parts[name])[:2] if parts[name] > 0]
        both = " and ".join(f"“{shorten(phrase.mention.text, 40)}”" for phrase in (left, right))
        reason = f"{both}: {', and '.join(EVIDENCE[name].reason for name in strongest)}"
    return Link(left.mention, right.mention, step.rule, probability(margin), reason)


def _sample(phrases: Sequence[Phrase]) -> Sequence[Phrase]:
    nouns = list(filter(attrgetter("is_noun"), phrases)) or phrases
    return nouns[:: 1 + len(nouns) // _SAMPLE]


def _match(a: Phrase, b: Phrase) -> float:
    words = float(a.meaning.vector @ b.meaning.vector) if a.meaning and b.meaning else 0
    ours, theirs = a.context, b.context
    return words + sum([ours[feature] * theirs[feature] for feature in filter(theirs.__contains__, ours)])
