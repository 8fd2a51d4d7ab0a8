"""Finds mentions: noun phrases, nested names, pronouns and verb phrases."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from xcoref.core.records.candidates import Candidate, make_candidates
from xcoref.core.records.document import Document, Span, Token
from xcoref.text.analysis import words
from xcoref.text.analysis.compounds import ends_a_term, head_of, hyphenated
from xcoref.text.analysis.descriptions import PREMODIFIERS, counted, trigger
from xcoref.text.analysis.kinds import classifier
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.states import NATIONAL
from xcoref.text.analysis.titles import front_title
from xcoref.text.analysis.topic import Analysis

_NOUN_PREPOSITIONS = ("of", "between", "into", "with", "in", "for", "to", "against", "over", "on")
_LONGEST = 14  # tokens in front of a head
_REACH = 9  # tokens behind it
_ARGUMENTS = ("nsubj", "nsubjpass", "dobj", "pobj", "poss")
# These stand for a noun that is left out, or belong to an idiom: "the latter", "on the contrary".
_NO_NOUNS = {*words.OTHERS, *words.ORDINALS, "same", "former", "latter", "last", "next", "only", "contrary"}
_MEASURES = ("DATE", "TIME", "PERCENT", "MONEY", "QUANTITY")
_INSIDE_A_PHRASE = ("compound", "amod", "nmod", "quantmod", "nummod")
_BRACKETS = {"(": ")", "[": "]"}
_QUOTES = "\"'"
_MARKS = {*_BRACKETS, *_BRACKETS.values(), *_QUOTES, _QUOTES}

Found = tuple[int, int, int]  # first, stop, head


def find_mentions(analysis: Analysis) -> list[Candidate]:
    """One mention a head, and none in boilerplate."""
    heads: dict[Span, int] = {}
    names: dict[Document, list[Name]] = {document: [] for document in analysis.documents}
    for name in analysis.names:
        names[name.document].append(name)
    for document, own in names.items():
        found, copies = _MentionFinder(analysis, document, own).find(), analysis.boilerplate.copies[document]
        for first, stop, head in _nested(span for span in found if span[2] not in copies):
            span = Span(document.id, document.tokens[first].start, document.tokens[stop - 1].end)
            heads.setdefault(span, head)
    # An acronym that the parser took for a pronoun, as it may "WHO", becomes a name.
    return [
        replace(m, head=m.head._replace(pos="PROPN", tag="NNP"))
        if m.is_pronoun and (m.document, m.head.i) in analysis.name_at
        else m
        for m in make_candidates(analysis.documents, heads, heads)
    ]


def _nested(found: Iterable[Found]) -> list[Found]:
    """No two mentions cross: "watched videos" grows to hold "videos of the march"."""
    done: list[Found] = []
    for first, stop, head in sorted(found, key=lambda span: (-span[0], span[1])):
        for later_first, later_stop, _ in reversed(done):
            if later_first >= stop:
                break
            stop = max(stop, later_stop)
        done.append((first, stop, head))
    return done


class _MentionFinder:
    """A title and its name are one mention, however long. A name in a phrase about something else is one too.

    "Peru's trade minister Ana Ortiz" gives that phrase and "Peru". "Peruvian officials" gives only itself.
    """

    def __init__(self, analysis: Analysis, document: Document, names: list[Name]) -> None:
        self._analysis = analysis
        self._document = document
        self._tokens = document.tokens
        self._names = names
        self._skipped = analysis.skipped[document]
        self._titled = {i for n in names if (t := front_title(analysis.titles[n])) for i in t.extent}
        # "The convoy" inside "members of the convoy" would count one wording twice.
        self._counted = {
            inner.i for t in self._before_of() if t.pos != "VERB" and (inner := counted(document, t)) is not t
        }

    def _before_of(self) -> Iterator[Token]:
        return (self._tokens[t.head] for t in self._tokens if t.dep == "prep" and plain(t) == "of")

    def find(self) -> Iterator[Found]:
        for name in self._names:
            yield from self._name(name)
        word_at = hyphenated(self._tokens)
        for first, stop, head in self._unnamed():
            if head not in word_at or head == head_of(self._tokens, word_at[head]):
                first = word_at[first].start if first in word_at else first
                stop = word_at[stop - 1].stop if stop - 1 in word_at else stop
                yield first, stop, head

    def _unnamed(self) -> Iterator[Found]:
        for token in self._tokens:
            if token.i in self._skipped or (self._document, token.i) in self._analysis.name_at:
                continue
            if token.tag in ("PRP", "PRP$") and any(map(str.isalpha, token.text)):
                yield token.i, token.i + 1, token.i
            elif token.i in self._titled:
                continue
            elif self._heads_noun_phrase(token):
                yield *self._noun_phrase(token, token.i, token.i + 1), token.i
            elif token.pos == "VERB" and token.dep not in ("amod", "aux", "auxpass", "compound", "prep"):
                light = trigger(self._document, token) is not token
                if token.lemma.lower() not in words.EMPTY_VERBS and token.text[0].isalpha() and not light:
                    yield *self._verb_phrase(token), token.i

    def _name(self, name: Name) -> Iterator[Found]:
        analysis, head = self._analysis, name.head
        entity = analysis.entity_of[name]
        if head.pos == "ADJ" and head.dep in ("amod", "acomp", "conj") and entity.category != "person":
            return  # "Peruvian" describes; it names nobody
        noun = classifier(name, analysis.nouns)
        if noun and (self._document, noun.i) in analysis.classified and self._stands_alone(noun):
            yield *self._noun_phrase(noun, min(noun.i, name.first), max(noun.i + 1, name.stop)), noun.i
            return
        if title := front_title(analysis.titles[name]):
            yield *self._noun_phrase(head, title.extent.start, name.stop), head.i
        elif head.dep in _INSIDE_A_PHRASE and not name.first <= head.head < name.stop:
            if entity.category != "people" and not self._speaks_for(name):
                yield self._with_honorific(name), name.stop, head.i
        elif head.i not in self._counted:
            yield *self._noun_phrase(head, self._with_honorific(name), name.stop), head.i

    def _stands_alone(self, noun: Token) -> bool:
        return noun.i not in self._titled and noun.i not in self._counted and noun.dep not in _INSIDE_A_PHRASE

    def _with_honorific(self, name: Name) -> int:
        return name.before.i if name.before and plain(name.before) in words.HONORIFICS else name.first

    def _speaks_for(self, name: Name) -> bool:
        """Whether the phrase around a name joins the name's concept, where the name would count twice."""
        noun, entity = self._tokens[name.head.head], self._analysis.entity_of[name]
        while noun.dep in _INSIDE_A_PHRASE:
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
        return self._is_head_noun(token)

    def _is_head_noun(self, token: Token) -> bool:
        if token.i in self._counted or token.dep in _INSIDE_A_PHRASE or not token.text[0].isalnum():
            return False
        if counted(self._document, token) is not token:
            return True
        if token.pos not in ("NOUN", "PROPN") or token.lemma.lower() in words.EMPTY_NOUNS:
            return False
        if plain(token) in words.HONORIFICS or plain(token) in words.CALENDAR:
            return False
        if token.dep == "npadvmod" and self._tokens[token.head].dep == "amod":
            return False
        if ends_a_term(self._tokens, token, self._analysis.nouns.wordnet):
            return False
        category = self._analysis.nouns.category(self._analysis.nouns.lemma(token))
        return category != "time" and (token.ent not in _MEASURES or category == "event")

    def _noun_phrase(self, head: Token, first: int, stop: int) -> tuple[int, int]:
        for child in self._document.children(head.i, "det", "predet", "poss", *PREMODIFIERS):
            if child.i < first and child.dep != "npadvmod" and self._tokens[child.i].text != "whose":
                first = min(first, self._document.subtree(child.i)[0])
        owner = self._analysis.name_at.get((self._document, first))
        if owner and (title := front_title(self._analysis.titles[owner])) and owner.stop <= head.i:
            first = title.extent.start
        inner = counted(self._document, head)
        if inner is not head:
            name = self._analysis.name_at.get((self._document, inner.i))
            stop = max(stop, name.stop if name else inner.i + 1)
        elif (self._document, head.i) not in self._analysis.name_at:
            stop = self._with_complement(head, stop, _NOUN_PREPOSITIONS)
        return self._trimmed(first, stop, head)

    def _verb_phrase(self, verb: Token) -> tuple[int, int]:
        stop = verb.i + 1
        for child in self._document.children(verb.i, "prt", "dobj"):
            if child.i > verb.i and self._end(child) - verb.i <= _LONGEST // 2:
                stop = max(stop, self._end(child))
        if not self._document.children(verb.i, "dobj"):
            stop = self._with_complement(verb, stop, None)
        return self._trimmed(verb.i, stop, verb)

    def _with_complement(self, head: Token, stop: int, prepositions: tuple[str, ...] | None) -> int:
        """Take in the prepositional phrase right after the head, if it is short."""
        for prep in self._document.children(head.i, "prep"):
            if prep.i == stop and (prepositions is None or prep.text in prepositions):
                for noun in self._document.children(prep.i, "pobj"):
                    last = noun
                    if prep.text == "between":
                        last = [noun, *self._document.children(noun.i, "conj")][-1]
                    if noun.ent not in _MEASURES and stop < self._end(last) <= head.i + _REACH:
                        return self._end(last)
        return stop

    def _end(self, head: Token) -> int:
        name = self._analysis.name_at.get((self._document, head.i))
        return name.stop if name else head.i + 1

    def _trimmed(self, first: int, stop: int, head: Token) -> tuple[int, int]:
        tokens = self._tokens
        first = max(first, head.i - _LONGEST)
        if not self._skipped.isdisjoint(range(first, stop)):
            first = max(self._skipped.intersection(range(first, head.i)), default=first - 1) + 1
            stop = min(self._skipped.intersection(range(head.i + 1, stop)), default=stop)
        while first < head.i and (
            tokens[first].pos in ("PUNCT", "CCONJ", "PART") or tokens[first].text in _BRACKETS
        ):
            first += 1
        if _MARKS.isdisjoint([token.text for token in tokens[first:stop]]):
            return first, stop
        # Editors insert words in brackets: "[the minister's] plan", "signed [the bill]".
        for opening, closing in _BRACKETS.items():
            texts = [token.text for token in tokens[first:stop]]
            unclosed = texts.count(opening) - texts.count(closing)
            if unclosed > 0 and stop < len(tokens) and tokens[stop].text == closing:
                stop += 1
            elif unclosed < 0 and first and tokens[first - 1].text == opening:
                first -= 1
        # Close a quotation that the phrase opened: a “riot”.
        marks = [t.text for t in tokens[first:stop] if t.text in _QUOTES and t.tag != "POS"]
        if len(marks) % 2 and stop < len(tokens) and tokens[stop].text == marks[-1]:
            stop += 1
        return first, stop
