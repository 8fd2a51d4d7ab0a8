"""The country in which an article is set, and so whose "the government" and "the Supreme Court" are."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

from xcoref.core.records.document import Document
from xcoref.resources.gazetteer import Gazetteer
from xcoref.text.analysis import words
from xcoref.text.analysis.entities import NamedEntity
from xcoref.text.analysis.names import Name
from xcoref.text.analysis.states import NATIONAL, States

# An article names the institutions and regions of its own country without introducing them.
_AT_HOME = {"institution": 3.0, "seat": 3.0, "region": 2.0, "city": 1.0, "capital": 1.0, "country": 1.0}
_STORY_SHARE = 0.5  # how much the other articles count
_LEAD = 1.25  # by which the first country must lead the second


class Setting(States):
    """``home`` leaves out the articles whose setting is unclear. ``country`` settles it for all."""

    def __init__(
        self,
        entity_of: Mapping[Name, NamedEntity],
        names: Sequence[Name],
        gazetteer: Gazetteer,
        is_common: Callable[[str], bool],
        country: str = "",
    ) -> None:
        self._given = country
        for entity in dict.fromkeys(entity_of.values()):
            # Many countries have a Supreme Court, though the gazetteer knows only one.
            if entity.relation == "institution" and all(_is_generic(name, is_common) for name in entity.uses):
                entity.relation, entity.country = "", ""
                entity.label = entity.uses[0].text
        super().__init__(entity_of, names, gazetteer)
        named = Counter(
            (n.document, entity_of[n].country) for n in names if entity_of[n].relation in NATIONAL
        )
        # An article on a foreign country has two governments, its own and the one that it reports on.
        self.abroad = {
            d for (d, _), count in named.items() if not country and count > named[d, self.home.get(d, "")]
        }

    def _home_countries(self, names: Sequence[Name]) -> dict[Document, str]:
        votes: dict[Document, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        total: dict[str, float] = defaultdict(float)
        for (document, entity), count in Counter((n.document, self._entity_of[n]) for n in names).items():
            weight = _AT_HOME.get(entity.relation, 0) * count**0.5 if entity.country else 0
            votes[document][entity.country] += weight
            total[entity.country] += weight
        home = {}
        for document, own in votes.items():
            scores = [(own[c] + _STORY_SHARE * total[c] / len(votes), c) for c in total if total[c]]
            (best, country), (second, _) = sorted([*scores, (0, ""), (0, "")], reverse=True)[:2]
            if best > _LEAD * second:
                home[document] = country
        return defaultdict(str, dict.fromkeys(votes, self._given) if self._given else home)

    def _names_other_place(self, name: Name) -> bool:
        local = name.before is not None and name.before.text.lower() in ("state", "state's", "city", "county")
        return local or super()._names_other_place(name)


def _is_generic(name: Name, is_common: Callable[[str], bool]) -> bool:
    return all(map(is_common, name.parts)) and not words.ORGANS.isdisjoint(name.parts)
