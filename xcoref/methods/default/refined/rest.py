"""The last step of S4 and S5: the paper's clustering, for wordings too rare to have found a family."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence

import numpy as np

from xcoref.analysis import words
from xcoref.cascade.partition import Cluster, Link, Partition
from xcoref.cascade.strategies import average_linkage, unit_rows
from xcoref.methods.default.refined.phrases import Cast, Phrase
from xcoref.records.chains import ChainType
from xcoref.resources.matrices import TypeMatrix
from xcoref.resources.protocols import Embeddings

_RARE = 4  # phrases at most. Main concepts take no part, so this step cannot spoil them.
_LARGEST = 8  # mentions: vectors alone must not make a main concept
_HEAD_WEIGHT = 0.7  # families have already compared the heads
_RELATED = 0.3, 0.5  # the cosine of two heads, and of two verbs, which all resemble each other
_TRUST = 0.6  # a vector match alone is weak evidence


def cluster_rest(
    chains: Partition,
    cast: Cast,
    embeddings: Embeddings,
    types: Container[ChainType],
    matrix: TypeMatrix,
    max_distance: float,
) -> Iterator[Link]:
    """Average linkage over the small chains' phrase vectors. Different parties still keep chains apart."""
    rare: dict[Cluster, list[Phrase]] = {}
    for phrase in cast.phrases(types):
        rare.setdefault(chains.of(phrase.mention), []).append(phrase)
    found = [phrases for phrases in rare.values() if len(phrases) <= _RARE and _say_enough(phrases)]
    if len(found) < 2:
        return
    parties = {cluster: {party for p in phrases for party in p.parties} for cluster, phrases in rare.items()}
    members = {cluster: phrases[:1] for cluster, phrases in rare.items()}
    vectors = unit_rows(np.array([_vector(phrase, embeddings) for phrases in found for phrase in phrases]))
    sums = np.add.reduceat(vectors, np.cumsum([0, *map(len, found[:-1])]))
    for join in average_linkage(sums, max_distance):
        left, right = found[join.left][0].mention, found[join.right][0].mention
        a, b = chains.of(left), chains.of(right)
        ours, theirs = parties[a], parties[b]
        small = len(a) + len(b) <= _LARGEST
        if (
            small
            and matrix.allows(a.type, b.type)
            and (ours <= theirs or theirs <= ours)
            and not _overlap(a, b)
            and all(_heads_agree(x, y, embeddings) for x in members[a] for y in members[b])
        ):
            yield Link(
                left, right, "like-phrases", _TRUST * join.similarity, "rare phrases of similar meaning"
            )
            parties[chains.of(left)] = ours | theirs
            members[chains.of(left)] = members[a] + members[b]


def _say_enough(phrases: Sequence[Phrase]) -> bool:
    """A verb alone, such as "pushed", could be any event."""
    if any(phrase.is_another or phrase.is_vague for phrase in phrases):
        return False
    return any(not phrase.is_verb or phrase.parties or _other_words(phrase) for phrase in phrases)


def _heads_agree(a: Phrase, b: Phrase, embeddings: Embeddings) -> bool:
    """A shared object alone makes no match, and antonyms have close vectors."""
    x, y = a.said.lemma, b.said.lemma
    if y in a.cast.analysis.nouns.wordnet.antonyms(x, "v" if a.is_verb else "n"):
        return False
    related = float(embeddings.vector(x) @ embeddings.vector(y)) >= _RELATED[a.is_verb and b.is_verb]
    return related or x in _other_words(b) or y in _other_words(a)


def _overlap(a: Cluster, b: Cluster) -> bool:
    """ "Draw attention" resembles the "attention" inside it, but is another thing."""
    return any(
        x.document is y.document and x.start < y.end and y.start < x.end
        for x in a.mentions
        for y in b.mentions
    )


def _other_words(phrase: Phrase) -> list[str]:
    inside = phrase.cast.words(phrase.document)[phrase.mention.first : phrase.mention.stop]
    return [w for w in inside if isinstance(w, str) and w != phrase.said.lemma and w not in words.ANYONE]


def _vector(phrase: Phrase, embeddings: Embeddings) -> np.ndarray:
    others, vector = _other_words(phrase), _HEAD_WEIGHT * embeddings.vector(phrase.said.lemma)
    return vector + sum(map(embeddings.vector, others)) / len(others) ** 0.5 if others else vector
