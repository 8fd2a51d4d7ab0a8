"""S3: resolution of mentions without a name."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from xcoref.core.records.candidates import Candidate
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Cluster, Link, Partition
from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.paper.phrases import NAMED_TYPES, DistinctPhrase, wordings
from xcoref.methods.paper.sieves.common import Bag, ChainVectors, check_types, compared, index, plain


class _Chain(NamedTuple):
    """A chain's words in lower case."""

    cluster: Cluster
    rank: int  # 0 for the largest
    heads: set[str]
    compounds: set[str]
    appositions: set[str]


class _Mention(NamedTuple):
    chain: _Chain
    mention: Candidate
    words: set[str]  # without determiners, like the paper's representative phrases
    content: set[str]


@dataclass(frozen=True, kw_only=True)
class Descriptions(Sieve):
    """A chain without a name joins its best named chain: "the president" joins "President Ivo Brandt"."""

    min_similarity: float
    vector_types: tuple[str, ...]

    def __post_init__(self) -> None:
        check_types(self, self.vector_types)

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        clusters = compared(chains, self.matrix)
        named = [cluster for cluster in clusters if cluster.type in NAMED_TYPES]
        unnamed = [
            cluster
            for cluster in clusters
            if cluster.type not in NAMED_TYPES and not any(p.tagged_person for p in wordings(cluster))
        ]
        mentions = (mention for rank, cluster in enumerate(named) for mention in _mentions(cluster, rank))
        by_word = index(mentions, lambda mention: mention.words)
        links = {cluster: self._by_words(chains, cluster, by_word) for cluster in unnamed}
        rest = [cluster for cluster in unnamed if not links[cluster] and cluster.type in self.vector_types]
        links.update(self._by_vectors(chains, named, rest, context))
        yield from filter(None, links.values())

    def _by_words(
        self, chains: Partition, cluster: Cluster, by_word: dict[str, list[_Mention]]
    ) -> Link | None:
        """The largest named chain that matches. Each list of the index runs from large chains to small."""
        best, link = len(chains.mentions), None
        for q in _mentions(cluster, 0):
            # Either rule needs a word of q that is a head of its chain, or else all of q.
            for word in sorted(q.words & q.chain.heads or q.words):
                for p in by_word.get(word, ()):
                    if p.chain.rank >= best:
                        break
                    if self._may_join(chains, p.chain.cluster, cluster) and (found := _match(p, q)):
                        best, link = p.chain.rank, found
        return link

    def _by_vectors(
        self, chains: Partition, named: list[Cluster], unnamed: list[Cluster], context: Context
    ) -> Iterator[tuple[Cluster, Link]]:
        types = {cluster.type for cluster in unnamed}
        named = [cluster for cluster in named if any(self.matrix.allows(cluster.type, t) for t in types)]
        names, descriptions = (ChainVectors(side, context.embeddings, _content) for side in (named, unnamed))
        for n, cluster in enumerate(unnamed):
            vector = descriptions.vectors[n]
            cosines = names.vectors @ vector
            close = np.flatnonzero(cosines >= self.min_similarity)
            for k in close[np.argsort(-cosines[close], kind="stable")].tolist():
                if self._may_join(chains, named[k], cluster):
                    ends = names.nearest(k, vector), descriptions.nearest(n, names.vectors[k])
                    reason = "the description is close in meaning to the words used with the name"
                    yield cluster, Link(*ends, "similar-description", min(float(cosines[k]), 1.0), reason)
                    break

    def _may_join(self, chains: Partition, named: Cluster, unnamed: Cluster) -> bool:
        return self.matrix.allows(named.type, unnamed.type) and chains.may_merge(named, unnamed)


def _match(p: _Mention, q: _Mention) -> Link | None:
    if q.words <= p.words and (
        q.words & p.chain.compounds or q.words & p.chain.appositions or q.words & q.chain.appositions
    ):
        return Link(
            p.mention, q.mention, "contained-description", 1.0, "the description is used with the name"
        )
    shared = p.content & q.content
    enough = len(shared) >= min(2, len(q.content))
    if enough and shared & q.chain.heads and (shared & p.chain.heads or shared & p.chain.appositions):
        listed = ", ".join(f"“{word}”" for word in sorted(shared)[:3])
        return Link(p.mention, q.mention, "shared-words", 1.0, f"both use {listed}")
    return None


def _mentions(cluster: Cluster, rank: int) -> Iterator[_Mention]:
    phrases = wordings(cluster)
    chain = _Chain(
        cluster,
        rank,
        {phrase.head.text.lower() for phrase in phrases},
        {word.text.lower() for phrase in phrases for word in phrase.compounds},
        {word.text.lower() for phrase in phrases for word in phrase.appositions},
    )
    for phrase, wording in phrases.items():
        words = {word.text.lower() for word in phrase.words if not word.determiner}
        yield _Mention(chain, wording.first, words, {w.text.lower() for w in phrase.words if not w.stop})


def _content(phrase: DistinctPhrase) -> Bag:
    return plain(word.folded for word in phrase.words if not word.stop)
