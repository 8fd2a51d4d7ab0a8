"""The last resorts of S4 and S5, for wordings too rare to have found a family."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from xcoref.chains import ChainType
from xcoref.clusters import Link, Partition
from xcoref.resources.matrices import TypeMatrix
from xcoref.resources.protocols import Embeddings
from xcoref.sieves.cascade import Context
from xcoref.sieves.refined.phrases import Cast, Phrase
from xcoref.sieves.refined.similarity import kinship, shared_contexts
from xcoref.sieves.strategies import average_linkage, unit_rows
from xcoref.sieves.refined.xx import X

_MAIN_SIZE = 5  # phrases
_MAIN_CHAINS = 200
_WORDS, _WINDOW, _WORDNET, _SHARE, _PART_OF_SPEECH = 0.5, 0.25, 0.2, 0.15, 0.1  # weights beside the vectors'
_SMOOTHING = 50  # phrases imagined beside the real ones, so that nothing dominates a short text


class _Chain(NamedTuple):
    phrases: list[Phrase]  # commonest head word first
    vector: np.ndarray


def _chains(chains: Partition, cast: Cast, types: Container[ChainType], embeddings: Embeddings, head_weight: float) -> list[_Chain]:
    """Largest first. Each has the mean of its phrases' vectors, in which the head word weighs most."""
    found = []
    for cluster in chains:
        if cluster.type in types:
            phrases = [cast.phrase(m) for m in cluster.mentions if cast.is_comparable(m)]
            if phrases and not any(phrase.is_another for phrase in phrases):
                heads = Counter(phrase.said.lemma for phrase in phrases)
                phrases.sort(key=lambda phrase: (-heads[phrase.said.lemma], phrase.mention.id))
                found.append(phrases)
    found.sort(key=len, reverse=True)
    if not found:
        return []
    flat = [phrase for phrases in found for phrase in phrases]
    vectors = np.array([embeddings.vector(p.said.lemma) for p in flat]) * np.float32(head_weight)
    for row, phrase in zip(vectors, flat, strict=True):
        if phrase.content:
            row += sum(map(embeddings.vector, phrase.content)) / len(phrase.content) ** 0.5
    sums = np.add.reduceat(unit_rows(vectors), np.cumsum([0, *map(len, found[:-1])]))
    return list(map(_Chain, found, unit_rows(sums)))


def attach_rare(
    chains: Partition, cast: Cast, context: Context, types: Container[ChainType], matrix: TypeMatrix, min_evidence: float
) -> Iterator[Link]:
    """A chain of under five phrases joins the main concept whose words, parties and contexts it shares."""
    found = _chains(chains, cast, types, context.embeddings, X.get("hw", 2))
    sizes = np.array([len(chain.phrases) for chain in found])
    mains = min(int((sizes >= _MAIN_SIZE).sum()), _MAIN_CHAINS)
    if not mains:
        return
    evidence = _evidence(found, mains, context)
    evidence += X.get("sp",_SHARE) * np.log(sizes[:mains] / (sizes.sum() + _SMOOTHING))
    evidence[(sizes[:, None] >= X.get("small",_MAIN_SIZE)) | (X.get("ratio",2) * sizes[:, None] > sizes[:mains])] = -np.inf
    heads = [{phrase.said.lemma for phrase in chain.phrases} for chain in found[:mains]]
    for row in np.flatnonzero(evidence.max(axis=1) > min_evidence):
        best = int(evidence[row].argmax())
        phrase, anchor = found[row].phrases[0], found[best].phrases[0]
        # Its parties set it apart from a chain with its own head word.
        if phrase.said.lemma in heads[best] and phrase.parties and not phrase.is_verb and X.get("same", 1):
            continue
        if matrix.allows(chains.of(anchor.mention).type, chains.of(phrase.mention).type):
            score = min(0.35 + float(evidence[row, best]) - min_evidence, 0.7)
            reason = "a rare wording that shares words and context with this main concept"
            yield Link(anchor.mention, phrase.mention, "rare-wording", score, reason)


def _evidence(found: Sequence[_Chain], mains: int, context: Context) -> np.ndarray:
    vectors = np.array([chain.vector for chain in found])
    bags: list[Counter[Hashable]] = [
        Counter(key for p in chain.phrases for key in (p.said.lemma, *p.content, *p.parties_in_order)) for chain in found
    ]
    windows = [Counter(word for p in chain.phrases for word in p.window()) for chain in found]
    lemmas = [(chain.phrases[0].said.lemma, "v" if chain.phrases[0].is_verb else "n") for chain in found]
    verbal = np.array([sum(p.is_verb for p in chain.phrases) / len(chain.phrases) for chain in found])
    return (
        vectors @ vectors[:mains].T
        + X.get("sb",_WORDS) * shared_contexts(bags, mains)
        + (X.get("sw",_WINDOW) * shared_contexts(windows, mains) if X.get("sw", 1) else 0)
        + X.get("sk",_WORDNET) * kinship(context.wordnet, lemmas, mains)
        - X.get("sverb",_PART_OF_SPEECH) * abs(verbal[:, None] - verbal[:mains])
    )


def cluster_rest(
    chains: Partition, cast: Cast, context: Context, types: Container[ChainType], matrix: TypeMatrix, max_distance: float
) -> Iterator[Link]:
    """The paper's average linkage, for the small chains that are left. Parties still keep chains apart."""
    found = [c for c in _chains(chains, cast, types, context.embeddings, X.get("rhw", 1)) if len(c.phrases) < _MAIN_SIZE]
    if len(found) < 2:
        return
    parties = {chains.of(c.phrases[0].mention): {party for p in c.phrases for party in p.parties} for c in found}
    for join in average_linkage(np.array([chain.vector for chain in found]), max_distance):
        left, right = found[join.left].phrases[0].mention, found[join.right].phrases[0].mention
        a, b = chains.of(left), chains.of(right)
        ours, theirs = parties[a], parties[b]
        if matrix.allows(a.type, b.type) and (ours <= theirs or theirs <= ours or not X.get("rp", 1)):
            yield Link(left, right, "like-phrases", 0.6 * join.similarity, "rare phrases with a similar meaning")
            parties[chains.of(left)] = ours | theirs
