"""Ties a topic's quotations to its mentions: which are quoted, and which name the speakers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.document import Document, Token, is_hyphen
from xcoref.core.records.wording import one_line
from xcoref.text.analysis import words
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.topic import Analysis
from xcoref.text.quotations.context import Quotation
from xcoref.text.quotations.reader import Quotations

_AGE = re.compile(r"(?:[Tt]he )?[\w-]+[- ]year[- ]old")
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
        """A dateline is no speaker, and "one of the authors" names nobody unless a name stands beside it."""
        if speaker.i in self._analysis.skipped[document]:
            return None
        if speaker.pos != "NUM":
            return speaker
        wholes = (t for of in document.children(speaker.i, "prep") for t in document.children(of.i, "pobj"))
        beside = (t for word in (speaker, *wholes) for t in document.children(word.i, "appos"))
        return next((t for t in beside if (document, t.i) in self._analysis.name_at), None)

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
