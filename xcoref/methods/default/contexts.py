"""What surrounds a mention, seen three ways: by grammatical role, along the parse, and in word order."""

from __future__ import annotations

import math
from collections.abc import Container, Iterator, Sequence

from xcoref.analysis.descriptions import subjects
from xcoref.methods.default.vocabulary import Vocabulary
from xcoref.records.document import Document, Token

Bag = dict[tuple[str, str], float]  # from a place and a word's key to its weight
_View = Iterator[tuple[str, int, float]]  # places, token positions and weights

_IN_PHRASE = ("compound", "nummod", "amod", "appos")
_OBJECTS = ("dobj", "compound", "amod", "nummod", "npadvmod")
_CLAUSES = ("xcomp", "ccomp", "acl", "relcl", "advcl")
_PREPOSITION_ROLES = {"by": "agent", "of": "object"}
_TREE_DECAY = 0.6
_TREE_REACH = 4
_ORDER_DECAY = 0.7
_ORDER_REACH = 6


def context_of(
    vocabulary: Vocabulary, document: Document, head: Token, own: range, ignored: Container[str] = ()
) -> Bag:
    """The three views count alike and rare words count most. The tokens in ``own`` are left out."""
    keys = vocabulary.keys[document]
    bag: Bag = {}
    for view in (_roles(document, head), _tree(document, head, keys), _order(document, head, keys, own)):
        part: Bag = {}
        for place, i, weight in view:
            if keys[i] and i not in own and keys[i] not in ignored:
                part[place, keys[i]] = max(part.get((place, keys[i]), 0), weight * vocabulary.rarity[keys[i]])
        length = math.hypot(*part.values()) * math.sqrt(3)
        bag.update((feature, weight / length) for feature, weight in part.items())
    return bag


def fillers(document: Document, head: Token) -> Iterator[tuple[str, Token]]:
    """ "Acme bought Bolt", "Bolt was bought by Acme" and "Acme's purchase of Bolt" fill the same roles."""
    for subject in subjects(document, head):
        passive = subject.dep == "nsubjpass" or (head.tag == "VBN" and head.dep == "acl")
        yield "object" if passive else "agent", subject
    for child in document.children(head.i):
        if child.dep in _OBJECTS or child.dep == "poss":
            yield "agent" if child.dep == "poss" else "object", child
        elif child.dep in ("prep", "agent", "dative"):
            role = _PREPOSITION_ROLES.get(child.text.lower(), "setting")
            yield from ((role, noun) for noun in document.children(child.i, "pobj", "pcomp"))


def _roles(document: Document, head: Token) -> _View:
    for role, filler in (*fillers(document, head), *_described(document, head)):
        yield role, filler.i, 1
        yield from ((role, t.i, 0.5) for t in document.children(filler.i, *_IN_PHRASE, "conj"))
    yield from (("clause", verb.i, 1) for verb in document.children(head.i, *_CLAUSES))
    parent = document.tokens[head.head]
    if head.dep in ("pobj", "pcomp"):
        yield f"under {parent.text.lower()}", parent.head, 1
    else:
        yield f"under {head.dep.removesuffix('pass')}", parent.i, 1


def _described(document: Document, head: Token) -> list[tuple[str, Token]]:
    """In "the injured miners" and "found the miners dead", it happened to the miners."""
    parent = document.tokens[head.head]
    if head.dep in ("amod", "acl") and head.pos != "NOUN":
        return [("object", parent)]
    if head.dep in ("acomp", "oprd", "advmod"):
        return [("object", t) for t in document.children(parent.i, "dobj") or subjects(document, parent)]
    return []


def _tree(document: Document, head: Token, keys: Sequence[str]) -> _View:
    """Steps over function words and within a noun phrase are short."""
    distances: dict[int, float] = {head.i: 0} | {t.i: 1 for t in subjects(document, head)}
    waiting = list(distances)
    for i in waiting:
        yield "near", i, _TREE_DECAY ** distances[i]
        for token in (document.tokens[document.tokens[i].head], *document.children(i)):
            if token.i not in distances and distances[i] < _TREE_REACH:
                step = 0.3 if not keys[token.i] else 0.5 if token.dep in _IN_PHRASE else 1
                distances[token.i] = distances[i] + step
                waiting.append(token.i)


def _order(document: Document, head: Token, keys: Sequence[str], own: range) -> _View:
    """Word order still tells something where the parse is wrong, as in headlines."""
    sentence = document.sentences[head.sentence]
    sides = {"before": range(own.start - 1, sentence.start - 1, -1), "after": range(own.stop, sentence.stop)}
    for side, positions in sides.items():
        for n, i in zip(range(_ORDER_REACH), (i for i in positions if keys[i]), strict=False):
            yield side, i, _ORDER_DECAY**n
