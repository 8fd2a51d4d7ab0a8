"""What surrounds a mention, seen three ways: by grammatical role, along the parse, and in word order."""

from __future__ import annotations

import math
from collections.abc import Container, Iterator, Sequence
from itertools import repeat

from xcoref.core.records.document import Document, Token
from xcoref.methods.default.vocabulary import Vocabulary
from xcoref.text.analysis.descriptions import subjects

Bag = dict[str, float]  # from "place:key" to a weight; strings, unlike tuples, remember their hash
_View = Iterator[tuple[str, int, float]]  # places, token positions and weights

_IN_PHRASE = ("compound", "nummod", "amod", "appos")
_OBJECTS = ("dobj", "compound", "amod", "nummod", "npadvmod")
_CLAUSES = ("xcomp", "ccomp", "acl", "relcl", "advcl")
_PREPOSITION_ROLES = {"by": "agent", "of": "object"}
_TREE_DECAY = 0.6
_TREE_REACH = 4
_ORDER_WEIGHTS = [0.7**n for n in range(6)]


def context_of(
    vocabulary: Vocabulary, document: Document, head: Token, own: range, ignored: Container[str] = ()
) -> Bag:
    """The three views count alike and rare words count most. The tokens in ``own`` are left out."""
    keys, rarity = vocabulary.keys[document], vocabulary.rarity
    bag: Bag = {}
    for view in (_roles(document, head), _tree(document, head, keys), _order(document, head, keys, own)):
        part: Bag = {}
        for place, i, weight in view:
            if (key := keys[i]) and i not in own and key not in ignored:
                feature, weight = f"{place}:{key}", weight * rarity[key]
                if weight > part.get(feature, 0):
                    part[feature] = weight
        length = math.hypot(*part.values()) * math.sqrt(3)
        for feature, weight in part.items():
            bag[feature] = weight / length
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
        for token in document.children(filler.i, *_IN_PHRASE, "conj"):
            yield role, token.i, 0.5
    for verb in document.children(head.i, *_CLAUSES):
        yield "clause", verb.i, 1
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
    tokens, waiting = document.tokens, list(distances)
    for i in waiting:
        distance = distances[i]
        if keys[i]:
            yield "near", i, _TREE_DECAY**distance
        if distance < _TREE_REACH:
            for token in (tokens[tokens[i].head], *document.children(i)):
                if (j := token.i) not in distances:
                    distances[j] = distance + (0.3 if not keys[j] else 0.5 if token.dep in _IN_PHRASE else 1)
                    waiting.append(j)


def _order(document: Document, head: Token, keys: Sequence[str], own: range) -> _View:
    """Word order still tells something where the parse is wrong, as in headlines."""
    sentence = document.sentences[head.sentence]
    sides = {"before": range(own.start - 1, sentence.start - 1, -1), "after": range(own.stop, sentence.stop)}
    for side, positions in sides.items():
        yield from zip(repeat(side), filter(keys.__getitem__, positions), _ORDER_WEIGHTS, strict=False)
