"""The words that say who speaks: a verb of speech and its subject, or "according to"."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import NamedTuple

from xcoref.analysis import words
from xcoref.analysis.descriptions import subjects
from xcoref.analysis.nouns import plain
from xcoref.analysis.quotation_words import SPEAKING_PRONOUNS, SPEECH, TEXTS
from xcoref.analysis.topic import Analysis
from xcoref.records.document import Document, Token, is_hyphen

_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")


class Cue(NamedTuple):
    word: Token
    speaker: Token
    speech: bool  # the word is one of speech, and not just something that the speaker does


class Cues:
    """Reads the words of one document that lie outside ``quoted``."""

    def __init__(self, analysis: Analysis, document: Document, quoted: Container[int]) -> None:
        self._analysis = analysis
        self._document = document
        self._tokens = document.tokens
        self._quoted = quoted

    def within(self, positions: range) -> list[Cue]:
        found = (self.at(self._tokens[i]) for i in positions if i not in self._quoted)
        return [cue for cue in found if cue]

    def at(self, word: Token) -> Cue | None:
        """The cue that ``word`` gives, if it gives one."""
        if word.i in self._quoted:
            return None
        if plain(word) == "according":
            source = self.phrase_at(word.i + 2)
            return Cue(word, self._author(source) or source, True) if source else None
        if word.pos == "NOUN" and word.lemma in TEXTS and (author := self._author(word)):
            return Cue(word, author, True)
        if word.pos != "VERB" or word.dep in ("amod", "compound", "aux"):
            return None
        speech = self.is_speech(word)
        for subject in self._subjects(word):
            if self.can_speak(subject):
                return Cue(word, subject, speech)
            if speech and (subject.lemma in TEXTS or word.lemma in ("say", "read", "write")):
                return Cue(word, self._author(subject) or subject, True)
        return None

    def tag(self, positions: range) -> Token | None:
        """The speaker in the words right after a quotation: "Ortiz said", "sighed the mayor".

        Any verb will do here. Order decides, because parsers often misread an inverted subject.
        """
        tokens = [self._tokens[i] for i in positions]
        while tokens and tokens[0].pos == "PUNCT":
            del tokens[0]
        if not tokens or tokens[0].pos in ("CCONJ", "SCONJ", "ADP") or tokens[0].tag in ("WDT", "WP", "VBG"):
            return None
        if tokens[0].tag in ("VBD", "VBZ", "VBN", "VBP") and tokens[0].text.islower():
            source = self.phrase_at(tokens[0].i + 1) if tokens[0].pos != "AUX" else None
            return source and (self._author(source) or source)
        source = self.phrase_at(tokens[0].i)
        if source is None or not any(t.pos == "VERB" or t.lemma in words.SPEECH_VERBS for t in tokens):
            return None
        if self.can_speak(source):
            return source
        spoken = any(t.pos == "VERB" and self.is_speech(t) for t in tokens)
        return (self._author(source) or source) if spoken else None

    def phrase_at(self, first: int) -> Token | None:
        """The head of the noun phrase that begins at ``first``, or the name that follows its titles."""
        head = None
        for token in self._tokens[first : first + 14]:
            name = self._analysis.name_at.get((self._document, token.i))
            if token.i in self._quoted or (head and token.sentence != head.sentence and not name):
                break
            if token.tag == "PRP":
                return head or token
            if head and self._is_person(head) and not name and token.tag != "POS" and token.text != "-":
                break
            joined = is_hyphen(self._tokens, token.i) or is_hyphen(self._tokens, token.i - 1)
            if head and not joined and (token.tag == "DT" or token.ent in ("DATE", "TIME")):
                break
            if name or token.pos in _NOMINAL or plain(token) == "old":
                head = token
            elif not self._inside_phrase(token, head):
                break
        return head

    def _inside_phrase(self, token: Token, head: Token | None) -> bool:
        if token.text == "of":  # "Secretary of State Ana Ortiz"
            return head is not None and head.pos == "PROPN" and head.dep in ("compound", "nmod")
        if token.text in ("-", "."):
            return self._tokens[token.i - 1].end == token.start and (
                token.text == "-" or token.dep != "punct"
            )
        return token.pos in ("DET", "ADJ") or token.tag == "POS" or token.dep in ("amod", "compound")

    def is_speech(self, verb: Token) -> bool:
        lemma = verb.lemma.lower()
        senses = self._analysis.nouns.wordnet.lexnames(lemma, "v")
        return lemma in SPEECH or "verb.communication" in senses[:1]

    def can_speak(self, token: Token) -> bool:
        if name := self._analysis.name_at.get((self._document, token.i)):
            return self._analysis.bearer_of[name].category != "thing" or name.label in ("ORG", "PERSON")
        if token.pos == "PRON":
            return plain(token) in SPEAKING_PRONOUNS
        nouns = self._analysis.nouns
        return (
            nouns.category(nouns.lemma(token)) in ("person", "group")
            or plain(token) in ("old", "some", "many", "others", "campaign")
            or token.pos == "PROPN"
        )

    def _is_person(self, token: Token) -> bool:
        name = self._analysis.name_at.get((self._document, token.i))
        return name is not None and self._analysis.bearer_of[name].category == "person"

    def _subjects(self, verb: Token) -> Iterator[Token]:
        document = self._document
        # Not in "Asked by Brandt, Ortiz shrugged".
        for agent in document.children(verb.i, "agent") if verb.dep != "advcl" else ():
            yield from document.children(agent.i, "pobj")
        for _ in range(4):
            passive = document.children(verb.i, "nsubjpass") or (verb.tag == "VBN" and verb.dep == "acl")
            if passive and verb.lemma not in ("quote", "hear", "overhear", "record", "report"):
                return  # in "Ortiz was called a liar", others speak
            if verb.lemma == "quote" and (quoted := document.children(verb.i, "dobj")):
                yield quoted[0]
            if found := subjects(document, verb):
                yield from (token for token in found if token.i not in self._quoted)
                return
            parent = self._tokens[verb.head]
            if verb.dep == "pcomp":  # "replied by saying"
                parent = self._tokens[parent.head]
            elif verb.dep not in ("xcomp", "conj", "advcl"):
                return
            verb = parent

    def _author(self, text: Token) -> Token | None:
        """Whose text it is: "her letter", "a statement from the mayor"."""
        if text.lemma.lower() not in TEXTS:
            return None
        document = self._document
        owners = list(document.children(text.i, "poss", "compound"))
        for preposition in document.children(text.i, "prep"):
            if plain(preposition) in ("from", "by", "of"):
                owners += document.children(preposition.i, "pobj")
        usable = (t for t in owners if t.i not in self._quoted and t.ent not in ("DATE", "TIME"))
        return next(filter(self.can_speak, usable), None)
