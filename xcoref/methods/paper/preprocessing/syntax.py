"""The paper's noun phrases, verb phrases and heads, read from dependency trees."""

from __future__ import annotations

from collections.abc import Container

from xcoref.core.records.candidates import span_head
from xcoref.core.records.document import Document, Token, is_hyphen
from xcoref.resources.wordnet import WordNet

MAX_TOKENS = 25
NOUNS = ("NOUN", "PROPN")
PREMODIFIERS = ("compound", "nmod", "amod")
_COORDINATION = ("cc", "conj", "preconj")
_PREPOSITIONS = ("prep", "agent", "dative")
_OMITTED = ("mark", "xcomp", "advcl", "parataxis", *_COORDINATION)
_QUOTES = ('"', "'")


def base_phrase(document: Document, head: Token) -> range:
    """A noun with everything that precedes it in its phrase."""
    first = head.i
    for child in reversed(document.children(head.i)):
        if child.i < head.i:
            if child.dep in _COORDINATION and not document.children(head.i, *PREMODIFIERS):
                break
            first = min(first, document.subtree(child.i)[0])
    # The parser often leaves the halves of "co-founder" unconnected.
    if is_hyphen(document.tokens, first - 1):
        first = min([first - 2, *(child.i for child in document.children(first - 2, "det", "poss", "amod"))])
    return _trimmed(document, max(first, head.i + 2 - MAX_TOKENS), head.i + 1, head)


def noun_phrase(document: Document, head: Token, limit: int = MAX_TOKENS - 1) -> range:
    """The outermost phrase of a noun within ``limit`` tokens. A coordination keeps only the head's side."""
    first, stop = base_phrase(document, head).start, head.i + 1
    for child in document.children(head.i):
        if child.i > head.i and child.dep != "case":
            below = document.subtree(child.i)
            gap = any(token.pos != "PUNCT" for token in document.tokens[stop : below[0]])
            if coordinates(document, child) or gap or below[-1] + 1 - first > limit:
                break
            stop = below[-1] + 1
    return _trimmed(document, first, stop, head)


def verb_phrase(document: Document, verb: Token) -> range:
    """A verb with two levels of dependents, as far as they run without an omitted clause between them."""
    kept, omitted = {verb.i}, set()
    level = [verb]
    for skipped in (_OMITTED, (*_OMITTED, "relcl")):
        parents, level = level, []
        for parent in parents:
            for child in document.children(parent.i):
                if child.dep in skipped:
                    omitted.update(document.subtree(child.i))
                elif child.dep in _PREPOSITIONS:  # the paper's parser hangs a preposition below its noun
                    level += document.children(child.i, "pobj", "pcomp") or [child]
                elif child.dep != "punct":
                    level.append(child)
        kept.update(token.i for token in level)
    first = max((i + 1 for i in omitted if i < verb.i), default=0)
    stop = min((i for i in omitted if i > verb.i), default=len(document.tokens))
    run = [i for i in kept if first <= i < stop]
    return _trimmed(document, min(run), max(run) + 1, verb)


def widened(document: Document, span: range, head: Token) -> range:
    """The nearest noun phrase that has the same head and encloses the span."""
    if head.pos not in NOUNS:
        return span
    conjunctions = [c.i for c in document.children(head.i) if head.i < c.i and coordinates(document, c)]
    span = range(span.start, min([span.stop, *conjunctions]))
    if head.dep in PREMODIFIERS:
        return span
    phrase = base_phrase(document, head)
    if phrase.start >= span.start:
        phrase = noun_phrase(document, head, MAX_TOKENS)
    wide = range(min(phrase.start, span.start), max(phrase.stop, span.stop))
    return wide if len(wide) <= MAX_TOKENS else span


def head_of(document: Document, span: range, wordnet: WordNet) -> Token:
    return counted_head(document, span, span_head(document, span), wordnet)


def counted_head(document: Document, span: range, head: Token, wordnet: WordNet) -> Token:
    """In "X of Y", Y if X is "group" or a quantity: "hundreds of migrants" speaks of migrants."""
    for preposition in document.children(head.i, "prep"):
        if preposition.text.lower() == "of" and head.pos in ("NOUN", "NUM"):
            counted = [noun for noun in document.children(preposition.i, "pobj") if noun.i in span]
            word = head.text.lower()
            if counted and (word in ("group", "groups") or "noun.quantity" in wordnet.lexnames(word, "n")):
                return counted_head(document, span, counted[0], wordnet)
    return head


def premodifiers(document: Document, head: Token, span: Container[int]) -> list[Token]:
    """Adjectives and compounds, nested ones too: in the paper's parses they all depend on the head."""
    found = [head]
    for token in found:
        found += [child for child in document.children(token.i, *PREMODIFIERS) if child.i in span]
    return sorted(found[1:])


def is_list(document: Document, span: range, head: Token) -> bool:
    """Whether the span coordinates nouns, as "France and Germany" does."""
    conjuncts = document.children(head.i, "conj")
    return head.pos in NOUNS and any(child.i in span and coordinates(document, child) for child in conjuncts)


def coordinates(document: Document, token: Token) -> bool:
    """Whether a word joins or adds a conjunct, other than within a name such as "Trinidad and Tobago"."""
    if token.dep not in _COORDINATION:
        return False
    entity = document.entity_at(token.i)
    return entity is None or entity is not document.entity_at(token.head)


def _trimmed(document: Document, first: int, stop: int, head: Token) -> range:
    """Without the punctuation at its ends, but for a quote or bracket whose partner is inside."""
    tokens = document.tokens
    low, high = first, stop
    while first < head.i and tokens[first].pos in ("PUNCT", "CCONJ"):
        first += 1
    while stop > head.i + 1 and tokens[stop - 1].pos in ("PUNCT", "CCONJ"):
        stop -= 1
    inside = [token.text for token in tokens[first:stop] if token.pos == "PUNCT"]
    open_marks = [mark for mark in _QUOTES if inside.count(mark) % 2]
    open_marks += [")"] * (inside.count("(") > inside.count(")"))
    if stop < high and tokens[stop].text in open_marks:
        stop += 1
    elif first > low and tokens[first - 1].text in open_marks:
        first -= 1
    return range(first, stop)
