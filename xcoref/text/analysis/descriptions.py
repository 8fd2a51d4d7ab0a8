"""What the words around a head say of it, read from the parse and not from a mention's borders."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from xcoref.core.records.document import Document, Token
from xcoref.resources.wordnet import STOP_WORDS
from xcoref.text.analysis import words
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.nouns import Nouns, plain

PREMODIFIERS = ("compound", "amod", "nmod", "nummod", "npadvmod", "advmod", "quantmod")
_CONTENT = ("NOUN", "PROPN", "ADJ", "VERB")
_OWNING = ("of", "from", "for", "at")
_NOUN_ARGUMENTS = ("prep", "acl", "relcl")
_VERB_ARGUMENTS = ("dobj", "prep", "dative", "oprd", "prt", "agent", "nsubjpass")
_IN_FRONT = frozenset({"poss", *PREMODIFIERS})
_DEEPER = _IN_FRONT | {"pobj", "dobj", "prep", "conj", "appos", "pcomp"}
_DEPTH = 5
_EMPTY = STOP_WORDS - words.OTHERS - words.FORMER
_DETERMINERS = {
    "the": "definite",
    **dict.fromkeys(("this", "that", "these", "those", "such"), "demonstrative"),
    **dict.fromkeys(("a", "an", "any", "some", "another", "each", "every", "no"), "indefinite"),
}


@dataclass(slots=True, eq=False)  # not frozen, which would take three times as long to build
class Description:
    """A head with its surroundings: "Peru's former trade minister", "met with Ortiz in Lima"."""

    document: Document
    head: Token
    lemma: str
    determiner: str  # definite, demonstrative, possessed, indefinite or bare
    possessor: Token | None
    modifiers: tuple[str, ...]  # the lemmas in front of the head, names apart
    complements: tuple[str, ...]  # the lemmas of its objects and prepositional phrases, names apart
    owners: tuple[Name, ...]  # the names in front of the head, or after "of"
    participants: tuple[Name, ...]  # the owners, the names in its complements and a verb's subject
    numbers: tuple[str, ...]  # the counts, ordinals and years in front of the head


class Describer:
    def __init__(self, nouns: Nouns, name_at: Mapping[tuple[Document, int], Name]) -> None:
        self._nouns = nouns
        self._name_at = name_at

    def describe(self, document: Document, head: Token, before: range | None = None) -> Description:
        """``before`` gives a title's words, which parsers hang from the name that follows."""
        if not document.children(head.i) and not before and head.pos not in ("VERB", "AUX"):  # a bare word
            return Description(document, head, self._nouns.lemma(head), "bare", None, (), (), (), (), ())
        front = _front(document, head) if before is None else document.tokens[before.start : before.stop]
        behind = _behind(document, head) if before is None else []
        possessor, determiner, numbers = None, "bare", []
        for token in document.children(head.i, "det")[::-1] if before is None else ():
            determiner = _DETERMINERS.get(plain(token), determiner)
        for token in front:
            if token.dep == "poss" and not possessor:
                possessor, determiner = token, "possessed"
            if token.i != head.i and (token.pos == "NUM" or plain(token) in words.ORDINALS):
                numbers.append(plain(token))
        front = [token for token in front if token.i != head.i]
        around = front + behind
        for subject in subjects(document, head):
            around += subject, *_front(document, subject)
        own = self._name_at.get((document, head.i))
        return Description(
            document,
            head,
            self._nouns.lemma(head),
            determiner,
            possessor,
            self._lemmas(document, front) if front else (),
            self._lemmas(document, behind) if behind else (),
            self._names(document, front + _owning(document, head), own),
            self._names(document, around, own),
            tuple(numbers),
        )

    def _lemmas(self, document: Document, tokens: list[Token]) -> tuple[str, ...]:
        found: dict[str, None] = {}
        for token in sorted(tokens):
            telling = token.pos in _CONTENT or plain(token) in words.FORMER
            if not telling or token.ent in ("DATE", "TIME") or (document, token.i) in self._name_at:
                continue
            if token.text[0].isalpha() and (lemma := self._nouns.lemma(token)) not in _EMPTY:
                found[lemma] = None
        return tuple(found)

    def _names(self, document: Document, tokens: list[Token], own: Name | None) -> tuple[Name, ...]:
        found: dict[Name, None] = {}
        for token in tokens:
            if (name := self._name_at.get((document, token.i))) and name is not own:
                found[name] = None
        return tuple(found)


def _front(document: Document, head: Token) -> list[Token]:
    """A noun's possessor and modifiers, each with its own words."""
    found = []
    for child in document.children(head.i) if head.pos != "VERB" else ():
        if child.i < head.i and child.dep in _IN_FRONT:
            found += [document.tokens[i] for i in document.subtree(child.i) if i < head.i]
    return found


def _behind(document: Document, head: Token) -> list[Token]:
    """A head's objects and prepositional phrases, level by level."""
    level = document.children(head.i, *(_VERB_ARGUMENTS if head.pos in ("VERB", "AUX") else _NOUN_ARGUMENTS))
    found = []
    for _ in range(_DEPTH):
        if not level:
            break
        found += level
        level = [child for token in level for child in document.children(token.i) if child.dep in _DEEPER]
    return found


def _owning(document: Document, head: Token) -> list[Token]:
    """The words after "of" and its like: "the mayor of Lima", "an envoy from Peru"."""
    found: list[Token] = []
    for prep in document.children(head.i, "prep") if head.pos != "VERB" else ():
        for noun in document.children(prep.i, "pobj") if prep.text in _OWNING else ():
            found += noun, *_front(document, noun)
    return found


def subjects(document: Document, verb: Token) -> list[Token]:
    """Who does it: a verb's subjects, or those of the verb or the noun that it hangs from."""
    for _ in range(3):
        if verb.pos not in ("VERB", "AUX"):
            return []
        found = document.children(verb.i, "nsubj", "nsubjpass")
        parent = document.tokens[verb.head]
        if verb.dep in ("relcl", "acl") and all(t.tag in ("WP", "WDT") for t in found):
            # Parsers hang "who is..." on the first of "A and B", though a singular verb means the last.
            singular = verb.tag == "VBZ" or plain(verb) == "was"
            listed = [t for t in document.children(parent.i, "conj") if singular and t.i < verb.i]
            return listed[-1:] or [parent]
        if found or verb.dep not in ("xcomp", "conj", "advcl"):
            return [*found, *(other for t in found for other in document.children(t.i, "conj"))]
        verb = parent
    return []


def trigger(document: Document, head: Token) -> Token:
    """The word that says what happens: "trip" in "made a trip", "treachery" in "an act of treachery"."""
    if head.pos in ("VERB", "AUX") and head.lemma in words.LIGHT_VERBS:
        objects = [t for t in document.children(head.i, "dobj") if t.pos == "NOUN"]
        if objects and not document.children(head.i, "prt") and objects[0].lemma not in words.EMPTY_NOUNS:
            return counted(document, objects[0])
    return head


def _is_measure(document: Document, head: Token) -> bool:
    """ "Two days of talks" and "an act of treason", but not "the last days of her rule"."""
    measures = ("act", "hour", "day", "week", "month", "year")
    return head.lemma in measures and all(plain(t) != "the" for t in document.children(head.i, "det"))


def counted(document: Document, head: Token, stop: int | None = None) -> Token:
    """What a phrase is about: the noun after "hundreds of" or "members of", else its own head."""
    while head.pos == "NUM" or head.lemma.lower() in words.PARTITIVES or _is_measure(document, head):
        nouns = [
            noun
            for prep in document.children(head.i, "prep")
            if plain(prep) == "of"
            for noun in document.children(prep.i, "pobj")
            if noun.pos != "PRON" and (stop is None or noun.i < stop)
        ]
        if not nouns or plain(head) in ("one", "member"):  # one of many is not the many
            break
        head = nouns[0]
    return head
