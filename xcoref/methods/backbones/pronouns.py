"""Finds each pronoun's antecedent by agreement and salience."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.document import Document, Token
from xcoref.methods.cascade.partition import Link
from xcoref.text.analysis import words
from xcoref.text.analysis.descriptions import subjects
from xcoref.text.analysis.entities import NamedEntity
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.topic import Analysis
from xcoref.text.analysis.traits import Traits
from xcoref.text.quotations.speakers import quotations

_REACH = 3  # sentences
_DECAY = 0.5  # of salience, for each sentence
_ROLE_WEIGHTS = {"nsubj": 1.0, "nsubjpass": 0.9, "dobj": 0.5, "poss": 0.5, "attr": 0.3, "appos": 0.3}
_OTHER_ROLE = 0.3
_GUESS = 0.15  # how well a pronoun suits a person who is likely to be of the other gender


class PronounResolver:
    """Reads one document. A referent's salience sums its recent mentions, subjects most."""

    def __init__(
        self, analysis: Analysis, mentions: Sequence[Candidate], genders: Mapping[NamedEntity, str]
    ) -> None:
        self._likely_gender = genders
        self._analysis = analysis
        self._mentions = sorted(mentions, key=lambda m: m.head.i)
        self._document = mentions[0].document
        self._at = {m.head.i: m for m in self._mentions}
        self._root: dict[Candidate, Candidate] = {}  # a pronoun's antecedent that is no pronoun
        self._gender: dict[NamedEntity | Candidate, str] = {}
        self._quoted = quotations(analysis, self._document)

    def links(self) -> Iterator[Link]:
        """For every pronoun but "I", which is its speaker's."""
        for n, mention in enumerate(self._mentions):
            word = plain(mention.head)
            if word in words.RELATIVES and (noun := self._qualified(n)):
                self._root[mention] = self._root.get(noun, noun)
                yield Link(noun, mention, "relative", 0.9, "its clause describes that phrase")
                continue
            if not mention.is_pronoun or word in words.I_PRONOUNS:
                continue
            if (found := self._antecedent(n, word)) is not None:
                antecedent, share = found
                self._root[mention] = self._root.get(antecedent, antecedent)
                if gender := words.PRONOUN_GENDERS.get(word):
                    self._gender[self._referent(mention)] = gender
                reason = "the most salient phrase before it that agrees with the pronoun"
                yield Link(antecedent, mention, "pronoun", share, reason)

    def _qualified(self, n: int) -> Candidate | None:
        """The phrase that a relative pronoun follows: the noun that its clause hangs from, else the last."""
        pronoun, tokens = self._mentions[n].head, self._document.tokens
        before = [m for m in self._mentions[max(n - 8, 0) : n] if m.stop <= pronoun.i and not m.is_verb]
        clause = pronoun
        while clause.dep != "relcl" and clause.head != clause.i:
            clause = tokens[clause.head]
        if plain(pronoun) in ("who", "whom"):
            before = [m for m in before if self._analysis.traits(m).category not in ("place", "time")]
        hung = [m for m in before if clause.dep == "relcl" and m.first <= clause.head < m.stop]
        close = [m for m in before if pronoun.i - m.stop <= 1 and pronoun.tag != "DT"]
        return next(reversed(hung or close), None)

    def _antecedent(self, n: int, word: str) -> tuple[Candidate, float] | None:
        pronoun = self._mentions[n]
        subject = self._following_subject(pronoun)
        if subject and self._agreement(word, subject) > 0.5:
            return subject, 0.8
        if word in words.NEUTER_PRONOUNS and _refers_to_nothing(self._document, pronoun.head):
            return None
        salience: dict[NamedEntity | Candidate, float] = defaultdict(float)
        nearest: dict[NamedEntity | Candidate, Candidate] = {}
        barred = self._barred(pronoun)
        own_subjects = {token.i for token in self._clause_subjects(pronoun.head)}
        for k in range(n - 1, -1, -1):
            mention = self._mentions[k]
            distance = pronoun.head.sentence - mention.head.sentence
            if distance > (1 if word in words.NEUTER_PRONOUNS else _REACH):
                break
            referent = self._referent(mention)
            if referent in barred or mention.stop > pronoun.first:
                continue
            if fit := self._agreement(word, self._root.get(mention, mention)):
                weight = _ROLE_WEIGHTS.get(mention.head.dep, _OTHER_ROLE) * fit * _DECAY**distance
                if mention.head.i in own_subjects:
                    weight *= 10 if word.endswith(("self", "selves")) else 2
                salience[referent] += weight * (0.5 if referent in nearest else 1)
                nearest.setdefault(referent, mention)
        if not salience:
            return None
        referent = max(salience, key=lambda referent: salience[referent])
        share = salience[referent] / sum(salience.values())
        return nearest[referent], 0.9 * share * min(1.0, 0.5 + salience[referent])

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

    def _referent(self, mention: Candidate) -> NamedEntity | Candidate:
        root = self._root.get(mention, mention)
        traits = self._analysis.traits(root)
        return traits.entity or (self._analysis.entity_of[traits.titled] if traits.titled else root)

    def _agreement(self, word: str, mention: Candidate) -> float:
        """How well a phrase suits a pronoun, from 0 (not at all) to 1."""
        traits = self._analysis.traits(mention)
        if mention.is_verb or traits.category in ("pronoun", "time"):
            return 0
        if gender := words.PRONOUN_GENDERS.get(word):
            return self._gender_agreement(gender, mention, traits) if traits.category == "person" else 0
        if word in words.NEUTER_PRONOUNS:
            if traits.category in ("person", "people") or (traits.plural and not traits.entity):
                return 0
            return 1 if word == "its" and traits.category in ("org", "place") else 0.7
        # One person is no "they", although the person has a country or the name looks like a plural.
        if word in words.THEY_PRONOUNS and traits.category != "person":
            if traits.plural:
                return 1 if traits.category == "people" else 0.6
            return 0.3 if traits.category == "org" or (traits.entity and traits.entity.country) else 0
        return 0

    def _gender_agreement(self, gender: str, mention: Candidate, traits: Traits) -> float:
        """One doubtful pronoun does not overrule the rest of the story."""
        referent = self._referent(mention)
        likely, known = "", words.NOUN_GENDERS.get(traits.lemma) or self._gender.get(referent, "")
        if isinstance(referent, NamedEntity) and (likely := self._likely_gender.get(referent, "")):
            known = referent.gender
        if known not in ("", gender):
            return 0
        return (1 if traits.entity or known else 0.7) * (1 if likely in ("", gender) else _GUESS)

    def _barred(self, pronoun: Candidate) -> set[NamedEntity | Candidate]:
        """Who the pronoun cannot be: the subject in "Ortiz met him", and the speaker of its quotation."""
        head = pronoun.head
        barred = []
        is_object = head.dep in ("dobj", "pobj", "dative") and not head.text.endswith(("self", "selves"))
        if is_object or _is_misread_object(head):
            barred = [self._at[t.i] for t in self._clause_subjects(head) if t.i in self._at]
        if speaker := self._speaker(head):
            barred.append(speaker)
        return {self._referent(mention) for mention in barred}

    def _clause_subjects(self, token: Token) -> list[Token]:
        tokens = self._document.tokens
        if _is_misread_object(token):
            token = tokens[tokens[token.head].head]
        while token.pos not in ("VERB", "AUX") and token.head != token.i:
            token = tokens[token.head]
        return subjects(self._document, token)

    def _speaker(self, token: Token) -> Candidate | None:
        """The person who says the quotation that holds ``token``."""
        voice = self._quoted.voice_at(token.i)
        mention = self._at.get(voice.speaker.i) if voice and voice.speaker else None
        is_person = mention and self._analysis.traits(self._root.get(mention, mention)).category == "person"
        return mention if is_person else None


def _is_misread_object(token: Token) -> bool:
    """In "they oil the pumps to make them quieter", parsers take "them" for a subject."""
    return token.dep == "nsubj" and plain(token) in ("them", "him", "her")


def _refers_to_nothing(document: Document, it: Token) -> bool:
    """As in "it is clear that", "made it clear that", "it was the mayor who", the weather and the time."""
    verb = document.tokens[it.head]
    if it.dep in ("nsubj", "nsubjpass") and verb.lemma in ("be", "seem", "appear", "take"):
        heads = [verb, *document.children(verb.i, "acomp", "attr")]
        if any(t.i > verb.i for head in heads for t in document.children(head.i, "ccomp", "xcomp")):
            return True
    if it.dep != "nsubj":
        return False
    if verb.lemma in ("rain", "snow", "turn", "matter"):
        return True
    if verb.pos == "ADJ":
        return bool(document.children(verb.i, "ccomp", "xcomp", "advcl"))
    for noun in document.children(verb.i, "attr") if verb.lemma == "be" else ():
        cleft = any(plain(t) in words.RELATIVES for t in document.tokens[noun.i + 1 : noun.i + 2])
        if cleft or noun.lemma == "time" or noun.ent in ("DATE", "TIME"):
            return True
    return False
