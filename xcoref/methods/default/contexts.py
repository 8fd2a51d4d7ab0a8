"""What surrounds a mention, seen three ways: by grammatical role, along the parse, and in word order."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator
from itertools import chain, repeat

from xcoref.core.records.document import Document, Token
from xcoref.methods.default.vocabulary import Vocabulary
from xcoref.text.analysis.descriptions import subjects

Bag = dict[str, float]  # from "place:key" to a weight; strings, unlike tuples, remember their hash
_View = Iterable[tuple[str, int, float]]  # places, token positions and weights

_IN_PHRASE = ("compound", "nummod", "amod", "appos")
_OBJECTS = ("dobj", "compound", "amod", "nummod", "npadvmod")
_CLAUSES = ("xcomp", "ccomp", "acl", "relcl", "advcl")
_PREPOSITION_ROLES = {"by": "agent", "of": "object"}
_TREE_DECAY = 0.6
_TREE_REACH = 4
_ORDER_WEIGHTS = [0.7**n for n in range(6)]
_ROOT_OF_VIEWS = math.sqrt(3)


class Surroundings:
    """The contexts of one document's mentions."""

    def __init__(self, document: Document, vocabulary: Vocabulary) -> None:
        self._document, self._rarity = document, vocabulary.rarity
        self._keys = keys = vocabulary.keys[document]
        self._content = [i for i, key in enumerate(keys) if key]
        # Each token's neighbours in the parse. Steps over function words and within a noun phrase are short.
        steps = [(t.i, 0.3 if not keys[t.i] else 0.5 if t.dep in _IN_PHRASE else 1) for t in document.tokens]
        self._steps = [[steps[token.head]] for token in document.tokens]
        for token in document.tokens:
            self._steps[token.head].append(steps[token.i])

    def of(self, head: Token, own: range, ignored: Container[str] = ()) -> Bag:
        """The three views count alike and rare words count most. The tokens in ``own`` are left out."""
        keys, rarity = self._keys, self._rarity
        bag: Bag = {}
        for view in _roles(self._document, head), self._tree(head), self._order(head, own):
            part: Bag = {}
            for place, i, weight in view:
                if (key := keys[i]) and key not in ignored and i not in own:
                    feature, weight = place + key, weight * rarity[key]
                    if feature not in part or weight > part[feature]:
                        part[feature] = weight
            length = math.hypot(*part.values()) * _ROOT_OF_VIEWS
            for feature, weight in part.items():
                bag[feature] = weight / length
        return bag

    def _tree(self, head: Token) -> _View:
        distances: dict[int, float] = {head.i: 0}
        for token in subjects(self._document, head):
            distances[token.i] = 1
        steps, keys, waiting = self._steps, self._keys, list(distances)
        for i in waiting:
            if (distance := distances[i]) < _TREE_REACH:
                for j, step in steps[i]:
                    if j not in distances:
                        distances[j] = distance + step
                        waiting.append(j)
        return [("near:", i, _TREE_DECAY**distance) for i, distance in distances.items() if keys[i]]

    def _order(self, head: Token, own: range) -> _View:
        """Word order still tells something where the parse is wrong, as in headlines."""
        sentence, content = self._document.sentences[head.sentence], self._content
        first, stop = bisect_left(content, sentence.start), bisect_left(content, sentence.stop)
        left, right, reach = (
            bisect_left(content, own.start),
            bisect_left(content, own.stop),
            len(_ORDER_WEIGHTS),
        )
        before, after = content[max(first, left - reach) : left], content[right : min(stop, right + reach)]
        return chain(
            zip(repeat("before:"), reversed(before), _ORDER_WEIGHTS, strict=False),
            zip(repeat("after:"), after, _ORDER_WEIGHTS, strict=False),
        )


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
        yield f"{role}:", filler.i, 1
        for token in document.children(filler.i, *_IN_PHRASE, "conj"):
            yield f"{role}:", token.i, 0.5
    for verb in document.children(head.i, *_CLAUSES):
        yield "clause:", verb.i, 1
    parent = document.tokens[head.head]
    if head.dep in ("pobj", "pcomp"):
        yield f"under {parent.text.lower()}:", parent.head, 1
    else:
        yield f"under {head.dep.removesuffix('pass')}:", parent.i, 1


def _described(document: Document, head: Token) -> list[tuple[str, Token]]:
    """In "the injured miners" and "found the miners dead", it happened to the miners."""
    parent = document.tokens[head.head]
    if head.dep in ("amod", "acl") and head.pos != "NOUN":
        return [("object", parent)]
    if head.dep in ("acomp", "oprd", "advmod"):
        return [("object", t) for t in document.children(parent.i, "dobj") or subjects(document, parent)]
    return []
