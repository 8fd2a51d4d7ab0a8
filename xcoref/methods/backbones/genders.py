"""The likely gender of each named person, by what the whole story says."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from xcoref.core.records.candidates import Candidate
from xcoref.resources.protocols import Embeddings
from xcoref.text.analysis.entities import NamedEntity
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.topic import Analysis
from xcoref.text.analysis.words import PRONOUN_GENDERS

_LEANING = 0.08  # by which a first name must be nearer to words for one gender than to those for the other
_WOMEN, _MEN = ("she", "her", "woman", "sister"), ("he", "his", "man", "brother")


def likely_genders(
    analysis: Analysis, mentions: Sequence[Candidate], vectors: Embeddings | None
) -> dict[NamedEntity, str]:
    """By a title, else by the pronouns of sentences that name nobody else, else by the first name."""
    sentences: dict[object, list[Candidate]] = defaultdict(list)
    for mention in mentions:
        if plain(mention.head) in PRONOUN_GENDERS or analysis.traits(mention).category == "person":
            sentences[mention.document, mention.head.sentence].append(mention)
    votes: dict[NamedEntity, Counter[str | None]] = defaultdict(Counter)
    for first, *rest in sentences.values():
        entity = analysis.traits(first).entity
        if entity and first.head.dep == "nsubj" and all(mention.is_pronoun for mention in rest):
            own = [m for m in rest if m.head.dep in ("nsubj", "poss")]
            votes[entity].update({PRONOUN_GENDERS.get(plain(mention.head)) for mention in own})
    persons = [entity for entity in analysis.entities if entity.category == "person"]
    leanings = _leanings(persons, vectors) if vectors else {}
    genders = {}
    for person in persons:
        said, leaning = votes[person]["female"] - votes[person]["male"], leanings.get(person, 0)
        score = said + 0.9 * (leaning > _LEANING) - 0.9 * (leaning < -_LEANING / 2)
        genders[person] = person.gender or ("female" if score > 0 else "male" if score < 0 else "")
    return genders


def _leanings(persons: Sequence[NamedEntity], vectors: Embeddings) -> dict[NamedEntity, float]:
    """How much nearer each first name lies to words for women than to words for men."""
    axis = sum(vectors.vector(a) - vectors.vector(b) for a, b in zip(_WOMEN, _MEN, strict=True)) / len(_MEN)
    firsts = {person: person.label.partition(" ")[0] for person in persons if " " in person.label}
    return {person: float(vectors.vector(name) @ axis) for person, name in firsts.items() if name in vectors}
