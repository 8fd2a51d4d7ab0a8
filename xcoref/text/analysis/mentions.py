"""Finds mentions: noun phrases, nested names, pronouns and verb phrases."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from xcoref.core.records.candidates import Candidate, make_candidates
from xcoref.core.records.document import Document, Span, Token
from xcoref.text.analysis import words
from xcoref.text.analysis.compounds import ends_a_term, head_of, hyphenated
from xcoref.text.analysis.descriptions import PREMODIFIERS, counted, trigger
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.states import NATIONAL
from xcoref.text.analysis.topic import Analysis

_NOUN_PREPOSITIONS = ("of", "between", "into", "with", "in", "for", "to", "against", "over", "on")
_LONGEST = 14  # tokens in front of a head
_REACH = 9  # tokens behind it
_LONG_TITLE = 3  # tokens. A title this long is a wording of its own: "the ousted prime minister".
_FIXED_TERM = 3  # uses. A name this often in front of one noun is part of a term: "the Lima deal".
_MEASURES = ("DATE", "TIME", "PERCENT", "MONEY", "QUANTITY")
INSIDE_A_PHRASE = ("compound", "amod", "nmod", "quantmod", "nummod")
_BRACKETS = {"(": ")", "[": "]"}
_QUOTES = "\"'"

Found = tuple[int, int, int]  # first, stop, head


def find_mentions(analysis: Analysis, finder: type[MentionFinder] | None = None) -> list[Candidate]:
    """One mention a head, and none in bylines, datelines or credits."""
    heads: dict[Span, int] = {}
    names: dict[Document, list[Name]] = {document: [] for document in analysis.documents}
    for name in analysis.names:
        names[name.document].append(name)
    for document in analysis.documents:
        for first, stop, head in _nested(
            (finder or MentionFinder)(analysis, document, names[document]).find()
        ):
            span = Span(document.id, document.tokens[first].start, document.tokens[stop - 1].end)
            heads.setdefault(span, head)
    return make_candidates(analysis.documents, heads, heads)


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


class MentionFinder:
    def __init__(self, analysis: Analysis, document: Document, names: list[Name]) -> None:
        self._analysis = analysis
        self._document = document
        self._tokens = document.tokens
        self._names = names
        self._skipped = analysis.skipped[document]
        self._titled = {i for n in names if (t := analysis.front_title(n)) for i in t.extent}
        # "The convoy" inside "members of the convoy" would count one wording twice.
        self._counted = {
            inner.i for t in self._tokens if t.pos != "VERB" and (inner := counted(document, t)) is not t
        }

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
                light = trigger(self._document, token, self._analysis.nouns) is not token
                if token.lemma.lower() not in words.EMPTY_VERBS and token.text[0].isalpha() and not light:
                    yield *self._verb_phrase(token), token.i

    def _name(self, name: Name) -> Iterator[Found]:
        head, entity = name.head, self._analysis.entity_of[name]
        if head.pos == "ADJ" and head.dep in ("amod", "acomp", "conj") and entity.category != "person":
            return  # "Peruvian" describes; it names nobody
        if title := self._analysis.front_title(name):
            first, stop = self._noun_phrase(head, title.extent.start, name.stop)
            if name.first - first >= _LONG_TITLE and self._tokens[first].text not in _BRACKETS:
                yield first, name.first, title.description.head.i
                first = name.first
            yield first, stop, head.i
        elif head.dep in INSIDE_A_PHRASE and not name.first <= head.head < name.stop:
            if (
                entity.category != "people"
                and not self._speaks_for(name)
                and self._analysis.compounds[entity, self._tokens[head.head].lemma.lower()] < _FIXED_TERM
            ):
                yield self._with_honorific(name), name.stop, head.i
        elif head.i not in self._counted:
            yield *self._noun_phrase(head, self._with_honorific(name), name.stop), head.i

    def _with_honorific(self, name: Name) -> int:
        return name.before.i if name.before and plain(name.before) in words.HONORIFICS else name.first

    def _speaks_for(self, name: Name) -> bool:
        """Whether the phrase around a name stands for the name's entity or its leader: "U.S. officials"."""
        lemma = self._analysis.nouns.lemma(self._tokens[name.head.head])
        if name.head.i in self._titled:
            return True
        if self._analysis.entity_of[name].relation in NATIONAL:
            return lemma in words.STATE_AGENTS or lemma in words.STATE_BODIES or lemma in words.LEADERS
        return False

    def _heads_noun_phrase(self, token: Token) -> bool:
        if token.i in self._counted or token.dep in INSIDE_A_PHRASE or not token.text[0].isalnum():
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
        if owner and (title := self._analysis.front_title(owner)) and owner.stop <= head.i:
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
        first = max([first, *(i + 1 for i in range(first, head.i) if i in self._skipped)])
        while first < head.i and (
            tokens[first].pos in ("PUNCT", "CCONJ", "PART") or tokens[first].text in _BRACKETS
        ):
            first += 1
        # Editors insert words in brackets: "[the minister's] plan", "signed [the bill]".
        for opening, closing in _BRACKETS.items():
            unclosed = sum((t.text == opening) - (t.text == closing) for t in tokens[first:stop])
            if unclosed > 0 and stop < len(tokens) and tokens[stop].text == closing:
                stop += 1
            elif unclosed < 0 and first and tokens[first - 1].text == opening:
                first -= 1
        # Close a quotation that the phrase opened: a “riot”.
        marks = [t.text for t in tokens[first:stop] if t.text in _QUOTES and t.tag != "POS"]
        if len(marks) % 2 and stop < len(tokens) and tokens[stop].text == marks[-1]:
            stop += 1
        return first, stop
