"""The nouns that say what a name stands for: "club" for "the Rovers club", "storm" for "Storm Odile"."""

from __future__ import annotations

from collections.abc import Iterator

from xcoref.core.records.document import Token
from xcoref.text.analysis import words
from xcoref.text.analysis.entities import NamedEntity
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.nouns import Nouns
from xcoref.text.analysis.titles import equated

_BY_RELATION = {
    "country": words.STATE_NOUNS,
    "region": ("state", "province", "region", "territory"),
    "capital": ("capital", "city"),
    "city": ("city", "town"),
    "area": ("region",),
}
_USES = 200  # of one name, that are read for its kinds


def kinds_of(entity: NamedEntity, nouns: Nouns) -> frozenset[str]:
    found = {title.description.lemma for title in entity.titles}
    if entity.category != "person":
        found.update(_BY_RELATION.get(entity.relation, ()))
        found.update(kind for name in entity.uses[:_USES] for kind in stated_kinds(name, nouns))
        if entity.relation not in _BY_RELATION:
            forms = {name.parts for name in entity.uses} | {tuple(entity.page.lower().split())}
            found.update(kind for parts in forms for kind in _own_kinds(parts, nouns))
    return frozenset(found)


def stated_kinds(name: Name, nouns: Nouns) -> Iterator[str]:
    """From one use: "Acme, a bank", "the bank Acme", "the Acme group", "the city of Lima"."""
    document, before = name.document, name.before
    heads = [other for other, _ in equated(document, name.head)]
    if before and before.tag == "NN" and name.first <= before.head < name.stop:
        heads.append(before)
    if noun := classifier(name, nouns):
        heads.append(noun)
    # A handle or a ticker in brackets says nothing of the kind.
    yield from (nouns.lemma(h) for h in heads if h.pos == "NOUN" and h.text.replace("-", "").isalpha())


def classifier(name: Name, nouns: Nouns) -> Token | None:
    """The noun with which a name forms one phrase for its entity: "the Acme group", "a town called Ely"."""
    tokens, before = name.document.tokens, name.before
    if name.stop < len(tokens) and name.head.head == name.stop and name.head.dep in ("compound", "nmod"):
        noun = tokens[name.stop]
        one_of_many = any(t.lemma in ("a", "an") for t in name.document.children(noun.i, "det"))
        if (
            noun.tag == "NN"
            and noun.lemma in words.NAMED_KINDS
            and noun.dep != "compound"
            and not one_of_many
        ):
            return noun
    if not before or not before.i or (noun := tokens[before.i - 1]).tag != "NN":
        return None
    naming = before.text in ("called", "named") or (before.text == "of" and noun.lemma in words.NAMED_PLACES)
    return noun if naming else None


def _own_kinds(parts: tuple[str, ...], nouns: Nouns) -> Iterator[str]:
    """The head of a longer name: "Party" in "Green Party", "Bank" in "Bank of Lima", "Lake" in "Lake Ely"."""
    cut = next((n for n, part in enumerate(parts) if part in ("of", "for", "on") and n), len(parts))
    for part in parts[max(cut - 2, 0) : cut] if len(parts) > 1 else ():
        common = nouns.wordnet.is_common_word
        if (
            common(part)
            and nouns.wordnet.synsets(part, "n")
            and (part == parts[cut - 1] or not common(parts[cut - 1]))
        ):
            yield nouns.singular(part)
