"""Finds the head words that one story uses for one kind of thing: "deal", "accord", "pact"."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

import numpy as np

from xcoref.cascade.context import Context
from xcoref.cascade.strategies import blocks, unit_rows
from xcoref.methods.default.refined.phrases import Phrase
from xcoref.methods.default.refined.similarity import kinship, share_a_key, shared_contexts
from xcoref.resources.protocols import Embeddings

_BLOCK = 1024  # terms compared all against all
_WINDOW_SHARE = 0.3  # of the weight of the grammatical context
_OBJECT_SHARE = 0.35  # of a verb's likeness
_NO_OBJECTS = 0.6  # the likeness of two absent objects
_LISTED = 0.3
_SAME_COUNT = 0.4
_COMPANION = 0.5
_ALIKE, _UNLIKE = 0.5, 0.3  # the cosine below which verbs or objects differ, and what that costs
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
    """From the commonest term down, each joins the family that it is most like, or starts one.

    The evidence is the cosine of the word vectors, plus the weighted cosine of the contexts in this
    topic, plus the weighted kinship in WordNet. All terms have one part of speech.
    """
    if not terms:
        return []
    terms = sorted(terms, key=lambda term: -len(term.phrases))
    vectors = np.array([_vector(term, context) for term in terms])
    families = []
    for rows in blocks(vectors, _BLOCK):
        block = [terms[row] for row in rows]
        heads = vectors[rows] @ vectors[rows].T
        kin = kinship(context.wordnet, [(_entry(term, context), term.pos) for term in block])
        evidence = heads if block[0].pos == "n" else _verb_likeness(block, heads, kin, context.embeddings)
        # Related words that both come as a plain "the ship", "the vessel" point back to one thing.
        known = np.array([_known_share(term) for term in block], dtype=np.float32)
        evidence += wordnet_weight * kin * (1 + (kin > 0) * np.minimum.outer(known, known))
        evidence += context_weight * _contexts(block)
        evidence -= _LISTED * share_a_key(
            [[term.lemma] for term in block], [_listed_with(term) for term in block]
        )
        families += _gather(block, evidence, min_evidence)
    return families


def _vector(term: Term, context: Context) -> np.ndarray:
    """A noun that mostly has one companion leans towards it: "job seeker", "bill of rights"."""
    vector = context.embeddings.vector(_entry(term, context))
    if term.pos == "n" and len(term.phrases) >= 2:
        beside = Counter(w for p in term.phrases for w in p.said.modifiers[-1:] or p.said.complements[:1])
        for word, count in beside.most_common(1):
            if 2 * count >= len(term.phrases):
                people = term.phrases[0].traits.category == "people"
                return unit_rows(vector + (1.0 if people else _COMPANION) * context.embeddings.vector(word))
    return vector


def _entry(term: Term, context: Context) -> str:
    """The lemma, unless the usual form is a word of its own: "talks", "arms"."""
    if term.pos == "v" or not term.phrases[0].traits.plural and len(term.phrases) == 1:
        return term.lemma
    form = Counter(phrase.said.head.text.lower() for phrase in term.phrases).most_common(1)[0][0]
    return form if context.wordnet.base_forms(form, "n")[:2] == (form, term.lemma) else term.lemma


def _listed_with(term: Term) -> list[str]:
    """ "Steel and aluminium" are alike, but a writer who lists both means two things."""
    lemma = term.phrases[0].cast.analysis.nouns.lemma
    return [
        lemma(t) for p in term.phrases for t in p.document.children(p.said.head.i, "conj") if term.pos == "n"
    ]


def _known_share(term: Term) -> float:
    return sum(p.said.determiner in ("definite", "demonstrative") for p in term.phrases) / len(term.phrases)


def _counts(term: Term) -> set[int]:
    """Counts too odd to recur by chance: "640 refugees", "640 illegal immigrants"."""
    numbers = (n.replace(",", "") for p in term.phrases if p.traits.plural for n in p.said.numbers)
    counts = {int(n) for n in numbers if n.isdecimal() and len(n) < 10}
    return {n for n in counts if n > 20 and n % 50 and not 1900 < n < 2100}


def _verb_likeness(
    terms: Sequence[Term], heads: np.ndarray, kin: np.ndarray, embeddings: Embeddings
) -> np.ndarray:
    """Verb and object must both be alike: "arrest people" is not "kill people", nor "lose" everything one."""
    nothing = np.zeros(embeddings.dim, dtype=np.float32)
    vectors = np.array([embeddings.vector(term.object) if term.object else nothing for term in terms])
    present = np.array([bool(term.object) for term in terms])
    objects = np.where(present[:, None] | present, vectors @ vectors.T, _NO_OBJECTS)
    unlike = ((heads < _ALIKE) & (kin < _ALIKE)) | (present[:, None] & present & (objects < _ALIKE))
    return (1 - _OBJECT_SHARE) * heads + _OBJECT_SHARE * objects - _UNLIKE * unlike


def _contexts(terms: Sequence[Term]) -> np.ndarray:
    grammar: list[Counter[Hashable]] = [
        Counter(key for p in t.phrases for key in (*p.content, *p.parties_in_order, p.governor()) if key)
        for t in terms
    ]
    windows = [Counter(word for p in t.phrases for word in p.window()) for t in terms]
    counted = share_a_key([_counts(term) for term in terms])
    return shared_contexts(grammar) + _WINDOW_SHARE * shared_contexts(windows) + _SAME_COUNT * counted


def _gather(terms: Sequence[Term], evidence: np.ndarray, min_evidence: float) -> list[Family]:
    leader = np.arange(len(terms))
    members, uses = np.ones(len(terms)), np.array([float(len(term.phrases)) for term in terms])
    families = {0: [terms[0]]}
    hopeful = np.tril(evidence, -1).max(axis=1) + _SIZE_PRIOR * np.log(uses.sum()) > min_evidence
    for i, term in enumerate(terms[1:], 1):
        best = i
        if hopeful[i]:
            nearest = np.full(i, -np.inf)
            np.maximum.at(nearest, leader[:i], evidence[i, :i])
            mean = np.bincount(leader[:i], evidence[i, :i], i) / members[:i]
            values = (mean + nearest) / 2 + _SIZE_PRIOR * np.log(uses[:i])
            if (margin := float(values.max()) - min_evidence) > 0:
                best = leader[i] = int(values.argmax())
                members[best] += 1
                uses[best] += uses[i]
                term.rule, term.score = "like-words", min(0.5 + margin, 0.85)
                term.reason = f"“{term.lemma}” and “{terms[best].lemma}” are alike in meaning and in use"
        families.setdefault(best, []).append(term)
    return list(families.values())
