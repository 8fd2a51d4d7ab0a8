"""Owners and modifiers that a story sets against each other. They keep even concepts apart."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, islice

from xcoref.methods.default.constraints import Mark, listed
from xcoref.methods.default.phrase import Phrase
from xcoref.resources.wordnet import WordNet
from xcoref.text.analysis import words
from xcoref.text.analysis.descriptions import Description
from xcoref.text.analysis.entities import NamedEntity

# The kinds of mark that are often misread, so that a high learned probability overrules them.
DOUBTFUL = ("owners", "body", "further", "place in the list")
_DISTINCT = ("person", "country")  # sorts of owner that need no repetition
_TITLES = 50  # of one person, that are searched
_RIVALS = 4  # the commonest owners of one noun that are compared


def contrasts(phrases: Sequence[Phrase], wordnet: WordNet) -> Iterator[tuple[int, Mark]]:
    """Marks for the phrases at these positions.

    "Legal" and "illegal" are opposites, whereas "illegal" and "undocumented" are two labels. Two owners are
    rivals if one sentence gives each the same thing ("the union's plan or the mayor's plan"), or if they are
    two people or two countries, or if the story does so again and again (two firms' bids). So are the
    two parties after "between".
    """
    sides = [_side(phrase) for phrase in phrases]
    counts: dict[Hashable, Counter[Hashable]] = defaultdict(Counter)
    for phrase, side in zip(phrases, sides, strict=True):
        if side and phrase.key:
            counts[phrase.key][side] += 1
            counts[phrase.key, phrase.mention.document, phrase.head.sentence][side] += 1
    rivals: dict[Hashable, dict[str, None]] = defaultdict(dict)

    def oppose(kind: str, a: Hashable, b: Hashable) -> None:
        name = f"{kind} " + " or ".join(sorted((repr(a), repr(b))))
        rivals[a][name] = rivals[b][name] = None

    for place, owners in counts.items():
        for (a, m), (b, n) in combinations(owners.most_common(_RIVALS), 2) if len(owners) > 1 else ():
            if isinstance(place, tuple) or (
                _sort(a) == _sort(b) != "" and (min(m, n) > 1 or _sort(a) in _DISTINCT)
            ):
                stated = isinstance(place, tuple) and _sort(a) == _sort(b)
                oppose("rivals" if stated else "owners", a, b)
    for a, b in _parties(phrases):
        oppose("rivals", a, b)
    for position, (phrase, side) in enumerate(zip(phrases, sides, strict=True)):
        for name in islice(rivals[side], 4 * _RIVALS) if side in rivals else ():
            yield position, (name, side)
        for mark in _own_marks(phrase):
            yield position, mark
        for word in () if phrase.traits.entity else phrase.description.modifiers[-2:]:
            for other in sorted(wordnet.antonyms(word, "a")):
                yield position, ("opposites " + " or ".join(sorted((word, other))), word)


def _side(phrase: Phrase) -> Hashable:
    """The one owner of a phrase: a name, or a noun as in "the union's plan"."""
    possessor = phrase.description.possessor
    if phrase.traits.entity or phrase.mention.is_verb or len(phrase.owners) > 1:
        return None
    if phrase.owners:
        return phrase.owners[0]
    return (possessor.lemma,) if possessor and possessor.pos == "NOUN" else None


def _parties(phrases: Sequence[Phrase]) -> list[list[Hashable]]:
    """The two owners in "talks between Ortiz's aides and Peruvian officials"."""
    found: dict[Hashable, dict[Hashable, None]] = defaultdict(dict)
    for phrase in (phrase for phrase in phrases if phrase.owners):
        document, head = phrase.mention.document, phrase.mention.head
        first = document.tokens[head.head] if head.dep == "conj" else head
        both = any(token.dep == "cc" for token in phrase.mention.tokens)  # one mention can span the two
        if first.dep == "pobj" and document.tokens[first.head].lemma == "between":
            found[document, first.head] |= dict.fromkeys(phrase.owners[: 1 + both])
    return [list(owners) for owners in found.values() if len(owners) == 2]


def _sort(owner: Hashable) -> str:
    if isinstance(owner, NamedEntity):
        return "" if owner.relation in ("institution", "seat") else owner.relation or owner.category
    return "country" if isinstance(owner, str) else ""


def _own_marks(phrase: Phrase) -> Iterator[Mark]:
    """ "A new deal" and "the other raid" are not "the deal" or "the raid", and a meeting has its parties."""
    description = phrase.description
    if phrase.named and phrase.traits.entity and phrase.traits.category == "org":
        yield "body", phrase.traits.entity  # two named parties or firms are described alike, and differ
        if (name := phrase.traits.name) and len(name.parts) == 2:
            yield f"name of the {name.parts[1]}", name.parts[0]
    if not phrase.traits.entity and phrase.traits.lemma not in words.STATE_PARTS:
        yield from listed(phrase.mention)
    yield from _arguments(phrase) if phrase.sort == "person" else ()
    if phrase.traits.category in ("people", "org", "place") and (phrase.owners or phrase.traits.entity):
        # "Ortiz's aides and Peruvian officials" are neither side's, and would bridge the two.
        tokens = phrase.mention.document.tokens[phrase.mention.first : phrase.head.i]
        yield "several sides", len(phrase.owners) > 1 and any(token.dep == "cc" for token in tokens)
    if phrase.sort == "person" and (title := _title(phrase)):
        yield f"rank of {title.lemma}", words.SUBORDINATE.isdisjoint(title.modifiers)
    if phrase.names_a_state:
        yield from (("state", country) for country in phrase.owner_countries)
    further = words.FURTHER & {*description.modifiers, *description.numbers}
    if "other" in further or (further and description.determiner == "indefinite"):
        yield "further", True
        if not further.isdisjoint(words.ORDINALS):  # "a new deal" may be the deal, but "a second deal" is not
            yield "later", True
    elif not further and description.determiner == "definite":
        yield from (("further", False), ("later", False))
    if len(phrase.participants) > 1 and not phrase.is_verb:
        parties = frozenset(party for party in phrase.participants if _sort(party) == "person")
        if len(parties) == 2:
            yield "parties", parties


def _arguments(phrase: Phrase) -> Iterator[Mark]:
    """In "Ortiz met the mayor", Ortiz is not the mayor. Verbs that equate or label say the opposite."""
    document, head = phrase.mention.document, phrase.mention.head
    verb = document.tokens[head.head]
    equates = verb.lemma in words.LABELLING_AS or verb.lemma in words.PLAYING
    if phrase.is_noun and head.dep in ("nsubj", "dobj") and not equates:
        yield f"argument of {verb.i} in {document.id}", head.dep


def _title(phrase: Phrase) -> Description | None:
    """A description, or the title in front of a name. A vice president is no president."""
    if not (entity := phrase.traits.entity):
        return phrase.description
    mention = phrase.mention
    titles = (title.description for title in entity.titles[:_TITLES])
    own = (title for title in titles if title.document is mention.document)
    return next((title for title in own if mention.first <= title.head.i < mention.stop), None)
