"""Which country a person, an institution or a phrase belongs to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from xcoref.core.records.document import Document
from xcoref.resources.gazetteer import Gazetteer
from xcoref.text.analysis import words
from xcoref.text.analysis.descriptions import Description
from xcoref.text.analysis.entities import NamedEntity
from xcoref.text.analysis.names import Name

# The relations by which a name stands for its country: "Peru's", "Peruvian", "Lima's".
NATIONAL = ("country", "demonym", "capital", "seat", "institution")
_RULING = ("lead", "rule", "govern", "run", "leave", "take", "make", "put", "keep", "pull", "withdraw")
_AT_HOME = {"institution": 4, "seat": 4, "region": 2, "country": 1}


def leads_a_state(title: Description) -> bool:
    premier = title.lemma == "minister" and "prime" in title.modifiers
    return (premier or title.lemma in words.HEADS_OF_STATE) and words.SUBORDINATE.isdisjoint(title.modifiers)


class States:
    """Sets the ``country`` of persons and of a state's organs, and knows where the story is at home."""

    def __init__(
        self, entity_of: Mapping[Name, NamedEntity], names: Sequence[Name], gazetteer: Gazetteer
    ) -> None:
        self._entity_of = entity_of
        self._gazetteer = gazetteer
        self._country_at = {
            (n.document, n.head.i): r.country for n, r in entity_of.items() if r.relation == "country"
        }
        self.home = self._home_countries(names)
        entities = list(dict.fromkeys(entity_of[name] for name in names))
        for entity in entities:
            if entity.category != "person" and not entity.relation:
                self._place_organ(entity)
        for entity in entities:
            if entity.category == "person":
                self._place_person(entity)

    def owning(self, description: Description) -> list[str]:
        """The countries that own a phrase: "Peru's army", "the Peruvian leader", "Senate staff"."""
        owners = (self._entity_of[name] for name in description.owners)
        return list(dict.fromkeys(r.country for r in owners if r.relation in NATIONAL and r.country))

    def _home_countries(self, names: Sequence[Name]) -> dict[Document, str]:
        """An article is at home where the institutions are that it names without introducing them."""
        votes: dict[Document, Counter[str]] = {}
        total: Counter[str] = Counter()
        for document, entity in dict.fromkeys((name.document, self._entity_of[name]) for name in names):
            if entity.country and entity.relation in _AT_HOME:
                votes.setdefault(document, Counter())[entity.country] += _AT_HOME[entity.relation]
                total[entity.country] += _AT_HOME[entity.relation]
        uses = Counter(self._entity_of[name].country for name in names)
        return {
            document: max(sorted(total), key=lambda c: (own[c] + 2 * total[c] / len(votes), uses[c]))
            for document, own in votes.items()
        }

    def _home_of(self, entity: NamedEntity) -> str:
        homes = Counter(self.home.get(name.document, "") for name in entity.uses)
        return homes.most_common(1)[0][0]

    def _place_organ(self, entity: NamedEntity) -> None:
        parts = {part for name in entity.uses for part in name.parts}
        stated = [c for name in entity.uses if (c := self._stated_country(name))]
        national = "national" in parts and parts & words.NATIONAL_ORGANS
        if parts & words.ORGANS or national or (stated and parts & words.STATE_BODIES):
            foreign = any(self._names_other_place(name) for name in entity.uses)
            if stated or not foreign:
                entity.country = Counter(stated).most_common(1)[0][0] if stated else self._home_of(entity)
                entity.relation = "institution" if entity.country else ""
                entity.category = "org"

    def _stated_country(self, name: Name) -> str:
        """The country that starts a name or stands before it: "U.S. Border Patrol", "Peru's Congress"."""
        document, tokens = name.document, name.document.tokens
        before = name.first - 1 - (name.first > 1 and tokens[name.first - 1].tag == "POS")
        for first in range(max(before - 1, 0), name.first + 1):
            for stop in range(max(first, before) + 1, min(first + 3, name.stop)):
                place = self._gazetteer.place(document.slice(first, stop))
                if place and place.relation in ("country", "demonym"):
                    return place.country
        return ""

    def _names_other_place(self, name: Name) -> bool:
        """A city's police department is no organ of the nation."""
        local = {"police", "fire", "sheriff", "county", "city", "university", "school", "college"}
        pieces = name.text.split()
        texts = [" ".join(pieces[i : i + n]) for n in (1, 2) for i in range(len(pieces))]
        places = [place for text in texts if (place := self._gazetteer.place(text))]
        return bool(local & set(name.parts)) or any(p.relation in ("city", "region", "area") for p in places)

    def _place_person(self, person: NamedEntity) -> None:
        stated = Counter(c for title in person.titles for c in self.owning(title.description))
        if stated:
            person.country = stated.most_common(1)[0][0]
        elif any(leads_a_state(t.description) and not t.description.owners for t in person.titles):
            home = self._home_of(person)
            person.country = "" if home in self._acted_on(person) else home

    def _acted_on(self, person: NamedEntity) -> set[str]:
        """A leader who "threatened Peru" is not Peru's."""
        objects = [
            (name.document, noun.i)
            for name in person.uses
            if name.head.dep == "nsubj" and name.document.tokens[name.head.head].lemma not in _RULING
            for noun in name.document.children(name.head.head, "dobj")
        ]
        return {self._country_at[place] for place in objects if place in self._country_at}
