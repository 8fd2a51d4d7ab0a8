"""The mentions of the default method, with names cut in one way wherever they stand."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.document import Token
from xcoref.text.analysis import words
from xcoref.text.analysis.mentions import INSIDE_A_PHRASE, Found, MentionFinder, find_mentions
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.states import NATIONAL
from xcoref.text.analysis.story.analysis import StoryAnalysis
from xcoref.text.analysis.story.kinds import classifier

_ARGUMENTS = ("nsubj", "nsubjpass", "dobj", "pobj", "poss")
# These stand for a noun that is left out, or belong to an idiom: "the latter", "on the contrary".
_NO_NOUNS = {*words.OTHERS, *words.ORDINALS, "same", "former", "latter", "last", "next", "only", "contrary"}


def story_mentions(analysis: StoryAnalysis) -> list[Candidate]:
    """An acronym that the parser took for a pronoun, as it may "WHO", becomes a name."""
    return [
        replace(m, head=m.head._replace(pos="PROPN", tag="NNP"))
        if m.is_pronoun and (m.document, m.head.i) in analysis.name_at
        else m
        for m in find_mentions(analysis, StoryMentions)
    ]


class StoryMentions(MentionFinder):
    """A title and its name are one mention, however long. A name in a phrase about something else is one too.

    "Peru's trade minister Ana Ortiz" gives that phrase and "Peru". "Peruvian officials" gives only itself.
    """

    _analysis: StoryAnalysis

    def find(self) -> Iterator[Found]:
        copies = self._analysis.boilerplate.copies[self._document]
        return (found for found in super().find() if found[2] not in copies)

    def _name(self, name: Name) -> Iterator[Found]:
        analysis, head = self._analysis, name.head
        entity = analysis.entity_of[name]
        if head.pos == "ADJ" and head.dep in ("amod", "acomp", "conj") and entity.category != "person":
            return
        noun = classifier(name, analysis.nouns)
        if noun and (self._document, noun.i) in analysis.classified and self._stands_alone(noun):
            yield *self._noun_phrase(noun, min(noun.i, name.first), max(noun.i + 1, name.stop)), noun.i
            return
        if title := analysis.front_title(name):
            yield *self._noun_phrase(head, title.extent.start, name.stop), head.i
        elif head.dep in INSIDE_A_PHRASE and not name.first <= head.head < name.stop:
            if entity.category != "people" and not self._speaks_for(name):
                yield self._with_honorific(name), name.stop, head.i
        elif head.i not in self._counted:
            yield *self._noun_phrase(head, self._with_honorific(name), name.stop), head.i

    def _stands_alone(self, noun: Token) -> bool:
        return noun.i not in self._titled and noun.i not in self._counted and noun.dep not in INSIDE_A_PHRASE

    def _speaks_for(self, name: Name) -> bool:
        """Whether the phrase around a name joins the name's concept, where the name would count twice."""
        noun, entity = self._tokens[name.head.head], self._analysis.entity_of[name]
        while noun.dep in INSIDE_A_PHRASE:
            noun = self._tokens[noun.head]
        lemma = self._analysis.nouns.lemma(noun)
        if name.head.i in self._titled or (self._document, noun.i) in self._analysis.name_at:
            return False
        if entity.relation in NATIONAL:
            return lemma in words.STATE_PARTS
        return entity.category == "org" and lemma in words.STAFF | words.MEMBERS

    def _heads_noun_phrase(self, token: Token) -> bool:
        if (self._document, token.i) in self._analysis.classified:
            return False
        alone = token.dep == "amod" and self._tokens[token.head].pos == "VERB"  # a subject, misread
        if (
            token.text == "old"
            and (alone or token.dep in _ARGUMENTS)
            and self._tokens[token.i - 2].text == "year"
        ):
            return True
        if token.tag in ("JJ", "VBN") and token.dep in (*_ARGUMENTS, "conj") and token.i not in self._counted:
            # An adjective that serves as a noun: "the unborn", "the poor".
            after_the = any(det.text.lower() == "the" for det in self._document.children(token.i, "det"))
            return after_the and token.text.lower() not in _NO_NOUNS
        # WordNet files a curfew or a recession under time, but they are no dates.
        period = token.pos == "NOUN" and not token.ent and token.lemma not in words.TIME_UNITS
        if period and token.dep in _ARGUMENTS and self._analysis.nouns.category(token.lemma) == "time":
            return token.i not in self._counted
        return super()._heads_noun_phrase(token)
