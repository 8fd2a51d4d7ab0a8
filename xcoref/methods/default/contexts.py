"""What surrounds a mention, seen three ways: by grammatical role, along the parse, and in word order."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Container, Iterator

from xcoref.core.records.document import Document, Token
from xcoref.methods.default.vocabulary import Vocabulary
from xcoref.text.analysis.descriptions import subjects

Bag = dict[str, float]  # from "place:key" to a weight; strings, unlike tuples, remember their hash

_IN_PHRASE = ("compound", "nummod", "amod", "appos")
_OBJECTS = ("dobj", "compound", "amod", "nummod", "npadvmod")
_CLAUSES = ("xcomp", "ccomp", "acl", "relcl", "advcl")
_PREPOSITION_ROLES = {"by": "agent", "of": "object"}
_TREE_DECAY = 0.6
_TREE_REACH = 4
_ORDER_WEIGHTS = [0.7**n for n in range(6)]
_ROOT_OF_VIEWS = math.sqrt(3)


class Surroundings:
    """The contexts of one document's mentions. This is the rules' busiest code, hence the plain loops."""

    def __init__(self, document: Document, vocabulary: Vocabulary) -> None:
        self._document, rarity = document, vocabulary.rarity
        self._keys = keys = vocabulary.keys[document]
        self._content = [i for i, key in enumerate(keys) if key]
        self._rarities = [rarity[key] for key in keys]
        self._near, self._before, self._after = (
            [key and place + key for key in keys] for place in ("near:", "before:", "after:")
        )
        # Each token's neighbours in the parse. Steps over function words and within a noun phrase are short.
        steps = [(t.i, 0.3 if not keys[t.i] else 0.5 if t.dep in _IN_PHRASE else 1) for t in document.tokens]
        heads = [token.head for token in document.tokens]
        self._steps, governing = [[steps[head]] for head in heads], set(heads)
        for i, head in enumerate(heads):
            if keys[i] or i in governing:  # any other word leads nowhere
                self._steps[head].append(steps[i])

    def of(self, head: Token, own: range, ignored: Container[str] = ()) -> Bag:
        """The three views count alike and rare words count most. The tokens in ``own`` are left out.

        Within a view, a feature has the greatest of its weights.
        """
        bag: Bag = {}
        for view in self._roles, self._tree, self._order:
            part = view(head, own, ignored)
            length = math.hypot(*part.values()) * _ROOT_OF_VIEWS
            for feature, weight in part.items():
                bag[feature] = weight / length
        return bag

    def _roles(self, head: Token, own: range, ignored: Container[str]) -> Bag:
        part: Bag = {}
        for place, i, weight in _roles(self._document, head):
            if (key := self._keys[i]) and key not in ignored and i not in own:
                feature, weight = f"{place}:{key}", weight * self._rarities[i]
                if feature not in part or weight > part[feature]:
                    part[feature] = weight
        return part

    def _tree(self, head: Token, own: range, ignored: Container[str]) -> Bag:
        part: Bag = {}
        starts = {head.i: 0.0} | {token.i: 1.0 for token in subjects(self._document, head)}
        steps, keys, features, rarities = self._steps, self._keys, self._near, self._rarities
        seen, waiting = set(starts), list(starts.items())
        for i, distance in waiting:
            if (feature := features[i]) and keys[i] not in ignored and i not in own:
                weight = _TREE_DECAY**distance * rarities[i]
                if feature not in part or weight > part[feature]:
                    part[feature] = weight
            if distance < _TREE_REACH:
                for j, step in steps[i]:
                    if j not in seen:
                        seen.add(j)
                        waiting.append((j, distance + step))
        return part

    def _order(self, head: Token, own: range, ignored: Container[str]) -> Bag:
        """Word order still tells something where the parse is wrong, as in headlines."""
        part: Bag = {}
        sentence, content = self._document.sentences[head.sentence], self._content
        keys, rarities, reach = self._keys, self._rarities, len(_ORDER_WEIGHTS)
        left, right = bisect_left(content, own.start), bisect_left(content, own.stop)
        before, after = content[max(left - reach, 0) : left][::-1], content[right : right + reach]
        for features, side in (self._before, before), (self._after, after):
            for n, i in enumerate(side):
                if i not in sentence:
                    break
                if keys[i] not in ignored and features[i] not in part:
                    part[features[i]] = _ORDER_WEIGHTS[n] * rarities[i]
        return part


def fillers(document: Document, head: Token) -> list[tuple[str, Token]]:
    """ "Acme bought Bolt", "Bolt was bought by Acme" and "Acme's purchase of Bolt" fill the same roles."""
    found = []
    for subject in subjects(document, head):
        passive = subject.dep == "nsubjpass" or (head.tag == "VBN" and head.dep == "acl")
        found.append(("object" if passive else "agent", subject))
    for child in document.children(head.i):
        if (dep := child.dep) in _OBJECTS or dep == "poss":
            found.append(("agent" if dep == "poss" else "object", child))
        elif dep in ("prep", "agent", "dative"):
            role = _PREPOSITION_ROLES.get(child.text.lower(), "setting")
            found += [(role, noun) for noun in document.children(child.i, "pobj", "pcomp")]
    return found


def _roles(document: Document, head: Token) -> Iterator[tuple[str, int, float]]:
    """Places, token positions and weights."""
    for role, filler in fillers(document, head) + _described(document, head):
        yield role, filler.i, 1
        for token in document.children(filler.i):
            if token.dep in _IN_PHRASE or token.dep == "conj":
                yield role, token.i, 0.5
    for verb in document.children(head.i):
        if verb.dep in _CLAUSES:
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
