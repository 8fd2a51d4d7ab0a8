"""The words that say who speaks: a verb of speech and its subject, or "according to"."""

from __future__ import annotations

from collections.abc import Container, Iterator
from itertools import takewhile
from typing import NamedTuple

from xcoref.core.records.document import Document, Token, is_hyphen
from xcoref.text.analysis import words
from xcoref.text.analysis.descriptions import subjects
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.topic import Analysis
from xcoref.text.quotations.lexicon import CALLING, SPEAKING_PRONOUNS, SPEECH, STUDIES, TEXTS

_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")
_FINITE = ("VBD", "VBZ", "VBP", "MD")
_RELAYING = ("quote", "hear", "overhear", "record", "report")  # the subject of their passive speaks
_WRITINGS = TEXTS | STUDIES
_LONGEST_TAG = 20  # tokens before its verb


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
            return Cue(word, self.author(source) or source, True) if source else None
        if word.pos == "NOUN" and word.lemma in TEXTS and (author := self.author(word)):
            return Cue(word, author, True)
        if word.pos != "VERB" or word.dep in ("amod", "compound", "aux"):
            return None
        speech = self.is_speech(word)
        for subject in self._subjects(word):
            if self.can_speak(subject):
                return Cue(word, subject, speech)
            if speech and (subject.lemma in TEXTS or word.lemma in ("say", "read", "write")):
                return Cue(word, self.author(subject) or subject, True)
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
            return source and (self.author(source) or source)
        source = self.phrase_at(tokens[0].i)
        verb = next((t for t in tokens if t.pos == "VERB" or t.lemma in words.SPEECH_VERBS), None)
        if source is None or verb is None:
            return None
        if verb.lemma == "quote" or (self.is_speech(verb) and self._is_passive(verb)):
            return self.source(verb)  # "the Post quoted Ortiz", "Brandt was told by Ortiz"
        if self.can_speak(source):
            return source
        spoken = any(t.pos == "VERB" and self.is_speech(t) for t in tokens)
        return (self.author(source) or source) if spoken else None

    def is_bare_tag(self, positions: range) -> bool:
        """Whether a verb of speech follows with nothing that it could report but the quotation."""
        verb = next((self._tokens[i] for i in positions if self._tokens[i].pos == "VERB"), None)
        if verb is None or not self.is_speech(verb) or verb.tag == "VBG":
            return False
        return not any(t.i > verb.i for t in self._document.children(verb.i, "ccomp", "xcomp"))

    def is_closing_tag(self, positions: range) -> bool:
        """Whether words inside unclosed marks begin with the narrator's "Ortiz said." or "said Ortiz,"."""
        tokens = self._tokens[positions.start : min(positions.stop, positions.start + 2 * _LONGEST_TAG)]
        verb = next((t for t in tokens[:_LONGEST_TAG] if t.tag in _FINITE), None)
        if verb is None or verb.lemma not in words.SPEECH_VERBS or verb.tag == "VBP":
            return False
        rest = list(takewhile(lambda t: t.text not in (".", ",", '"'), tokens[tokens.index(verb) + 1 :]))
        tag = range(positions.start, verb.i + 1 + len(rest))
        takes_a_name = verb.lemma == "tell" or verb.i == tag.start  # "told the Post", "asked Ortiz"
        if any(t.pos in ("VERB", "AUX") or (t.dep == "dobj" and not takes_a_name) for t in rest):
            return False
        if any(plain(self._tokens[i]) in ("me", "us", "you", "my", "our", ":") for i in tag):
            return False
        speaker = self.tag(tag)
        return speaker is not None and self.can_speak(speaker)

    def hides_speaker(self, positions: range) -> bool:
        """Whether the words say that someone was told or asked, but not by whom."""
        verbs = (t for t in self._tokens[positions.start : positions.stop] if t.lemma in words.SPEECH_VERBS)
        return any(self._document.children(verb.i, "nsubjpass") and not self.source(verb) for verb in verbs)

    def source(self, verb: Token) -> Token | None:
        """Who says it, where a verb is known to be one of speech. A text stands for its author."""
        skipped = self._analysis.skipped[self._document]
        subject = next((t for t in self._subjects(verb) if t.i not in skipped), None)
        detached = verb.dep == "advcl" or (verb.dep == "acl" and self._tokens[verb.i - 1].text == ",")
        if verb.tag == "VBG" and detached and not self._document.children(verb.i, "nsubj"):
            subject = self._actor_above(verb) or subject
        reports_a_clause = any(t.i > verb.i for t in self._document.children(verb.i, "ccomp"))
        misread = subject is None or (subject.i > verb.i and subject.dep != "pobj" and reports_a_clause)
        if misread and verb.tag in _FINITE:
            inverted = self._tokens[verb.i - 1].pos == "PUNCT" and not reports_a_clause  # ", said Ortiz"
            subject = self.phrase_at(verb.i + 1) if inverted else self._first_speaker_before(verb)
        return subject and (self.author(subject) or subject)

    def _actor_above(self, verb: Token) -> Token | None:
        """Ortiz in "Ortiz blocked a plan that cut pay, calling it a sham", wherever the participle hangs."""
        while verb.head != verb.i:
            verb = self._tokens[verb.head]
            for subject in self._document.children(verb.i, "nsubj"):
                if subject.i not in self._quoted and self.can_speak(subject):
                    return subject
        return None

    def _first_speaker_before(self, verb: Token) -> Token | None:
        """For a verb whose subject the parser lost, as it does after a dateline or in a headline."""
        skipped = self._analysis.skipped[self._document]
        before = self._tokens[self._document.sentences[verb.sentence].start : verb.i]
        heads = (t for t in before if t.dep in ("nsubj", "appos", "ROOT") and t.pos in _NOMINAL)
        return next(
            (t for t in heads if t.i not in skipped and t.i not in self._quoted and self.can_speak(t)), None
        )

    def phrase_at(self, first: int) -> Token | None:
        """The head of the noun phrase that begins at ``first``, or the name that follows its titles."""
        head = None
        for token in self._tokens[first : first + 14]:
            name = self._analysis.name_at.get((self._document, token.i))
            if token.i in self._quoted or (head and token.sentence != head.sentence and not name):
                break
            if token.tag == "PRP":
                return head or token
            if head and self._is_person(head) and not name and not self._goes_on(head, token):
                break
            joined = is_hyphen(self._tokens, token.i) or is_hyphen(self._tokens, token.i - 1)
            if head and not joined and (token.tag == "DT" or token.ent in ("DATE", "TIME")):
                break
            if name or token.pos in _NOMINAL or plain(token) == "old":
                head = token
            elif not self._inside_phrase(token, head):
                break
        return head

    def _goes_on(self, name: Token, token: Token) -> bool:
        """Whether a person's name is only the start of a phrase: "Ortiz's lawyer", "an Ortiz aide"."""
        if token.tag == "POS" or token.text == "-" or self._tokens[name.i + 1].tag == "POS":
            return True
        modifies = name.dep in ("compound", "nmod") and name.head >= token.i
        return modifies and token.pos in ("NOUN", "ADJ") and token.ent not in ("DATE", "TIME")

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
            return self._analysis.entity_of[name].category != "thing" or name.label in ("ORG", "PERSON")
        if token.pos == "PRON":
            return plain(token) in SPEAKING_PRONOUNS
        nouns = self._analysis.nouns
        return (
            nouns.category(nouns.lemma(token)) in ("person", "group")
            or plain(token) in ("old", "some", "many", "others", "campaign")
            or token.lemma in words.STATE_BODIES
            or token.pos == "PROPN"
        )

    def is_definite(self, token: Token) -> bool:
        """A name, "she" or "the mayor". "Workers" or "any visitor" speak only with a verb of speech."""
        if (self._document, token.i) in self._analysis.name_at or plain(token) in words.PRONOUN_GENDERS:
            return True
        pointers = self._document.children(token.i, "det", "poss", "appos")
        return token.tag not in ("NNS", "NNPS") and any(t.dep != "det" or plain(t) == "the" for t in pointers)

    def is_source(self, token: Token) -> bool:
        return not _WRITINGS.isdisjoint((token.lemma.lower(), plain(token))) or self.can_speak(token)

    def _is_person(self, token: Token) -> bool:
        name = self._analysis.name_at.get((self._document, token.i))
        return name is not None and self._analysis.entity_of[name].category == "person"

    def _is_passive(self, verb: Token) -> bool:
        children = self._document.children
        bare = verb.dep == "acl" or (verb.dep == "advcl" and not children(verb.i, "aux", "nsubj", "dobj"))
        named = [t.text for t in self._tokens[verb.i : verb.i + 3]] == ["referred", "to", "as"]
        return named or bool(children(verb.i, "nsubjpass")) or (verb.tag == "VBN" and bare)

    def _subjects(self, verb: Token) -> Iterator[Token]:
        """Who does what a verb says, which need not be the subject of its sentence."""
        document = self._document
        # Not in "Asked by Brandt, Ortiz shrugged".
        for agent in document.children(verb.i, "agent") if verb.dep != "advcl" else ():
            yield from document.children(agent.i, "pobj")
        for _ in range(4):
            if self._is_passive(verb) and verb.lemma not in _RELAYING:
                return  # in "Ortiz was called a liar", others speak
            if verb.lemma == "quote" and (quoted := document.children(verb.i, "dobj")):
                yield quoted[0]
            if found := self._controller(verb) or subjects(document, verb):
                yield from (token for token in found if token.i not in self._quoted)
                return
            parent = self._tokens[verb.head]
            if verb.dep == "pcomp":  # "replied by saying"
                parent = self._tokens[parent.head]
            elif verb.dep not in ("xcomp", "conj", "advcl"):
                return
            verb = parent

    def _controller(self, verb: Token) -> list[Token]:
        """The object that does it: Ortiz in "blamed Ortiz for saying" and "urged Ortiz to say"."""
        children, parent = self._document.children, self._tokens[verb.head]
        # In 'praised Ortiz for putting forward a "bold plan"', the words are the praiser's.
        if children(verb.i, "nsubj") or verb.lemma not in CALLING | words.REPORTING:
            return []
        if verb.dep == "pcomp" and plain(parent) in ("for", "of", "over"):
            parent = self._tokens[parent.head]
        elif verb.dep != "xcomp" or verb.tag != "VB" or parent.lemma == "promise":
            return []
        targets = [t for prep in children(parent.i, "prep") if plain(prep) == "at" for t in children(prep.i)]
        objects = [parent] if parent.pos in _NOMINAL else children(parent.i, "dobj", "nsubjpass") + targets
        return [t for t in objects if t.ent not in ("DATE", "TIME") and self.can_speak(t)][:1]

    def author(self, text: Token) -> Token | None:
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
