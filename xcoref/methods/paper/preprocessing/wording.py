"""From a mention to its phrase: head, widened words, modifiers, representative phrase and core phrase."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from xcoref.core.records.candidates import EMPTY_MODIFIERS, Candidate
from xcoref.core.records.document import Document, Token
from xcoref.methods.paper.phrases import DistinctPhrase, NameTag, Word
from xcoref.methods.paper.preprocessing import syntax
from xcoref.methods.paper.preprocessing.names import (
    NAME_LABELS,
    Names,
    entity_text,
    is_honorific,
    is_stop_word,
)


class PhraseTable:
    """Describes mentions. Equal descriptions are one object."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._words: dict[tuple[Any, ...], Word] = {}
        self._phrases: dict[tuple[Any, ...], DistinctPhrase] = {}
        self._document: Document | None = None
        self._word_at: dict[int, Word] = {}

    def describe(self, mention: Candidate) -> DistinctPhrase:
        document, head = mention.document, mention.head
        if document is not self._document:
            self._document, self._word_at = document, {}
        span = range(mention.first, mention.stop)
        wide = syntax.widened(document, span, head)
        before = [t for t in syntax.premodifiers(document, head, span) if _counts(document, t)]
        possessors, numbers, appositions, prepositions = (
            [child for child in document.children(head.i, dep) if child.i in span]
            for dep in ("poss", "nummod", "appos", "prep")
        )
        # The paper's parser calls a verb's prepositional objects ``nmod`` too.
        complements = [t for p in prepositions for t in document.children(p.i, "pobj") if t.i in span]
        core = self._core(document, head, before, appositions, span)
        fields = (
            self._word(document, head),
            self._each(document, (t for t in document.tokens[wide.start : wide.stop] if _is_word(t))),
            self._each(document, (t for t in before if t.dep == "amod")),
            self._each(document, (t for t in before if t.dep != "amod")),
            self._each(document, appositions),
            self._each(document, complements),
            self._each(document, [*before, *possessors, *numbers, *appositions, *complements]),
            _joined(document, [*before, *(t for t in possessors if t.pos != "PRON"), head]),
            core,
            self._names.tag(core) is not None,
            mention.is_pronoun,
            mention.is_plural,
            head.tag in ("NN", "NNP"),
            head.ent == "PERSON",
            mention.kind == "event",
        )
        if fields not in self._phrases:
            self._phrases[fields] = DistinctPhrase(*fields)
        return self._phrases[fields]

    def _core(
        self, document: Document, head: Token, before: list[Token], appositions: list[Token], span: range
    ) -> str:
        """The head with its capitalised modifiers: "the ailing Mr. Ivo Brandt" gives "Ivo Brandt"."""
        if appositions and self._names.tag(head.text) is not NameTag.PERSON:
            head = appositions[0]
            before = syntax.premodifiers(document, head, span)
        kept = [t for t in before if self._is_capitalised(document, t)]
        return _joined(document, [*(t for t in kept if not is_honorific(t)), head])

    def _is_capitalised(self, document: Document, token: Token) -> bool:
        """A capital that only opens the sentence does not count."""
        opens = document.sentences[token.sentence].start == token.i
        return token.text[0].isupper() and (not opens or token.pos == "PROPN" or bool(token.ent))

    def _each(self, document: Document, tokens: Iterable[Token]) -> tuple[Word, ...]:
        return tuple([self._word_at.get(token.i) or self._word(document, token) for token in tokens])

    def _word(self, document: Document, token: Token) -> Word:
        tag = self._names.tag(token.text)
        name = token.text if tag else ""
        if tag and (entity := document.entity_at(token.i)) and entity.label in NAME_LABELS:
            name = entity_text(document, entity) or name
        stop = not tag and is_stop_word(token.text)
        fields = (token.text, token.lemma or token.text, tag, name, stop, token.tag in ("DT", "PDT"))
        if fields not in self._words:
            self._words[fields] = Word(*fields)
        self._word_at[token.i] = self._words[fields]
        return self._word_at[token.i]


def _is_word(token: Token) -> bool:
    return token.tag != "POS" and (token.text.isalnum() or any(map(str.isalnum, token.text)))


def _counts(document: Document, modifier: Token) -> bool:
    word = modifier.text.lower()
    if word == "called" and modifier.i >= 2:
        word = document.slice(modifier.i - 2, modifier.i + 1).lower()
    return word not in EMPTY_MODIFIERS and _is_word(modifier)


def _joined(document: Document, tokens: list[Token]) -> str:
    """The words in text order, with the hyphens between them."""
    text, last = "", None
    for token in sorted(tokens):
        if last:
            text += "-" if document.text[last.end : token.start] == "-" else " "
        text, last = text + token.text, token
    return text
