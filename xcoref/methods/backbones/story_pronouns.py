"""The default method's pronouns: the plain resolver, with what the whole story says of gender."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.document import Token
from xcoref.methods.backbones.pronouns import PronounResolver, gender_of_pronoun
from xcoref.methods.cascade.backbone import SpanLink
from xcoref.resources.protocols import Embeddings
from xcoref.text.analysis import words
from xcoref.text.analysis.entities import NamedEntity
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.topic import Analysis, Traits

_LEANING = 0.08  # by which a first name must be nearer to words for one gender than to those for the other
_GUESS = 0.15  # how well a pronoun suits a person whose first name suggests the other gender
_WOMEN, _MEN = ("she", "her", "woman", "sister"), ("he", "his", "man", "brother")


def pronoun_links(
    analysis: Analysis, mentions: Sequence[Candidate], vectors: Embeddings
) -> Iterator[SpanLink]:
    genders = likely_genders(analysis, mentions, vectors)
    for _, group in groupby(mentions, key=lambda mention: mention.document):
        yield from StoryPronouns(analysis, list(group), genders).links()


def likely_genders(
    analysis: Analysis, mentions: Sequence[Candidate], vectors: Embeddings
) -> dict[NamedEntity, str]:
    """By a title, else by the pronouns of sentences that name nobody else, else by the first name."""
    sentences: dict[object, list[Candidate]] = defaultdict(list)
    for mention in mentions:
        if gender_of_pronoun(plain(mention.head)) or analysis.traits(mention).category == "person":
            sentences[mention.document, mention.head.sentence].append(mention)
    votes: dict[NamedEntity, Counter[str]] = defaultdict(Counter)
    for first, *rest in sentences.values():
        entity = analysis.traits(first).entity
        if entity and first.head.dep == "nsubj" and all(mention.is_pronoun for mention in rest):
            own = [m for m in rest if m.head.dep in ("nsubj", "poss")]
            votes[entity].update({gender_of_pronoun(plain(mention.head)) for mention in own})
    axis = sum(vectors.vector(a) - vectors.vector(b) for a, b in zip(_WOMEN, _MEN, strict=True)) / len(_MEN)
    genders = {}
    for entity in analysis.entities:
        if entity.category == "person":
            first_name, _, surname = entity.label.partition(" ")
            leaning = float(vectors.vector(first_name) @ axis) if surname and first_name in vectors else 0
            said = votes[entity]["female"] - votes[entity]["male"]
            score = said + 0.9 * (leaning > _LEANING) - 0.9 * (leaning < -_LEANING / 2)
            genders[entity] = entity.gender or ("female" if score > 0 else "male" if score < 0 else "")
    return genders


class StoryPronouns(PronounResolver):
    def __init__(
        self, analysis: Analysis, mentions: Sequence[Candidate], genders: Mapping[NamedEntity, str]
    ) -> None:
        super().__init__(analysis, mentions)
        self._genders = genders

    def _antecedent(self, n: int, word: str) -> tuple[Candidate, float] | None:
        subject = self._following_subject(self._mentions[n])
        if subject and self._agreement(word, subject) > 0.5:
            return subject, 0.8
        return super()._antecedent(n, word)

    def _following_subject(self, pronoun: Candidate) -> Candidate | None:
        """For a pronoun in an opening phrase: "In her first speech, Ortiz", "When he left, the mayor"."""
        tokens, token = self._document.tokens, pronoun.head
        if token.dep not in ("poss", "nsubj") or token.i in self._quoted:
            return None
        while tokens[token.head].head != token.head:
            token = tokens[token.head]
        opening = token.dep in ("prep", "advcl")
        for subject in self._document.children(token.head, "nsubj", "nsubjpass") if opening else ():
            mention = self._at.get(subject.i)
            start = self._document.sentences[subject.sentence].start
            rivals = [self._at[i] for i in range(start, pronoun.first) if i in self._at]
            word = plain(pronoun.head)
            if mention and subject.i > pronoun.first and not any(self._agreement(word, m) for m in rivals):
                return mention
        return None

    def _agreement(self, word: str, mention: Candidate) -> float:
        fit, referent, gender = (
            super()._agreement(word, mention),
            self._referent(mention),
            gender_of_pronoun(word),
        )
        likely = self._genders.get(referent) if isinstance(referent, NamedEntity) else ""
        return fit * _GUESS if gender and likely and likely != gender else fit

    def _known_gender(self, mention: Candidate, traits: Traits) -> str:
        """One doubtful pronoun does not overrule the rest of the story."""
        referent = self._referent(mention)
        if isinstance(referent, NamedEntity) and self._genders.get(referent):
            return referent.gender
        return super()._known_gender(mention, traits)

    def _clause_subjects(self, token: Token) -> list[Token]:
        """In "they oil the pumps to make them quieter", parsers take "them" for a subject."""
        verb = self._document.tokens[token.head]
        return super()._clause_subjects(self._document.tokens[verb.head] if _is_object(token) else token)

    def _barred(self, pronoun: Candidate) -> set[NamedEntity | Candidate]:
        barred = super()._barred(pronoun)
        if _is_object(pronoun.head):
            barred |= {
                self._referent(self._at[t.i]) for t in self._clause_subjects(pronoun.head) if t.i in self._at
            }
        return barred

    def _is_empty(self, it: Token) -> bool:
        """Also a cleft ("it was the mayor who"), the weather, the time, and "made it clear that"."""
        document, verb = self._document, self._document.tokens[it.head]
        if super()._is_empty(it) or (it.dep == "nsubj" and verb.lemma in ("rain", "snow", "turn", "matter")):
            return True
        if it.dep == "nsubj" and verb.pos == "ADJ":
            return bool(document.children(verb.i, "ccomp", "xcomp", "advcl"))
        for noun in document.children(verb.i, "attr") if it.dep == "nsubj" and verb.lemma == "be" else ():
            cleft = any(plain(t) in words.RELATIVES for t in document.tokens[noun.i + 1 : noun.i + 2])
            if cleft or noun.lemma == "time" or noun.ent in ("DATE", "TIME"):
                return True
        return False


def _is_object(token: Token) -> bool:
    return token.dep == "nsubj" and plain(token) in ("them", "him", "her")
