"""Tells what a name stands for by how the story uses it, where the tagger and the gazetteer mislead."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from xcoref.analysis import words
from xcoref.analysis.bearer_finder import BearerFinder
from xcoref.analysis.bearers import Bearer, commonest_text, group_by_parts
from xcoref.analysis.names import Name
from xcoref.analysis.nouns import plain
from xcoref.analysis.story.kinds import stated_kinds
from xcoref.analysis.story.persons import StoryPersons

_WHERE = ("in", "near", "outside", "inside", "around", "across", "throughout")
_ACTING = ("nsubj", "poss")
_CATEGORY_OF_KIND = {"group": "org", "place": "place", "event": "thing", "thing": "thing"}
_TEAM_USES = 4


def says_where(name: Name) -> bool:
    return name.head.dep == "pobj" and plain(name.document.tokens[name.head.head]) in _WHERE


class StoryBearers(BearerFinder):
    """A storm with a first name is no person, a town that wins matches is a team, and so on."""

    def _vote(self, uses: Sequence[Name]) -> str:
        voted, name = super()._vote(uses), uses[0]
        if voted != "person" or any(map(self._is_titled, uses)):
            return voted
        if self._opens_with_kind(name) or any(part.isdigit() for part in name.parts):
            return "thing"
        if 3 * sum(map(says_where, uses)) >= len(uses) and not any(map(_speaks, uses)):
            return "place"
        if 2 * sum(bool(n.document.children(n.head.i, "det")) for n in uses) > len(uses):
            return "org"  # "the Bugle"
        kinds = Counter(self._nouns.category(kind) for n in uses for kind in stated_kinds(n, self._nouns))
        for category, count in kinds.most_common(1):
            if count > sum(map(_speaks, uses)):
                return _CATEGORY_OF_KIND.get(category, voted)
        return voted

    def _opens_with_kind(self, name: Name) -> bool:
        """ "Hurricane Odile" and "Tropical Storm Odile" say what they are."""
        wordnet = self._nouns.wordnet
        front = name.parts[:-1]
        common = bool(front) and all(map(wordnet.is_common_word, front))
        return common and "noun.phenomenon" in wordnet.lexnames(front[-1], "n")[:1]

    def _add_persons(self, names: Sequence[Name], categories: Mapping[Name, str]) -> None:
        persons, core = StoryPersons(self._titles), StoryPersons.core
        storms = {name.parts[-1] for name in names if self._opens_with_kind(name)}
        singles = [name for name in names if len(core(name.parts)) == 1 and name.parts[0] not in storms]
        surnames = {name.parts[-1] for name in singles if categories[name] == "person"}
        firms = {n.parts[0] for n in names if len(n.parts) > 1 and categories[n] == "org"}

        def is_personal(name: Name) -> bool:
            # "Ana Ortiz" is a person if "Ortiz" is, whatever the tagger made of it.
            follows = len(name.parts) == 2 and name.parts[1] in surnames and self._is_bare(name)
            return categories[name] == "person" or (follows and not self._opens_with_kind(name))

        def is_person(name: Name) -> bool:
            place, bearers = self._gazetteer.place(name.text), persons.bearers(name)
            if place and not self._is_titled(name):
                here = any(use.document is name.document for bearer in bearers for use in bearer.uses)
                if place.relation in ("city", "region"):
                    return bool(bearers) and not says_where(name)
                return (
                    here
                    and place.relation != "demonym"
                    and (name.label == "PERSON" or name.head.dep == "nsubj")
                )
            if name.parts[0] in firms and not bearers and not self._is_titled(name):
                return False
            bare = self._is_bare(name) or name.head.dep == "compound"
            return categories[name] == "person" or bool(bearers and bare and name.parts[0] not in firms)

        persons.add_full_names([n for n in names if len(core(n.parts)) > 1 and is_personal(n)])
        persons.add_single_names(list(filter(is_person, singles)))
        self.bearer_of.update(persons.bearer_of)

    def _add_places(self, names: Sequence[Name]) -> None:
        teams = set()
        for uses in group_by_parts(names).values():
            place = self._gazetteer.place(uses[0].text)
            acting = sum(name.head.dep in _ACTING for name in uses)
            if (
                place
                and place.relation == "city"
                and acting >= max(_TEAM_USES, 4 * sum(map(says_where, uses)))
            ):
                team = Bearer("org", commonest_text(uses), uses=list(uses))
                team.titles = [title for name in uses for title in self._titles[name]]
                self.bearer_of.update(dict.fromkeys(uses, team))
                teams.update(uses)
        super()._add_places([name for name in names if name not in teams])

    def _add_others(self, names: Sequence[Name], categories: Mapping[Name, str]) -> None:
        super()._add_others(names, {n: "thing" if c == "person" else c for n, c in categories.items()})


def _speaks(name: Name) -> bool:
    return name.head.dep == "nsubj" and name.document.tokens[name.head.head].lemma in words.SPEECH_VERBS
