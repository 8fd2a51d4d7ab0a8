"""The country in which each article is set, and that of each person, institution and phrase."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from xcoref.core.records.document import Document
from xcoref.resources.gazetteer import Gazetteer
from xcoref.resources.wordnet import WordNet
from xcoref.text.analysis import words
from xcoref.text.analysis.descriptions import Description
from xcoref.text.analysis.entities import NamedEntity, revised
from xcoref.text.analysis.names import Name

# The relations by which a name stands for its country: "Peru's", "Peruvian", "Lima's".
NATIONAL = ("country", "demonym", "capital", "seat", "institution")
_RULING = ("lead", "rule", "govern", "run", "leave", "take", "make", "put", "keep", "pull", "withdraw")
# An article names the institutions and regions of its own country without introducing them.
_AT_HOME = {"institution": 3.0, "seat": 3.0, "region": 2.0, "city": 1.0, "capital": 1.0, "country": 1.0}
_STORY_SHARE = 0.5  # how much the other articles count
_LEAD = 1.25  # by which the first country must lead the second
_LOCAL = frozenset({"police", "fire", "sheriff", "county", "city", "university", "school", "college"})

Entities = Mapping[Name, NamedEntity]  # in the order of the text


@dataclass(frozen=True)
class States:
    """Whose "the government" and "the Supreme Court" are."""

    entity_of: Entities  # with the countries of persons and of a state's organs filled in
    home: Mapping[Document, str]  # leaves out the articles whose setting is unclear
    abroad: set[Document]  # these report on a foreign country, and so have two governments

    def owning(self, description: Description) -> list[str]:
        """The countries that own a phrase: "Peru's army", "the Peruvian leader", "Senate staff"."""
        return _owning(description, self.entity_of)


def find_states(entity_of: Entities, gazetteer: Gazetteer, wordnet: WordNet, country: str) -> States:
    """A ``country`` from the user is the home of every article."""
    unplaced = revised(entity_of, lambda entity: _without_guessed_country(entity, wordnet))
    home = {name.document: country for name in entity_of} if country else _home_countries(unplaced)
    organs = revised(unplaced, lambda entity: _placed_organ(entity, home, gazetteer))
    countries = {(n.document, n.head.i): e.country for n, e in organs.items() if e.relation == "country"}
    placed = revised(organs, lambda entity: _placed_person(entity, home, organs, countries))
    named = Counter(
        (n.document, entity.country) for n, entity in placed.items() if entity.relation in NATIONAL
    )
    abroad = {d for (d, _), count in named.items() if not country and count > named[d, home.get(d, "")]}
    return States(placed, home, abroad)


def leads_a_state(title: Description) -> bool:
    premier = title.lemma == "minister" and "prime" in title.modifiers
    return (premier or title.lemma in words.HEADS_OF_STATE) and words.SUBORDINATE.isdisjoint(title.modifiers)


def _owning(description: Description, entity_of: Entities) -> list[str]:
    owners = (entity_of[name] for name in description.owners)
    return list(
        dict.fromkeys(owner.country for owner in owners if owner.relation in NATIONAL and owner.country)
    )


def _without_guessed_country(entity: NamedEntity, wordnet: WordNet) -> NamedEntity:
    """Many countries have a Supreme Court, though the gazetteer knows only one."""
    generic = entity.relation == "institution" and all(
        all(map(wordnet.is_common_word, name.parts)) and not words.ORGANS.isdisjoint(name.parts)
        for name in entity.uses
    )
    return replace(entity, relation="", country="", label=entity.uses[0].text) if generic else entity


def _home_countries(entity_of: Entities) -> dict[Document, str]:
    votes: dict[Document, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    total: dict[str, float] = defaultdict(float)
    for (document, entity), count in Counter((n.document, entity) for n, entity in entity_of.items()).items():
        weight = _AT_HOME.get(entity.relation, 0) * count**0.5 if entity.country else 0
        votes[document][entity.country] += weight
        total[entity.country] += weight
    home = {}
    for document, own in votes.items():
        scores = [(own[c] + _STORY_SHARE * total[c] / len(votes), c) for c in total if total[c]]
        (best, country), (second, _) = sorted([*scores, (0, ""), (0, "")], reverse=True)[:2]
        if best > _LEAD * second:
            home[document] = country
    return home


def _usual_home(entity: NamedEntity, home: Mapping[Document, str]) -> str:
    return Counter(home.get(name.document, "") for name in entity.uses).most_common(1)[0][0]


def _placed_organ(entity: NamedEntity, home: Mapping[Document, str], gazetteer: Gazetteer) -> NamedEntity:
    if entity.category == "person" or entity.relation:
        return entity
    parts = {part for name in entity.uses for part in name.parts}
    is_organ = parts & words.ORGANS or ("national" in parts and parts & words.NATIONAL_ORGANS)
    if not is_organ and not parts & words.STATE_BODIES:
        return entity
    if stated := Counter(c for name in entity.uses if (c := _stated_country(name, gazetteer))):
        country = stated.most_common(1)[0][0]
    elif is_organ and not any(_is_local(name, gazetteer) for name in entity.uses):
        country = _usual_home(entity, home)
    else:
        return entity
    return replace(entity, category="org", country=country, relation="institution" if country else "")


def _stated_country(name: Name, gazetteer: Gazetteer) -> str:
    """The country that starts a name or stands before it: "U.S. Border Patrol", "Peru's Congress"."""
    document, tokens = name.document, name.document.tokens
    before = name.first - 1 - (name.first > 1 and tokens[name.first - 1].tag == "POS")
    for first in range(max(before - 1, 0), name.first + 1):
        for stop in range(max(first, before) + 1, min(first + 3, name.stop)):
            place = gazetteer.place(document.slice(first, stop))
            if place and place.relation in ("country", "demonym"):
                return place.country
    return ""


def _is_local(name: Name, gazetteer: Gazetteer) -> bool:
    """A city's police department is no organ of the nation."""
    if name.before and name.before.text.lower() in ("state", "state's", "city", "county"):
        return True
    pieces = name.text.split()
    texts = [" ".join(pieces[i : i + n]) for n in (1, 2) for i in range(len(pieces))]
    places = filter(None, map(gazetteer.place, texts))
    return not _LOCAL.isdisjoint(name.parts) or any(p.relation in ("city", "region", "area") for p in places)


def _placed_person(
    person: NamedEntity,
    home: Mapping[Document, str],
    entity_of: Entities,
    country_at: Mapping[tuple[Document, int], str],
) -> NamedEntity:
    if person.category != "person":
        return person
    if stated := Counter(c for title in person.titles for c in _owning(title.description, entity_of)):
        return replace(person, country=stated.most_common(1)[0][0])
    if not any(leads_a_state(t.description) and not t.description.owners for t in person.titles):
        return person
    # A leader who "threatened Peru" is not Peru's.
    acted_on = {
        country_at.get((name.document, noun.i))
        for name in person.uses
        if name.head.dep == "nsubj" and name.document.tokens[name.head.head].lemma not in _RULING
        for noun in name.document.children(name.head.head, "dobj")
    }
    country = _usual_home(person, home)
    return person if country in acted_on else replace(person, country=country)
