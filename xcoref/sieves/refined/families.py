"""Finds the head words that one story uses for one kind of thing: "deal", "accord", "pact"."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

import numpy as np

from xcoref.resources.protocols import Embeddings
from xcoref.sieves.cascade import Context
from xcoref.sieves.refined.phrases import Phrase
from xcoref.sieves.refined.similarity import kinship, shared_contexts
from xcoref.sieves.strategies import blocks, unit_rows

_BLOCK = 1024  # terms compared all against all
_WINDOW_SHARE = 0.3  # of the weight of the grammatical context
_OBJECT_SHARE = 0.35  # of a verb's likeness
_NO_OBJECTS = 0.6  # the likeness of two absent objects
_SIZE_PRIOR = 0.04  # a frequent concept is likelier to have one more wording


@dataclass(eq=False)
class Term:
    """All the uses of one head word, or of one verb with one object."""

    lemma: str
    pos: str
    object: str = ""
    phrases: list[Phrase] = field(default_factory=list)
    # How it came into its family. The first term of a family has no rule.
    rule: str = ""
    score: float = 1.0
    reason: str = ""


Family = list[Term]


def find_families(
    terms: Sequence[Term], context: Context, min_evidence: float, context_weight: float, wordnet_weight: float
) -> list[Family]:
    """From the commonest term down, each joins the family that it is most like on average, or starts one.

    The evidence is the cosine of the word vectors, plus the weighted cosine of the contexts in this
    topic, plus the weighted kinship in WordNet. All terms have one part of speech.
    """
    if not terms:
        return []
    terms = sorted(terms, key=lambda term: -len(term.phrases))
    vectors = np.array([_vector(term, context.embeddings) for term in terms])
    families = []
    for rows in blocks(vectors, _BLOCK):
        block = [terms[row] for row in rows]
        evidence = _likeness(block, vectors[rows], context.embeddings)
        evidence += context_weight * _contexts(block)
        evidence += wordnet_weight * kinship(context.wordnet, [(t.lemma, t.pos) for t in block], len(block))
        families += _gather(block, evidence, min_evidence)
    return families


def _vector(term: Term, embeddings: Embeddings) -> np.ndarray:
    """A noun that mostly has one companion leans towards it: "asylum seeker", "port of entry"."""
    vector = embeddings.vector(term.lemma)
    if term.pos == "n" and len(term.phrases) >= 3:
        beside = Counter(w for p in term.phrases for w in p.said.modifiers[-1:] or p.said.complements[:1])
        for word, count in beside.most_common(1):
            if 2 * count >= len(term.phrases):
                return unit_rows(vector + 0.5 * embeddings.vector(word))
    return vector


def _likeness(terms: Sequence[Term], vectors: np.ndarray, embeddings: Embeddings) -> np.ndarray:
    heads = vectors @ vectors.T
    if terms[0].pos == "n":
        return heads
    objects = np.array([embeddings.vector(t.object) if t.object else 0 * vectors[0] for t in terms])
    present = np.array([bool(term.object) for term in terms])
    both = np.where(present[:, None] | present, objects @ objects.T, _NO_OBJECTS)
    return (1 - _OBJECT_SHARE) * heads + _OBJECT_SHARE * both


def _contexts(terms: Sequence[Term]) -> np.ndarray:
    grammar: list[Counter[Hashable]] = [
        Counter(key for p in t.phrases for key in (*p.content, *p.parties_in_order, p.governor()) if key)
        for t in terms
    ]
    windows = [Counter(word for p in t.phrases for word in p.window()) for t in terms]
    return shared_contexts(grammar, len(terms)) + _WINDOW_SHARE * shared_contexts(windows, len(terms))


def _gather(terms: Sequence[Term], evidence: np.ndarray, min_evidence: float) -> list[Family]:
    leader = np.arange(len(terms))
    members, uses = np.ones(len(terms)), np.array([float(len(term.phrases)) for term in terms])
    families = {0: [terms[0]]}
    hopeful = np.tril(evidence, -1).max(axis=1) + _SIZE_PRIOR * np.log(uses.sum()) > min_evidence
    for i, term in enumerate(terms[1:], 1):
        best = i
        if hopeful[i]:
            values = np.bincount(leader[:i], evidence[i, :i], i) / members[:i] + _SIZE_PRIOR * np.log(
                uses[:i]
            )
            values[leader[:i] != np.arange(i)] = -np.inf
            if (margin := float(values.max()) - min_evidence) > 0:
                best = leader[i] = int(values.argmax())
                members[best] += 1
                uses[best] += uses[i]
                term.rule, term.score = "like-words", min(0.5 + margin, 0.85)
                term.reason = f"“{term.lemma}” and “{terms[best].lemma}” are alike in meaning and in use"
        families.setdefault(best, []).append(term)
    return list(families.values())
