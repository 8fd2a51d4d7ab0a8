"""Sorts a topic's names into persons, places, peoples and the rest, and finds each one's entity."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from xcoref.resources.gazetteer import Gazetteer, Place
from xcoref.text.analysis import words
from xcoref.text.analysis.entities import NamedEntity, group_by_parts
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.nouns import Nouns, plain
from xcoref.text.analysis.organisations import group_names
from xcoref.text.analysis.persons import Persons, core
from xcoref.text.analysis.titles import Title

_CATEGORY = {"PERSON": "person", "ORG": "org", "NORP": "people", "GPE": "place", "LOC": "place"}
_PLACE_CATEGORY = {"demonym": "people", "seat": "org", "institution": "org"}


class EntityFinder:
    """``entity_of`` maps each use of a name to its entity."""

    def __init__(
        self,
        names: Sequence[Name],
        titles: Mapping[Name, Sequence[Title]],
        nouns: Nouns,
        gazetteer: Gazetteer,
    ) -> None:
        self._titles, self._nouns, self._gazetteer = titles, nouns, gazetteer
        self.entity_of: dict[Name, NamedEntity] = {}
        categories = self._categories(names)
        self._add_persons(names, categories)
        self._add_places([name for name in names if name not in self.entity_of])
        self._add_others([name for name in names if name not in self.entity_of], categories)

    def _categories(self, names: Sequence[Name]) -> dict[Name, str]:
        categories: dict[Name, str] = {}
        for uses in group_by_parts(names).values():
            categories.update(dict.fromkeys(uses, self._vote(uses)))
        return categories

    def _vote(self, uses: Sequence[Name]) -> str:
        """The tagger is unsure of unfamiliar names, so all uses of a name vote, and titles weigh most."""
        votes: Counter[str] = Counter()
        for name in uses:
            if name.label:
                votes[_CATEGORY.get(name.label, "thing")] += 2
            votes["person"] += self._is_titled(name) * (6 if len(name.parts) < 3 else 1)
            head = name.head
            verb = name.document.tokens[head.head]
            votes["person"] += head.dep == "nsubj" and verb.lemma in words.SPEECH_VERBS
            votes["place"] += 2 * (head.dep == "pobj" and verb.text in ("in", "at", "near", "from"))
            if name.document.children(head.i, "det") and not self._is_titled(name):
                votes["person"] -= 3
            votes["org"] += 3 * any(self._describes(title, "group") for title in self._titles[name])
        name = uses[0]
        if len(name.parts) > 1 and name.parts[-1] in words.COMPANY_SUFFIXES:
            return "org"
        if 2 <= len(core(name.parts)) <= 3 and self._looks_personal(name):
            votes["person"] += 2 if "GPE" in {use.label for use in uses} else 1
        if name.text.isupper() and len(name.parts) == 1 and not any(map(self._is_titled, uses)):
            votes["person"] = 0
        if self._gazetteer.place(name.text) and not any(map(self._is_titled, uses)):
            return "place"
        best = max(("person", "org", "people", "place", "thing"), key=lambda category: votes[category])
        if votes[best] > 0:
            return best
        return "org" if self._nouns.category(name.parts[-1]) == "group" else "thing"

    def _looks_personal(self, name: Name) -> bool:
        """No article, and words that no dictionary has."""
        known = sum(map(self._nouns.wordnet.is_common_word, name.parts))
        grouped = self._nouns.category(name.parts[-1]) in ("group", "place")
        return known <= len(name.parts) // 2 and not grouped and name.text.istitle() and self._is_bare(name)

    def _is_titled(self, name: Name) -> bool:
        honorific = name.before is not None and plain(name.before) in words.HONORIFICS
        return honorific or any(
            t.rule != "copula" and self._describes(t, "person") for t in self._titles[name]
        )

    def _describes(self, title: Title, category: str) -> bool:
        return self._nouns.category(title.description.lemma) == category

    def _add_persons(self, names: Sequence[Name], categories: Mapping[Name, str]) -> None:
        persons = Persons(self._titles)
        surnames = {n.parts[0] for n in names if len(n.parts) == 1 and categories[n] == "person"}
        lasts = {name.parts[-1] for name in names if categories[name] == "person"}

        def is_personal(name: Name) -> bool:
            if categories[name] == "person" or (
                name.parts[0] in words.NAME_PARTICLES and name.parts[-1] in lasts
            ):
                return True
            # "Ana Ortiz" is a person if "Ortiz" is, whatever the tagger made of it.
            return len(name.parts) == 2 and name.parts[1] in surnames and self._is_bare(name)

        persons.add_full_names([n for n in names if len(core(n.parts)) > 1 and is_personal(n)])
        firms = {n.parts[0] for n in names if len(n.parts) > 1 and n.parts[-1] in words.COMPANY_SUFFIXES}
        singles = []
        for name in names:
            if len(core(name.parts)) == 1:
                place = self._gazetteer.place(name.text)
                entities = persons.entities(name)
                if place and not self._is_titled(name):
                    here = any(n.document is name.document for r in entities for n in r.uses)
                    if here and (name.label == "PERSON" or place.relation in ("city", "region")):
                        singles.append(name)
                elif categories[name] == "person" or (
                    entities and self._is_bare(name) and name.parts[0] not in firms
                ):
                    singles.append(name)
        persons.add_single_names(singles)
        self.entity_of.update(persons.entity_of)

    def _is_bare(self, name: Name) -> bool:
        if len(name.parts) > 1 and self._gazetteer.place(name.text):
            return False
        return not name.document.children(name.head.i, "det") or bool(self._titles[name])

    def _add_places(self, names: Sequence[Name]) -> None:
        entities: dict[Place, NamedEntity] = {}
        found = ((name, self._gazetteer.place(name.text)) for name in names)
        for name, place in self._told_apart({name: place for name, place in found if place}).items():
            if place not in entities:
                category = _PLACE_CATEGORY.get(place.relation, "place")
                entities[place] = NamedEntity(
                    category, place.title, place.relation, place.country, place.title
                )
            entities[place].uses.append(name)
            entities[place].titles.extend(self._titles[name])
            self.entity_of[name] = entities[place]

    def _told_apart(self, places: dict[Name, Place]) -> dict[Name, Place]:
        return places

    def _add_others(self, names: Sequence[Name], categories: Mapping[Name, str]) -> None:
        entity_of = group_names(names, categories)
        for name, entity in entity_of.items():
            entity.titles.extend(self._titles[name])
        self.entity_of.update(entity_of)
