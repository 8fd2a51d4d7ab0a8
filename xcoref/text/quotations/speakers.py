"""Ties a topic's quotations to its mentions: which are quoted, and which name the speakers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.document import Document, Token, is_hyphen
from xcoref.core.records.wording import one_line
from xcoref.text.analysis import words
from xcoref.text.analysis.names import is_short_title
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.topic import Analysis
from xcoref.text.quotations.context import Quotation
from xcoref.text.quotations.cues import Cues
from xcoref.text.quotations.lexicon import CITED
from xcoref.text.quotations.reader import Quotations

_AGE = re.compile(r"(?:[Tt]he )?[\w-]+[- ]year[- ]old")
_PEOPLE = frozenset({"noun.person", "noun.group"})
_read: WeakKeyDictionary[Analysis, dict[Document, Quotations]] = WeakKeyDictionary()


def quotations(analysis: Analysis, document: Document) -> Quotations:
    """A document's quotations, read once for the first pass and the assembly."""
    known = _read.setdefault(analysis, {})
    if document not in known:
        known[document] = Quotations(analysis, document)
    return known[document]


def is_age(mention: Candidate) -> bool:
    """Whether a mention gives a person by age alone: "the 52-year-old"."""
    return bool(_AGE.fullmatch(mention.text))


class Speakers:
    def __init__(self, analysis: Analysis, mentions: Sequence[Candidate]) -> None:
        self._analysis = analysis
        self._mentions = mentions
        self._at: dict[tuple[Document, int], Candidate] = {}
        for mention in sorted(mentions, key=lambda m: (m.stop - m.first, m.id)):
            self._at.setdefault((mention.document, mention.head.i), mention)
            if name := analysis.traits(mention).name:
                for i in range(name.first, name.stop):
                    self._at.setdefault((mention.document, i), mention)

    def holding(self, mention: Candidate) -> Quotation | None:
        """The quotation that holds a mention's head, or a word that describes it: '"illegal" migrants'."""
        found = quotations(self._analysis, mention.document)
        quotation = found.at(mention.head.i)
        for token in mention.modifiers:
            if not quotation and token.dep in ("amod", "compound", "nmod"):
                quotation = found.at(token.i)
        return quotation

    def mention(self, document: Document, speaker: Token) -> Candidate | None:
        return self._at.get((document, speaker.i))

    def nameable(self, document: Document, speaker: Token) -> Token | None:
        """The word that names a speaker: a person's name beside it, else itself if it can be a source.

        A dateline, a date or a placard is none, and "one of the authors" names nobody.
        """
        analysis = self._analysis
        if speaker.i in analysis.skipped[document]:
            return None
        is_number = speaker.pos == "NUM" or plain(speaker) == "one"
        wholes = (t for of in document.children(speaker.i, "prep") for t in document.children(of.i, "pobj"))
        nouns = (speaker, *wholes) if is_number else (speaker,)
        beside = [speaker, *(t for noun in nouns for t in document.children(noun.i, "appos"))]
        if is_short_title(speaker):  # parsers may end a sentence at "Sgt."
            beside += document.tokens[speaker.i + 1 : speaker.i + 3]
        for word in beside:
            name = analysis.name_at.get((document, word.i))
            if name and (is_number or analysis.entity_of[name].category == "person"):
                return word
        return speaker if not is_number and self._may_be_cited(document, speaker) else None

    def _may_be_cited(self, document: Document, word: Token) -> bool:
        if plain(word) in words.CALENDAR:
            return (document, word.i) in self._analysis.name_at
        # A tagger misses the surnames that are also plain words.
        is_name = word.text[0].isupper() and word.i > document.sentences[word.sentence].start
        is_cited = plain(document.tokens[document.tokens[word.head].head]) == "according"
        if is_name or is_cited or word.pos == "PRON" or (document, word.i) in self._analysis.name_at:
            return True
        lemma = self._analysis.nouns.lemma(word)
        has_people = not _PEOPLE.isdisjoint(self._analysis.nouns.wordnet.lexnames(lemma, "n")[:3])
        return has_people or lemma in CITED or Cues(self._analysis, document, ()).is_source(word)

    def as_written(self, document: Document, speaker: Token) -> str:
        """A name for a speaker who is no mention, as when the user gives the mentions. A pronoun is none."""
        if name := self._analysis.name_at.get((document, speaker.i)):
            return self._analysis.entity_of[name].label
        if speaker.pos == "PRON":
            return ""
        front = [t.i for t in document.children(speaker.i, "amod", "compound", "nmod") if t.i < speaker.i]
        first = min(front, default=speaker.i)
        while is_hyphen(document.tokens, first - 1):
            first -= 2
        return one_line(document.slice(first, speaker.i + 1))

    def first_persons(self) -> Iterator[tuple[Candidate, Candidate, bool]]:
        """Each "I", after the mention that it names, and whether that is its speaker or an earlier "I".

        Outside quotations "I" is the article's author. A quoted body is not the "I" who speaks for it.
        """
        earlier: dict[Quotation | Document, Candidate] = {}
        for mention in self._mentions:
            if not mention.is_pronoun or plain(mention.head) not in words.I_PRONOUNS:
                continue
            document = mention.document
            voice = quotations(self._analysis, document).voice_at(mention.head.i)
            speaker = self.mention(document, voice.speaker) if voice and voice.speaker else None
            if speaker and speaker is not mention and self._is_one_person(speaker):
                yield speaker, mention, True
            elif (first := earlier.setdefault(voice or document, mention)) is not mention:
                yield first, mention, False

    def _is_one_person(self, mention: Candidate) -> bool:
        traits = self._analysis.traits(mention)
        if traits.category == "pronoun":
            return not traits.plural and plain(mention.head) not in words.NEUTER_PRONOUNS
        return traits.category == "person" or is_age(mention)
