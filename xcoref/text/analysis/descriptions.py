"""What the words around a head say of it, read from the parse and not from a mention's borders."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from xcoref.core.records.document import Document, Token
from xcoref.resources.wordnet import STOP_WORDS
from xcoref.text.analysis import words
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.nouns import Nouns, plain

PREMODIFIERS = ("compound", "amod", "nmod", "nummod", "npadvmod", "advmod", "quantmod")
_CONTENT = ("NOUN", "PROPN", "ADJ", "VERB")
_NOMINAL = ("NOUN", "PROPN", "PRON")
_OWNING = ("of", "from", "for", "at")
_NOUN_ARGUMENTS = ("prep", "acl", "relcl")
_VERB_ARGUMENTS = ("dobj", "prep", "dative", "oprd", "prt", "agent", "nsubjpass")
_DEEPER = ("pobj", "dobj", "prep", "conj", "poss", "appos", "pcomp", *PREMODIFIERS)
_DETERMINERS = {
    "the": "definite",
    **dict.fromkeys(("this", "that", "these", "those", "such"), "demonstrative"),
    **dict.fromkeys(("a", "an", "any", "some", "another", "each", "every", "no"), "indefinite"),
}


@dataclass(frozen=True, eq=False)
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
    arguments: tuple[Token, ...]  # the other nouns and pronouns in those places
    numbers: tuple[str, ...]  # the counts, ordinals and years in front of the head


class Describer:
    def __init__(self, nouns: Nouns, name_at: Mapping[tuple[Document, int], Name]) -> None:
        self._nouns = nouns
        self._name_at = name_at

    def describe(self, document: Document, head: Token, before: range | None = None) -> Description:
        """``before`` gives a title's words, which parsers hang from the name that follows."""
        own = self._name_at.get((document, head.i))
        front = list(self._front(document, head)) if before is None else [document.tokens[i] for i in before]
        possessor = next((t for t in front if t.dep == "poss"), None)
        front = [t for t in front if t.i != head.i]
        behind = list(self._behind(document, head)) if before is None else []
        owning = [
            word
            for prep in document.children(head.i, "prep")
            if prep.text in _OWNING and head.pos != "VERB"
            for noun in document.children(prep.i, "pobj")
            for word in (noun, *self._front(document, noun))
        ]
        agents = [word for s in subjects(document, head) for word in (s, *self._front(document, s))]
        return Description(
            document,
            head,
            self._nouns.lemma(head),
            self._determiner(document, head, possessor, before),
            possessor,
            self._lemmas(document, front),
            self._lemmas(document, behind),
            self._names(document, front + owning, own),
            self._names(document, front + behind + agents, own),
            tuple(
                t
                for t in front + behind + agents
                if t.pos in _NOMINAL and (document, t.i) not in self._name_at
            ),
            tuple(plain(t) for t in front if t.pos == "NUM" or plain(t) in words.ORDINALS),
        )

    def _front(self, document: Document, head: Token) -> Iterator[Token]:
        for child in document.children(head.i, "poss", *PREMODIFIERS):
            if child.i < head.i and head.pos != "VERB":
                yield from (document.tokens[i] for i in document.subtree(child.i) if i < head.i)

    def _behind(self, document: Document, head: Token) -> Iterator[Token]:
        deps = _VERB_ARGUMENTS if head.pos in ("VERB", "AUX") else _NOUN_ARGUMENTS
        level = document.children(head.i, *deps)
        for _ in range(5):
            yield from level
            level = [child for token in level for child in document.children(token.i, *_DEEPER)]

    def _determiner(
        self, document: Document, head: Token, possessor: Token | None, before: range | None
    ) -> str:
        if possessor:
            return "possessed"
        articles = document.children(head.i, "det") if before is None else ()
        return next((_DETERMINERS[plain(t)] for t in articles if plain(t) in _DETERMINERS), "bare")

    def _lemmas(self, document: Document, tokens: list[Token]) -> tuple[str, ...]:
        lemmas = (
            self._nouns.lemma(t)
            for t in sorted(tokens)
            if (t.pos in _CONTENT or plain(t) in words.FORMER)
            and (document, t.i) not in self._name_at
            and t.ent not in ("DATE", "TIME")
            and t.text[0].isalpha()
        )
        kept = words.OTHERS | words.FORMER
        return tuple(dict.fromkeys(w for w in lemmas if w not in STOP_WORDS or w in kept))

    def _names(self, document: Document, tokens: list[Token], own: Name | None) -> tuple[Name, ...]:
        names = (self._name_at.get((document, t.i)) for t in tokens)
        return tuple(dict.fromkeys(name for name in names if name and name is not own))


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
