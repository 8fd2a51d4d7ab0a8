"""The points that S4 clusters: distinct bags of a head with its modifiers."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.chains import ChainType
from xcoref.methods.paper.phrases import DistinctPhrase, Word
from xcoref.methods.paper.sieves.groups.thresholds import GroupThresholds
from xcoref.resources.protocols import Embeddings


@dataclass(eq=False)
class Point:
    head: Word
    words: tuple[Word, ...]  # the head comes last
    pool: ChainType  # the type of the chain that its first mention came from
    eligible: bool = False  # it may be part of a core
    named_plural: bool = False
    mentions: list[Candidate] = field(default_factory=list)
    bare: list[Candidate] = field(default_factory=list)  # of the one-word bag that joined it

    @property
    def uses(self) -> int:
        return len(self.mentions) + len(self.bare)

    @property
    def name(self) -> Word | None:
        """At most one name, preferably the head."""
        return next((word for word in reversed(self.words) if word.tag), None)


def make_points(
    mentions: Iterable[tuple[Candidate, DistinctPhrase, ChainType, ChainType]], t: GroupThresholds
) -> list[Point]:
    """From each mention with its phrase, its own type and its former chain's. Equal bags form one point."""
    points: dict[tuple[frozenset[str], bool], Point] = {}
    for mention, phrase, own_type, pool in mentions:
        named_plural = own_type is ChainType.PERSON_NES
        words = (phrase.head,) if named_plural else _bag(phrase, t.max_bag_words)
        key = frozenset(word.folded for word in words), phrase.event
        point = points.get(key) or points.setdefault(key, Point(phrase.head, words, pool))
        point.mentions.append(mention)
        point.eligible |= own_type in t.core_types
        point.named_plural |= named_plural
    return _fold_bare_heads(list(points.values()), t)


def weighted_words(point: Point, embeddings: Embeddings, name_weight: float) -> tuple[tuple[str, float], ...]:
    """The bag with its weights. One pair is fused if the table has it, as word2vec has "asylum_seekers"."""
    bag = [(word.folded, name_weight if word.tag else 1.0) for word in point.words]
    for n in reversed(range(len(bag) - 1)):
        (first, first_weight), (second, second_weight) = bag[n : n + 2]
        if f"{first}_{second}" in embeddings:
            bag[n : n + 2] = [(f"{first}_{second}", max(first_weight, second_weight))]
            break
    return tuple(bag)


def _bag(phrase: DistinctPhrase, max_words: int) -> tuple[Word, ...]:
    modifiers = [word for word in (*phrase.adjectives, *phrase.compounds) if not word.stop]
    modifiers = modifiers or [word for word in phrase.complements if not word.stop]
    distinct = {word.folded: word for word in modifiers if word.folded != phrase.head.folded}
    return (*distinct.values(), phrase.head) if len(distinct) < max_words else (phrase.head,)


def _fold_bare_heads(points: list[Point], t: GroupThresholds) -> list[Point]:
    """A one-word bag joins the most frequent longer bag with that head."""
    commonest: dict[str, Point] = {}
    for point in sorted(points, key=lambda point: -point.uses):
        if len(point.words) > 1:
            commonest.setdefault(point.head.folded, point)
    kept = []
    for point in points:
        longer = commonest.get(point.head.folded) if len(point.words) == 1 else None
        if longer and t.matrix.allows(longer.pool, point.pool):
            longer.bare += point.mentions
            longer.eligible |= point.eligible
            longer.named_plural |= point.named_plural
        else:
            kept.append(point)
    return kept
