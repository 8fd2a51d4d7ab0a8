"""The last step of S4 and S5: the paper's clustering, for wordings too rare to have found a family."""

from __future__ import annotations

from collections.abc import Container, Iterator

import numpy as np

from xcoref.chains import ChainType
from xcoref.clusters import Cluster, Link, Partition
from xcoref.resources.matrices import TypeMatrix
from xcoref.resources.protocols import Embeddings
from xcoref.sieves.refined.phrases import Cast, Phrase
from xcoref.sieves.strategies import average_linkage, unit_rows

_RARE = 4  # phrases at most. Main concepts take no part, so this step cannot spoil them.
_LARGEST = 8  # mentions: vectors alone must not make a main concept
_HEAD_WEIGHT = 1.5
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
    found = [
        ps for ps in rare.values() if len(ps) <= _RARE and not any(p.is_another or p.is_vague for p in ps)
    ]
    if len(found) < 2:
        return
    parties = {cluster: {party for p in phrases for party in p.parties} for cluster, phrases in rare.items()}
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
            and not _opposed(found[join.left][0], found[join.right][0])
        ):
            yield Link(
                left, right, "like-phrases", _TRUST * join.similarity, "rare phrases of similar meaning"
            )
            parties[chains.of(left)] = ours | theirs


def _opposed(a: Phrase, b: Phrase) -> bool:
    """Antonyms have close vectors."""
    return b.said.lemma in a.cast.analysis.nouns.wordnet.antonyms(a.said.lemma, "v" if a.is_verb else "n")


def _overlap(a: Cluster, b: Cluster) -> bool:
    """ "Draw attention" resembles the "attention" inside it, but is another thing."""
    return any(
        x.document is y.document and x.start < y.end and y.start < x.end
        for x in a.mentions
        for y in b.mentions
    )


def _vector(phrase: Phrase, embeddings: Embeddings) -> np.ndarray:
    """The mention's own words, the head weighing most."""
    mention, lemma = phrase.mention, phrase.said.lemma
    inside = phrase.cast.words(phrase.document)[mention.first : mention.stop]
    others = [word for word in inside if isinstance(word, str) and word != lemma]
    vector = _HEAD_WEIGHT * embeddings.vector(lemma)
    return vector + sum(map(embeddings.vector, others)) / len(others) ** 0.5 if others else vector
