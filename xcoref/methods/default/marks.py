"""What tells two like things apart: their numbers, dates, ordinals, owners and participants."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence

from xcoref.core.records.document import Document, Token
from xcoref.methods.cascade.context import Context
from xcoref.methods.default.constraints import WEAK, Mark
from xcoref.methods.default.contexts import fillers
from xcoref.methods.default.phrase import Phrase
from xcoref.methods.default.vocabulary import Vocabulary
from xcoref.resources.wordnet import WordNet
from xcoref.text.analysis import words
from xcoref.text.analysis.descriptions import Description
from xcoref.text.analysis.entities import NamedEntity
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.topic import Analysis

_COUNTS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_MULTIPLES = {
    "dozen": "12",
    "hundred": "100",
    "thousand": "1000",
    "million": "1000000",
    "billion": "1000000000",
}
_FIGURES = {
    **{word: str(n) for n, word in enumerate(_COUNTS.split(), 1)},
    **{word: str(10 * n) for n, word in enumerate(_TENS.split(), 2)},
    **_MULTIPLES,
}
_NUMERAL = re.compile(r"[0-9]{1,15}(\.[0-9]+)?")
_SIZE_STEP = 3  # rough counts agree within this factor, and never beyond its square
_RANKS = {word: str(n) for n, word in enumerate(_ORDINALS.split(), 1)}
_ROUGHLY = ("least", "than", "about", "around", "nearly", "almost", "some", "over", "to", "estimated")


def phrase_marks(phrase: Phrase, context: Context) -> Iterator[Mark]:
    """The marks that keep a phrase's referent apart from others."""
    traits, analysis, word = phrase.traits, context.analysis, context.shared(Vocabulary).word(phrase.head)
    if phrase.has_rival_kind:
        yield from ((f"{WEAK}kind of {phrase.key}", kind) for kind in phrase.classifiers)
    if phrase.is_event:
        if phrase.is_noun:
            yield from _event_marks(analysis, phrase.mention.document, phrase.head)
            yield from _opposites(word.stem, "v", context.wordnet)
    elif traits.entity:
        yield from _name_marks(phrase, traits.entity) if phrase.named else ()
    elif not phrase.key:
        yield from gender_marks(plain(phrase.head))
    elif not phrase.named:
        yield from _noun_marks(phrase, word.base, context)


def _name_marks(phrase: Phrase, entity: NamedEntity) -> Iterator[Mark]:
    yield from (("name", entity), ("other", False), ("none", False))
    if phrase.sort != "thing":
        yield "plural", phrase.sort == "group" and phrase.is_plural
    if entity.gender:
        yield "gender", entity.gender
    if entity.relation and entity.country:
        yield "country", entity.country


def _noun_marks(phrase: Phrase, noun: str, context: Context) -> Iterator[Mark]:
    if phrase.sort == "time":
        yield from _time_marks(phrase.mention.tokens)
    else:
        yield from _entity_marks(context.analysis, phrase.description)
        yield from (*gender_marks(noun), *_opposites(noun, "n", context.wordnet))
    if phrase.sort != "thing":
        yield "plural", phrase.is_plural
    if phrase.sort == "person":  # a trade minister is no health minister, in whichever articles they stand
        yield from (("office", kind) for kind in phrase.classifiers)


def _opposites(word: str, pos: str, wordnet: WordNet) -> Iterator[Mark]:
    """Opposites have like vectors and like contexts: "imports" and "exports"."""
    for other in wordnet.antonyms(word, pos):
        yield "opposite " + " or ".join(sorted((word, other))), word


def _event_marks(analysis: Analysis, document: Document, head: Token) -> Iterator[Mark]:
    """Who did it, to or with whom, in which country, when, and which of a series it was."""
    cast = []
    for role, filler in fillers(document, head):
        tokens = (filler, *document.children(filler.i, "conj"))
        if not (names := [name for t in tokens if (name := analysis.name_at.get((document, t.i)))]):
            continue
        if plain(document.tokens[filler.head]) in ("with", "between"):
            role = "object"
        cast += [
            (role, *mark) for mark in _names(analysis, names) if role != "setting" or mark[0] == "country"
        ]
    together = frozenset(value for role, _, value in cast if role != "setting")  # "A met B" is "B met A"
    for role, kind, value in cast:
        yield f"{WEAK}{role} {kind}", value
        if role != "setting":
            yield f"{WEAK}{role} {kind}", together
    for child in document.children(head.i, "npadvmod", "prep", "poss"):
        yield from _dates(_time(document, child))
    yield from _series(document, head)


def _entity_marks(analysis: Analysis, description: Description) -> Iterator[Mark]:
    """Whose it is, how many there are, and which of a series it is."""
    document, head = description.document, description.head
    yield from _names(analysis, description.owners)
    yield from _series(document, head)
    yield "none", any(plain(t) in ("any", "no", "every") for t in document.children(head.i, "det"))
    if head.pos == "NUM":
        yield from _count(document, head)
    elif head.tag == "NN" and description.determiner != "bare":
        yield "count", "1"


def _time_marks(tokens: Sequence[Token]) -> Iterator[Mark]:
    yield from _dates(tokens)
    yield from _ranks(tokens)
    yield from (("figure", _figure(t)) for t in tokens if t.pos == "NUM" and not _is_year(t))
    yield from (("side", plain(t)) for t in tokens if plain(t) in ("last", "next", "this"))


def gender_marks(word: str) -> Iterator[Mark]:
    if gender := words.PRONOUN_GENDERS.get(word) or words.NOUN_GENDERS.get(word):
        yield "gender", gender


def _series(document: Document, head: Token) -> Iterator[Mark]:
    """From the words in front of a noun."""
    front, other = [], False
    for token in document.children(head.i):
        if token.dep in ("nummod", "amod", "compound", "nmod") and token.i < head.i:
            front.append(token)
        other = other or (token.dep in ("det", "amod") and plain(token) in ("other", "another"))
    yield from (*_dates(front), *_ranks(front)) if front else ()
    yield "other", other
    for token in front:
        if token.dep == "nummod" and head.tag == "NNS" and not _is_year(token):
            yield from _count(document, token)


def _count(document: Document, token: Token) -> Iterator[Mark]:
    """ "At least 40" and "about 50" may be one count, but not "at least 40" and "about 5,000"."""
    qualifiers = document.children(token.i, "compound", "nummod", "quantmod", "advmod", "amod")
    if not qualifiers and not (token.i and plain(document.tokens[token.i - 1]) in _ROUGHLY):
        yield "count", _figure(token)
    factors = [_figure(t) for t in (*qualifiers, token)] if plain(token) in _MULTIPLES else [_figure(token)]
    if values := [float(factor) for factor in factors if _NUMERAL.fullmatch(factor)]:
        size = int(math.log(max(math.prod(values), 1), _SIZE_STEP))
        yield from (("size", size), ("size", size + 1))


def _time(document: Document, child: Token) -> list[Token]:
    """The words of a date that hangs from a trigger. "Since 2019" and "until Monday" date something else."""
    if child.dep == "prep" and plain(child) not in ("on", "in", "of"):
        return []
    nouns = document.children(child.i, "pobj") if child.dep == "prep" else [child]
    return [t for noun in nouns if noun.ent in ("DATE", "TIME") for t in (noun, *document.children(noun.i))]


def _names(analysis: Analysis, names: Sequence[Name]) -> Iterator[Mark]:
    """Marked with what a name's variants share: a person's initial and surname, an organisation's words."""
    for entity in analysis.entities_in(names):
        if entity.category == "person":
            yield "person", (entity.label[0], entity.label.split()[-1])
        elif entity.relation and entity.country:
            yield "country", entity.country
        elif entity.category == "org":
            yield "organisation", entity
            yield from (("organisation", word) for word in entity.label.lower().split())


def _dates(tokens: Sequence[Token]) -> Iterator[Mark]:
    for token in tokens:
        word = plain(token)
        if _is_year(token):
            yield "year", word
        elif word in words.CALENDAR and token.text[0].isupper():
            yield "weekday" if word.endswith("day") else "month", word[:3]


def _ranks(tokens: Sequence[Token]) -> Iterator[Mark]:
    for word in map(plain, tokens):
        if word in _RANKS or (word[:-2].isdigit() and word[-2:] in ("st", "nd", "rd", "th")):
            yield "ordinal", _RANKS.get(word, word[:-2])


def _figure(token: Token) -> str:
    return _FIGURES.get(plain(token), token.text.lower().replace(",", ""))


def _is_year(token: Token) -> bool:
    return len(token.text) == 4 and token.text.isdecimal() and 1500 <= int(token.text) <= 2100
