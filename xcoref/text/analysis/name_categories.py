"""Tells whether a name is a person's, a place's, a people's, an organisation's or a thing's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from xcoref.resources.gazetteer import Gazetteer
from xcoref.text.analysis import words
from xcoref.text.analysis.entities import group_by_parts
from xcoref.text.analysis.kinds import stated_kinds
from xcoref.text.analysis.names import Name, Parts
from xcoref.text.analysis.nouns import Nouns, plain
from xcoref.text.analysis.personal_names import without_initials
from xcoref.text.analysis.titles import Title
from xcoref.text.analysis.variants import full_forms

_CATEGORY = {"PERSON": "person", "ORG": "org", "NORP": "people", "GPE": "place", "LOC": "place"}
_WHERE = ("in", "near", "outside", "inside", "around", "across", "throughout")
_CATEGORY_OF_KIND = {"group": "org", "place": "place", "event": "thing", "thing": "thing"}
_RARE = 8  # a sign in fewer than one of so many uses is a slip
_PEOPLE_ENDINGS = ("s", "an", "ese", "ish", "i", "ic", "ist", "ite", "im", "at")


def says_where(name: Name) -> bool:
    return name.head.dep == "pobj" and plain(name.document.tokens[name.head.head]) in _WHERE


class NameCategories:
    """The tagger is unsure of unfamiliar names, so all uses of a name vote.

    A short form, listed in ``full_forms``, takes the category of its full name.
    """

    def __init__(
        self,
        names: Sequence[Name],
        titles: Mapping[Name, Sequence[Title]],
        nouns: Nouns,
        gazetteer: Gazetteer,
    ) -> None:
        self._titles, self._nouns, self._gazetteer = titles, nouns, gazetteer
        groups = group_by_parts(names)
        persons = {parts for parts, uses in groups.items() if self._is_surely_person(uses)}
        self._voted = voted = {
            parts: self._by_usage(uses, parts in persons) for parts, uses in groups.items()
        }
        surnames = {parts[-1] for parts in persons if len(parts) > 1}
        unsettled = {
            parts: uses
            for parts, uses in groups.items()
            if parts[-1] not in surnames and parts not in persons and not gazetteer.place(uses[0].text)
        }
        self.full_forms = {
            short: full for short, full in full_forms(unsettled).items() if self._may_shorten(short, full)
        }
        for short, full in self.full_forms.items():
            voted[short] = voted[full]

    def of(self, name: Name) -> str:
        return self._voted[name.parts]

    def is_titled(self, name: Name) -> bool:
        honorific = name.before is not None and plain(name.before) in words.HONORIFICS
        return honorific or any(
            t.rule != "copula" and self._describes(t, "person") for t in self._titles[name]
        )

    def is_bare(self, name: Name) -> bool:
        """Whether it stands without an article, as a person's name does."""
        if len(name.parts) > 1 and self._gazetteer.place(name.text):
            return False
        return not name.document.children(name.head.i, "det") or bool(self._titles[name])

    def _may_shorten(self, short: Parts, full: Parts) -> bool:
        """A town is not the hospital that is named after it, nor a league its "Finals"."""
        own, other = self._voted[short], self._voted[full]
        if other == "person" or "people" in (own, other) or (own == "place" and other != "place"):
            return False
        return short[-1] == full[-1] or self._nouns.category(self._nouns.singular(full[-1])) != "event"

    def _is_surely_person(self, uses: Sequence[Name]) -> bool:
        """With an honorific or a title, and by the tagger's word or a verb of speech too."""
        titled = sum(map(self.is_titled, uses))
        tagged = sum(name.label == "PERSON" or _speaks(name) for name in uses)
        return 10 * titled >= len(uses) and 2 * tagged >= len(uses) and uses[0].parts[0] not in words.ANYONE

    def _by_usage(self, uses: Sequence[Name], surely_person: bool) -> str:
        """Corrects the vote: a name that mostly says where is no person, and one with "the" is a body."""
        voted, name = self._by_votes(uses), uses[0]
        if voted == "people" and not any(use.head.tag in ("NNS", "NNPS", "JJ") for use in uses):
            return "people" if name.text.endswith(_PEOPLE_ENDINGS) else "org"
        kinds = Counter(self._nouns.category(kind) for n in uses for kind in stated_kinds(n, self._nouns))
        human = _RARE * (kinds["person"] + sum(map(_seems_human, uses))) >= len(uses)
        if voted in ("thing", "org") and human and len(name.parts) > 1 and self._looks_personal(name):
            return "person"
        if voted != "person" or surely_person:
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

    def _by_votes(self, uses: Sequence[Name]) -> str:
        """The tagger's labels and the grammar around each use vote. Titles weigh most."""
        votes: Counter[str] = Counter()
        for name in uses:
            if name.label:
                votes[_CATEGORY.get(name.label, "thing")] += 2
            votes["person"] += self.is_titled(name) * (6 if len(name.parts) < 3 else 1)
            head = name.head
            verb = name.document.tokens[head.head]
            votes["person"] += _speaks(name)
            votes["place"] += 2 * (head.dep == "pobj" and verb.text in ("in", "at", "near", "from"))
            if name.document.children(head.i, "det") and not self.is_titled(name):
                votes["person"] -= 3
            votes["org"] += 3 * any(self._describes(title, "group") for title in self._titles[name])
        name = uses[0]
        if len(name.parts) > 1 and name.parts[-1] in words.COMPANY_SUFFIXES:
            return "org"
        if 2 <= len(without_initials(name.parts)) <= 3 and self._looks_personal(name):
            votes["person"] += 2 if "GPE" in {use.label for use in uses} else 1
        if name.text.isupper() and len(name.parts) == 1 and not any(map(self.is_titled, uses)):
            votes["person"] = 0
        if self._gazetteer.place(name.text) and not any(map(self.is_titled, uses)):
            return "place"
        best = max(("person", "org", "people", "place", "thing"), key=lambda category: votes[category])
        if votes[best] > 0:
            return best
        return "org" if self._nouns.category(name.parts[-1]) == "group" else "thing"

    def _looks_personal(self, name: Name) -> bool:
        """No article, and words that no dictionary has."""
        known = sum(map(self._nouns.wordnet.is_common_word, name.parts))
        grouped = self._nouns.category(name.parts[-1]) in ("group", "place")
        return known <= len(name.parts) // 2 and not grouped and name.text.istitle() and self.is_bare(name)

    def _describes(self, title: Title, category: str) -> bool:
        return self._nouns.category(title.description.lemma) == category


def _speaks(name: Name) -> bool:
    return name.head.dep == "nsubj" and name.document.tokens[name.head.head].lemma in words.SPEECH_VERBS


def _seems_human(name: Name) -> bool:
    """A "he", "she" or "who" follows it closely, or it stands in a list with a person."""
    tokens, head = name.document.tokens, name.head
    after = [plain(t) for t in tokens[name.stop : name.stop + 3] if t.sentence == head.sentence]
    listed = [tokens[head.head]] if head.dep == "conj" else name.document.children(head.i, "conj")
    pronoun = "who" in after[:2] or (head.dep == "nsubj" and not {"he", "she"}.isdisjoint(after))
    return pronoun or any(token.ent == "PERSON" for token in listed)
