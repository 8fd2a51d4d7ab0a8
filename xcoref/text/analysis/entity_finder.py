"""Finds the entity that each use of a name stands for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from xcoref.resources.gazetteer import Gazetteer, Place
from xcoref.text.analysis import words
from xcoref.text.analysis.entities import NamedEntity
from xcoref.text.analysis.name_categories import NameCategories, says_where
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.nouns import Nouns
from xcoref.text.analysis.organisations import group_names
from xcoref.text.analysis.personal_names import core
from xcoref.text.analysis.persons import Persons
from xcoref.text.analysis.titles import Title

_PLACE_CATEGORY = {"demonym": "people", "seat": "org", "institution": "org"}


def find_entities(
    names: Sequence[Name], titles: Mapping[Name, Sequence[Title]], nouns: Nouns, gazetteer: Gazetteer
) -> dict[Name, NamedEntity]:
    """Persons take their names first, then the gazetteer's places, then organisations and things."""
    categories = NameCategories(names, titles, nouns, gazetteer)
    found = _persons(names, titles, categories, gazetteer)
    found |= _places([name for name in names if name not in found], gazetteer)
    return found | _others([name for name in names if name not in found], categories)


def _persons(
    names: Sequence[Name],
    titles: Mapping[Name, Sequence[Title]],
    categories: NameCategories,
    gazetteer: Gazetteer,
) -> dict[Name, NamedEntity]:
    persons = Persons(titles)
    singles = [
        name for name in names if len(core(name.parts)) == 1 and name.parts not in categories.full_forms
    ]
    surnames = {name.parts[-1] for name in singles if categories.of(name) == "person"}
    firms = {n.parts[0] for n in names if len(n.parts) > 1 and n.parts[-1] in words.COMPANY_SUFFIXES}

    def is_full_name(name: Name) -> bool:
        # "Ana Ortiz" is a person if "Ortiz" is, whatever the tagger made of it.
        parts = core(name.parts)
        follows = len(parts) == 2 and parts[1] in surnames and categories.is_bare(name)
        return len(parts) > 1 and (categories.of(name) == "person" or follows)

    def is_single_name(name: Name) -> bool:
        place, known = gazetteer.place(name.text), persons.called(name)
        if place and not categories.is_titled(name):
            if place.relation in ("city", "region"):
                return bool(known) and not says_where(name)
            here = any(use.document is name.document for person in known for use in person.uses)
            return (
                here and place.relation != "demonym" and (name.label == "PERSON" or name.head.dep == "nsubj")
            )
        if name.parts[0] in firms and not categories.is_titled(name):
            return False  # "Ford" beside "Ford Motor Co." and "Henry Ford"
        bare = categories.is_bare(name) or name.head.dep == "compound"
        return categories.of(name) == "person" or bool(
            known and bare and not persons.is_first_name_only(name)
        )

    persons.add_full_names(list(filter(is_full_name, names)))
    persons.add_single_names(list(filter(is_single_name, singles)))
    return persons.entity_of


def _places(names: Sequence[Name], gazetteer: Gazetteer) -> dict[Name, NamedEntity]:
    """A name of both a country and a region means the one whose towns are named nearest to it."""
    places = {name: place for name in names if (place := gazetteer.place(name.text))}
    near: Counter[tuple[object, str]] = Counter()
    for name, place in places.items():
        if place.relation in ("capital", "city", "region"):
            near.update((scope, place.country) for scope in _scopes(name))
    entities: dict[Place, NamedEntity] = {}
    for name, place in places.items():
        if region := gazetteer.namesake(place):
            leads = (near[scope, region.country] - near[scope, place.country] for scope in _scopes(name))
            place = region if next(filter(None, leads), 0) > 0 else place
        if place not in entities:
            category = _PLACE_CATEGORY.get(place.relation, "place")
            entities[place] = NamedEntity(category, place.title, place.relation, place.country, place.title)
        entities[place].uses.append(name)
    return {name: entity for entity in entities.values() for name in entity.uses}


def _others(names: Sequence[Name], categories: NameCategories) -> dict[Name, NamedEntity]:
    voted = {name: categories.of(name) for name in names}
    found = group_names(names, {name: "thing" if c == "person" else c for name, c in voted.items()})
    by_parts = {name.parts: found[name] for name in names}
    for short, full in categories.full_forms.items():
        if short in by_parts and full in by_parts:
            kept, taken = (found[by_parts[parts].uses[0]] for parts in (full, short))
            if kept is not taken:
                kept.uses += taken.uses
                found.update(dict.fromkeys(taken.uses, kept))
    return found


def _scopes(name: Name) -> tuple[object, ...]:
    """Its sentence, its article and the whole story."""
    return (name.document, name.head.sentence), name.document, None
