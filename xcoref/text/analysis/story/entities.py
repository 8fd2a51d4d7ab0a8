"""Tells what a name stands for by how the story uses it, where the tagger and the gazetteer mislead."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from xcoref.resources.gazetteer import Place
from xcoref.text.analysis import words
from xcoref.text.analysis.entities import group_by_parts
from xcoref.text.analysis.entity_finder import EntityFinder
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.story.kinds import stated_kinds
from xcoref.text.analysis.story.persons import StoryPersons
from xcoref.text.analysis.story.variants import full_forms

_WHERE = ("in", "near", "outside", "inside", "around", "across", "throughout")
_CATEGORY_OF_KIND = {"group": "org", "place": "place", "event": "thing", "thing": "thing"}
_RARE = 8  # a sign in fewer than one of so many uses is a slip
_PEOPLE_ENDINGS = ("s", "an", "ese", "ish", "i", "ic", "ist", "ite", "im", "at")


def says_where(name: Name) -> bool:
    return name.head.dep == "pobj" and plain(name.document.tokens[name.head.head]) in _WHERE


class StoryEntities(EntityFinder):
    """A name that mostly says where is no person, one that takes "the" is a body, and so on."""

    def _categories(self, names: Sequence[Name]) -> dict[Name, str]:
        """The forms of one name vote together, unless a title or the gazetteer says what one of them is."""
        groups = group_by_parts(names)
        voted = {parts: self._vote(uses) for parts, uses in groups.items()}
        surnames = {parts[-1] for parts, uses in groups.items() if len(parts) > 1 and self._is_person(uses)}
        open_ones = {
            parts: uses
            for parts, uses in groups.items()
            if parts[-1] not in surnames
            and not self._is_person(uses)
            and not self._gazetteer.place(uses[0].text)
        }
        self._full = {
            short: full
            for short, full in full_forms(open_ones).items()
            if _may_shorten(voted[short], voted[full])
            and (short[-1] == full[-1] or not self._is_event(full[-1]))
        }
        for short, full in self._full.items():
            voted[short] = voted[full]
        return {name: voted[name.parts] for name in names}

    def _is_event(self, word: str) -> bool:
        """A league is not its "Finals"."""
        return self._nouns.category(self._nouns.singular(word)) == "event"

    def _is_person(self, uses: Sequence[Name]) -> bool:
        """Beyond doubt: with an honorific or a title, and by the tagger's word or a verb of speech too."""
        titled = sum(map(self._is_titled, uses))
        tagged = sum(name.label == "PERSON" or _speaks(name) for name in uses)
        return 10 * titled >= len(uses) and 2 * tagged >= len(uses) and uses[0].parts[0] not in words.ANYONE

    def _vote(self, uses: Sequence[Name]) -> str:
        voted, name = super()._vote(uses), uses[0]
        if voted == "people" and not any(use.head.tag in ("NNS", "NNPS", "JJ") for use in uses):
            return "people" if name.text.endswith(_PEOPLE_ENDINGS) else "org"
        kinds = Counter(self._nouns.category(kind) for n in uses for kind in stated_kinds(n, self._nouns))
        human = _RARE * (kinds["person"] + sum(map(_seems_human, uses))) >= len(uses)
        if voted in ("thing", "org") and human and len(name.parts) > 1 and self._looks_personal(name):
            return "person"
        if voted != "person" or self._is_person(uses):
            return voted
        if any(part.isdigit() for part in name.parts):
            return "thing"
        where = sum(map(says_where, uses))
        if 3 * where >= len(uses) and not any(map(_speaks, uses)):
            return "place"
        if 2 * sum(bool(n.document.children(n.head.i, "det")) for n in uses) > len(uses):
            return "org"  # "the Bugle"
        for category, count in kinds.most_common(1):
            if count > sum(map(_speaks, uses)):
                return _CATEGORY_OF_KIND.get(category, voted)
        return voted

    def _add_persons(self, names: Sequence[Name], categories: Mapping[Name, str]) -> None:
        persons, core = StoryPersons(self._titles), StoryPersons.core
        singles = [name for name in names if len(core(name.parts)) == 1 and name.parts not in self._full]
        surnames = {name.parts[-1] for name in singles if categories[name] == "person"}

        firms = {n.parts[0] for n in names if len(n.parts) > 1 and n.parts[-1] in words.COMPANY_SUFFIXES}

        def is_personal(name: Name) -> bool:
            # "Ana Ortiz" is a person if "Ortiz" is, whatever the tagger made of it.
            parts = core(name.parts)
            follows = len(parts) == 2 and parts[1] in surnames and self._is_bare(name)
            return categories[name] == "person" or follows

        def is_person(name: Name) -> bool:
            place, entities = self._gazetteer.place(name.text), persons.entities(name)
            if place and not self._is_titled(name):
                here = any(use.document is name.document for entity in entities for use in entity.uses)
                if place.relation in ("city", "region"):
                    return bool(entities) and not says_where(name)
                return (
                    here
                    and place.relation != "demonym"
                    and (name.label == "PERSON" or name.head.dep == "nsubj")
                )
            if name.parts[0] in firms and not self._is_titled(name):
                return False  # "Ford" beside "Ford Motor Co." and "Henry Ford"
            bare = self._is_bare(name) or name.head.dep == "compound"
            return categories[name] == "person" or bool(entities and bare and persons.has_surname(name))

        persons.add_full_names([n for n in names if len(core(n.parts)) > 1 and is_personal(n)])
        persons.add_single_names(list(filter(is_person, singles)))
        self.entity_of.update(persons.entity_of)

    def _told_apart(self, places: dict[Name, Place]) -> dict[Name, Place]:
        """A name of both a country and a region means the one whose towns are named nearest to it."""
        near: Counter[tuple[object, str]] = Counter()
        for name, place in places.items():
            if place.relation in ("capital", "city", "region"):
                near.update((scope, place.country) for scope in _scopes(name))
        for name, country in list(places.items()):
            if region := self._gazetteer.namesake(country):
                leads = (
                    near[scope, region.country] - near[scope, country.country] for scope in _scopes(name)
                )
                places[name] = region if next(filter(None, leads), 0) > 0 else country
        return places

    def _add_others(self, names: Sequence[Name], categories: Mapping[Name, str]) -> None:
        super()._add_others(names, {n: "thing" if c == "person" else c for n, c in categories.items()})
        entity_of = {name.parts: self.entity_of[name] for name in names}
        for short, full in self._full.items():
            if short in entity_of and full in entity_of:
                kept, taken = (self.entity_of[entity_of[parts].uses[0]] for parts in (full, short))
                if kept is not taken:
                    kept.uses += taken.uses
                    kept.titles += taken.titles
                    self.entity_of.update(dict.fromkeys(taken.uses, kept))


def _scopes(name: Name) -> tuple[object, ...]:
    """Its sentence, its article and the whole story."""
    return (name.document, name.head.sentence), name.document, None


def _may_shorten(short: str, full: str) -> bool:
    """By their categories. A town is not the hospital that is named after it."""
    return full != "person" and "people" not in (short, full) and (short != "place" or full == "place")


def _speaks(name: Name) -> bool:
    return name.head.dep == "nsubj" and name.document.tokens[name.head.head].lemma in words.SPEECH_VERBS


def _seems_human(name: Name) -> bool:
    """A "he", "she" or "who" follows it closely, or it stands in a list with a person."""
    tokens, head = name.document.tokens, name.head
    after = [plain(t) for t in tokens[name.stop : name.stop + 3] if t.sentence == head.sentence]
    listed = [tokens[head.head]] if head.dep == "conj" else name.document.children(head.i, "conj")
    pronoun = "who" in after[:2] or (head.dep == "nsubj" and not {"he", "she"}.isdisjoint(after))
    return pronoun or any(token.ent == "PERSON" for token in listed)
