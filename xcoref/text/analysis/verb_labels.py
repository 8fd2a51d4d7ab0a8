"""The label that a verb gives: "a threat" in "called it a threat" and "what she described as a threat"."""

from __future__ import annotations

from collections.abc import Iterator

from xcoref.core.records.document import Document, Token, is_hyphen
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.words import LABELLING

_LABEL_POS = ("NOUN", "PROPN", "ADJ")
_TIMES = ("DATE", "TIME")


def label_heads(document: Document, verb: Token) -> Iterator[Token]:
    objects = document.children(verb.i, "dative", "dobj", "nsubjpass")
    found = [] if verb.lemma in ("call", "declare") else list(_after_as(document, verb, objects))
    if verb.lemma in LABELLING and not document.children(verb.i, "prt"):
        found += _after_object(document, verb, objects)
    return (t for t in found if t.i > verb.i and t.pos in _LABEL_POS and t.ent not in _TIMES)


def _after_as(document: Document, verb: Token, objects: list[Token]) -> Iterator[Token]:
    """Parsers hang "as" from the verb, from its object, or from a noun after either."""
    holders = [verb, *objects]
    holders += [
        t
        for h in holders
        for p in document.children(h.i, "prep")
        if plain(p) != "with"
        for t in document.children(p.i)
    ]
    for prep in (t for holder in holders for t in document.children(holder.i, "prep") if plain(t) == "as"):
        if document.tokens[prep.i - 1].text not in ("such", "well"):
            labels = document.children(prep.i, "pobj", "amod")
            yield from (t for t in labels if t.lemma not in ("part", "result") or t.i > prep.i + 2)


def _after_object(document: Document, verb: Token, objects: list[Token]) -> list[Token]:
    children = document.children
    if verb.tag == "VBN" and not children(verb.i, "agent", "nsubj") and _gives_a_name(document, verb):
        return []
    # Parsers also take the label for a second object, an apposition or a small clause.
    others = [*objects[1:], *(t for first in objects[:1] for t in children(first.i, "appos"))]
    found = [t for t in others if document.tokens[document.subtree(t.i)[0] - 1].text != ","]
    found += [t for t in children(verb.i, "ccomp") if t.pos != "VERB"]
    for label in children(verb.i, "oprd"):
        # Without an object, as in "called the mayor on Monday", the phrase is what is labelled or phoned.
        if objects or verb.dep == "relcl" or _is_fused(document, label):
            found.append(label)
    return found


def _gives_a_name(document: Document, passive: Token) -> bool:
    """As in "a scheme called Fair Fares", "it is called the Hub" and "what is called a waiver"."""
    is_present = any(t.tag in ("VBZ", "VBP") for t in document.children(passive.i, "auxpass"))
    return passive.dep == "acl" or (passive.lemma == "call" and is_present)


def _is_fused(document: Document, label: Token) -> bool:
    """Whether the label has swallowed the object, as parsers may do in "called Ortiz a liar"."""
    front = [i for i in document.subtree(label.i) if i < label.i]
    return any(_opens_label(document, i) for i in front[1:]) or bool(document.children(label.i, "nsubj"))


def _opens_label(document: Document, i: int) -> bool:
    token, before = document.tokens[i], document.tokens[i - 1]
    return before.tag == "PRP" or (token.tag in ("DT", "PRP$") and before.pos in ("NOUN", "PROPN"))


def label_start(document: Document, label: Token) -> int:
    """The first word of a label, past the phrase that it is applied to."""
    front = [t for t in document.children(label.i) if t.i < label.i]
    subjects = [document.subtree(t.i)[-1] + 1 for t in front if t.dep == "nsubj"]
    first = document.subtree(label.i)[0]
    return max([first, *subjects, *(i for i in range(first + 1, label.i + 1) if _opens_label(document, i))])


def label_words(document: Document, label: Token) -> list[int]:
    """The words of "a gang of thieves and liars". A name or another complement in it may be the outlet's."""
    front = document.tokens[label_start(document, label) : label.i]
    words = [label.i, *(t.i for t in front if label.pos == "PROPN" or t.pos != "PROPN")]
    for child in document.children(label.i):
        if child.dep == "conj" and child.pos in _LABEL_POS:
            words += label_words(document, child)
        elif child.dep == "prep" and label.pos != "ADJ" and plain(child) == "of":
            nouns = (t for t in document.children(child.i, "pobj") if t.pos == "NOUN" and not t.ent)
            words += [
                i
                for t in nouns
                if not document.children(t.i, "det", "poss")
                for i in label_words(document, t)
            ]
        elif child.i > label.i and is_hyphen(document.tokens, child.i - 1):
            words.append(child.i)
    return words
