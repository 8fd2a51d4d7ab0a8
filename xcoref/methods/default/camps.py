"""Marks that keep opposing camps apart: those for a cause are never those against it."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from xcoref.core.records.document import Document, Token
from xcoref.text.analysis import words
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.traits import Traits

_FRONT = 6  # words before a head that are searched for "pro-" and "anti-"
_PREFIXES = {"pro": "for", "anti": "against"}
_NOUNS = dict.fromkeys(words.BACKERS, "for") | dict.fromkeys(words.OPPONENTS, "against")
_VERBS = dict.fromkeys(words.BACKING, "for") | dict.fromkeys(words.OPPOSING, "against")


def camp_marks(traits: Traits) -> Iterator[tuple[str, Hashable]]:
    """Of no name: from "anti-tax crowds", "backers of the tax" and "voters oppose the tax"."""
    document, head = traits.description.document, traits.description.head
    for dash in document.tokens[max(head.i - _FRONT, 0) + 1 : max(head.i - 1, 0)]:
        if dash.text != "-":
            continue
        prefix, cause = document.tokens[dash.i - 1], document.tokens[dash.i + 1]
        if plain(prefix) in _PREFIXES and cause.i in document.subtree(head.i):
            yield f"side on {plain(cause)}", _PREFIXES[plain(prefix)]
            # Each camp names itself for what it wants, so an article's two "pro-" camps are rivals.
            if plain(prefix) == "pro" and traits.category in ("people", "org"):
                yield f"cause in {document.id}", plain(cause)
    if traits.category not in ("people", "org"):
        return
    if side := _NOUNS.get(traits.lemma):
        cause_word = _cause(document, head)
        yield f"side on {cause_word}", side
        yield f"side in sentence {head.sentence} of {document.id}", side
    verb = document.tokens[head.head]
    if head.dep == "nsubj" and verb.lemma in _VERBS and not document.children(verb.i, "neg"):
        yield from (
            (f"side on {t.lemma.lower()}", _VERBS[verb.lemma]) for t in document.children(verb.i, "dobj")
        )


def _cause(document: Document, head: Token) -> str:
    """What a supporter or an opponent is one of. Where that goes unsaid, it is the story's own cause."""
    objects = [
        t
        for prep in document.children(head.i, "prep")
        if prep.text == "of"
        for t in document.children(prep.i)
    ]
    named = [*objects, *reversed(document.children(head.i, "compound", "poss"))]
    return named[0].lemma.lower() if named and named[0].pos != "PRON" else ""
