"""Named concepts across stories. Chains of different stories match by linked page, else by name."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from xcoref.core.records.chains import Chain, ChainType, Mention
from xcoref.core.records.result import Result
from xcoref.core.records.wording import TYPE_LABELS, by_wording, spelling, wording
from xcoref.edits.corrections.removed import counted_chains
from xcoref.study.inflection import folded, is_everyday
from xcoref.study.labels import is_office, is_title
from xcoref.study.spelling import plain
from xcoref.text.analysis import words as vocabulary

Bearer = TypeVar("Bearer")

_PERSON = TYPE_LABELS[ChainType.PERSON_NE]
_NAMED_SHARE = 0.2  # of a chain's mentions, those whose head is a name
_USUAL_BEARER = 0.75  # of the mentions of all who bear a surname
_FIRST_NAMES = {name: min(group) for group in vocabulary.NICKNAMES for name in group}
# "Department of Health" is "Health Department", though a University of X need not be X University.
_MINISTRY = re.compile(r"\b(Department|Ministry) of (?:the )?(.+)")
_SUFFIX = re.compile(r"jr|sr|ii|iii|iv")
# These go with a first name, or are one: "Pope Ada", "Major Lund". "Mrs. Lund" is seldom the usual Lund.
_NO_SURE_TITLE = (vocabulary.MALE_TITLES | vocabulary.FEMALE_TITLES | {"major"}) - {"mr", "ms"}


class Use(NamedTuple):
    """How one outlet speaks of one named chain in one story."""

    name: str  # the user's name for the chain, else its linked page, else its name
    type: str
    topic: str
    date: str  # the story's first
    chain: str
    chain_name: str
    outlet: str
    group: str
    mentions: int
    wordings: str
    linked: bool = False


@dataclass(frozen=True)
class Concept:
    name: str
    type: str
    uses: Sequence[Use]
    topics: Counter[str]  # its mentions in each


def named_uses(result: Result) -> Iterator[Use]:
    articles = {article.id: article for article in result.articles}
    date = min((article.date[:10] for article in result.articles if article.date), default="")
    renamed = {wording(c["name"]) for c in result.settings.get("corrections", ()) if c["action"] == "rename"}
    for chain in counted_chains(result):
        if wording(chain.name) in renamed or (not chain.page and _is_named(chain)):
            name = chain.name
        elif not (name := chain.page):
            continue
        by_outlet: dict[tuple[str, str], list[Mention]] = {}
        for mention in chain.mentions:
            article = articles[mention.doc]
            by_outlet.setdefault((article.outlet, article.group), []).append(mention)
        facts = name, TYPE_LABELS[chain.type], result.topic, date, chain.id, chain.name
        for (outlet, group), mentions in sorted(by_outlet.items()):
            words = "; ".join(f"{w} ({len(ms)})" for w, ms in by_wording(mentions) if not ms[0].pronoun)
            yield Use(*facts, outlet, group, len(mentions), words, bool(chain.page))


def concept_names(concepts: Iterable[Concept]) -> dict[tuple[str, str], str]:
    """The name across stories of each named chain, by its topic and id."""
    return {(use.topic, use.chain): concept.name for concept in concepts for use in concept.uses}


def _is_named(chain: Chain) -> bool:
    if chain.type in (ChainType.PERSON_NE, ChainType.GROUP_NE, ChainType.COUNTRY_NE):
        return any(map(str.isupper, chain.name))
    nouns = [mention for mention in chain.mentions if not mention.pronoun]
    # A capital that opens a sentence says nothing.
    named = sum(m.head[:1].isupper() and m.head_span[0] > m.sentence_span[0] for m in nouns)
    return named >= max(1, _NAMED_SHARE * len(nouns)) and any(map(str.isupper, chain.name))


def follow_concepts(uses: Iterable[Use]) -> list[Concept]:
    """The concepts of all stories: those in most stories first."""
    uses = list(uses)
    full_names = {_personal(use.name)[0] for use in uses if use.type == _PERSON}
    uses = [_without_title(use, full_names) for use in uses]
    people = _People([use for use in uses if use.type == _PERSON])
    found: dict[tuple[str, ...], list[Use]] = {}
    for use in uses:
        key = people.key(use) if use.type == _PERSON else ("", *_words(_MINISTRY.sub(r"\2 \1", use.name)))
        found.setdefault(key, []).append(use)
    for key, group in list(found.items()):
        # A story that says only "Okafor" may have taken her for a firm.
        if key[0] or any(use.linked for use in group) or not _may_be_personal(group[0].name):
            continue
        person = people.key(group[0])
        if _stories(found.get(person, ())) >= 2 * _stories(group):
            found[person] += [use._replace(type=_PERSON) for use in found.pop(key)]
    for key in [key for key in found if key[0] and len(key) == 4]:
        # Lists and captions put the surname first.
        turned = (key[1], key[0], *key[2:])
        if key != turned and _stories(found.get(turned, ())) >= 2 * _stories(found[key]):
            found[turned] += found.pop(key)
    _join_acronyms(found)
    concepts = []
    for group in found.values():
        topics: Counter[str] = Counter()
        for use in group:
            topics[use.topic] += use.mentions
        full = [use for use in group if " " in use.name] if group[0].type == _PERSON else group
        name, kind = _commonest(u.name for u in full or group), _commonest(u.type for u in group)
        concepts.append(Concept(name, kind, group, topics))
    return sorted(concepts, key=lambda c: (-len(c.topics), -c.topics.total(), c.name))


def _without_title(use: Use, full_names: Container[tuple[str, ...]]) -> Use:
    """Drops a title such as "Health Minister". A word like "Dean" goes only before a known full name."""
    parts = use.name.split()
    for at in range(0 if use.linked else len(parts) - 1, 0, -1):
        title, rest = folded(parts[at - 1]), " ".join(parts[at:])
        named = all(word[0].isupper() or word in vocabulary.NAME_PARTICLES for word in parts[at:])
        if not is_title(title) or not named or _SUFFIX.fullmatch(folded(rest)):
            continue
        name = _personal(rest)[0]
        if len(name) > 1 and name in full_names:
            return use._replace(name=rest, type=_PERSON)
        listed = title in vocabulary.HONORIFICS or title in vocabulary.TITLE_ABBREVIATIONS
        role = len(title) > 4 and (title in vocabulary.ROLES - {"national"} or is_office(title))
        sure = (listed or role or parts[at - 1].islower()) and (len(name) > 1 or title not in _NO_SURE_TITLE)
        if sure and use.type == _PERSON and not (is_office(rest) and is_everyday(rest)):  # "Mr President"
            return use._replace(name=rest)
    return use


def _join_acronyms(found: dict[tuple[str, ...], list[Use]]) -> None:
    """An acronym of three letters or more joins the usual long name with its initials."""
    long_names: dict[str, Counter[tuple[str, ...]]] = {}
    for key, group in found.items():
        words = [word for word in spelling(group[0].name).split() if not word.isupper()]  # without "U.S."
        if not key[0] and len(words) > 2:
            for initials in {
                "".join(w[0].upper() for w in words if every or w[0].isupper()) for every in (0, 1)
            }:
                long_names.setdefault(initials, Counter())[key] += sum(use.mentions for use in group)
    for key, group in list(found.items()):
        bearers = long_names.get(spelling(group[0].name).replace(".", ""), Counter())
        if (usual := usual_bearer(bearers)) and len(group[0].name) > 2 and not any(u.linked for u in group):
            found[usual] += [use._replace(name=found[usual][0].name) for use in found.pop(key)]


def usual_bearer(mentions: Counter[Bearer]) -> Bearer | None:
    """The one who has most mentions of a shared name by far."""
    return next((one for one, n in mentions.items() if n >= _USUAL_BEARER * mentions.total()), None)


def _may_be_personal(name: str) -> bool:
    """One or two words, apart from initials."""
    return sum(len(word) > 1 for word in _words(name)) <= 2


def _stories(uses: Iterable[Use]) -> int:
    return len({use.topic for use in uses})


class _People:
    """Which personal names are one person.

    Nicknames count as the full name, and middle initials only where two differ. A suffix counts only if some
    story has the name both with and without it, as of a father and his son. A surname alone goes to its usual
    bearer in the corpus; without one it stays within its story, whose Smith need not be another's.
    """

    def __init__(self, uses: Sequence[Use]) -> None:
        suffixes: dict[tuple[str, ...], set[str]] = {}
        self._middles: dict[tuple[str, ...], Counter[str]] = {}
        for use in uses:
            name, suffix = _personal(use.name)
            suffixes.setdefault((use.topic, *name), set()).add(suffix)
            if initials := _middle(use.name):
                self._middles.setdefault(name, Counter())[initials] += use.mentions
        self._shared = {key[1:] for key, found in suffixes.items() if len(found) > 1}
        self._bearers: dict[str, Counter[tuple[str, ...]]] = {}
        for use in uses:
            if len(name := _personal(use.name)[0]) > 1:
                self._bearers.setdefault(name[-1], Counter())[self.key(use)] += use.mentions

    def key(self, use: Use) -> tuple[str, ...]:
        name, suffix = _personal(use.name)
        if len(name) > 1:
            middles, initials = self._middles.get(name), _middle(use.name)
            other = initials if middles and initials != middles.most_common(1)[0][0] else ""
            return (*name, other, suffix if name in self._shared else "")
        return usual_bearer(self._bearers.get(name[0], Counter())) or (*name, suffix, use.topic)


def _personal(name: str) -> tuple[tuple[str, ...], str]:
    """The first and last name, and any suffix: "Ada B. Okafor III" gives ("ada", "okafor") and "iii"."""
    words = _words(name)
    suffix = words[-1] if len(words) > 1 and _SUFFIX.fullmatch(words[-1]) else ""
    words = words[: -1 if suffix else None]
    return (_FIRST_NAMES.get(words[0], words[0]), words[-1]) if len(words) > 1 else words, suffix


def _middle(name: str) -> str:
    """The initials between the first and the last name."""
    return "".join(word[0] for word in _words(name)[1 : -2 if _personal(name)[1] else -1])


@lru_cache(maxsize=1 << 14)
def _words(name: str) -> tuple[str, ...]:
    return tuple(filter(None, map(plain, re.findall(r"[\w'’]+", wording(name))))) or (name,)


def _commonest(values: Iterable[str]) -> str:
    return Counter(values).most_common(1)[0][0]


def concept_table(concepts: Sequence[Concept]) -> Iterator[Sequence[Any]]:
    """One row for each concept, story, chain and outlet."""
    yield (
        *("concept_id", "concept", "type", "stories", "topic", "date", "chain", "chain_name"),
        *("outlet", "group", "mentions", "wordings"),
    )
    for number, concept in enumerate(concepts, 1):
        for use in sorted(concept.uses, key=lambda use: (use.date, use.topic)):
            yield (number, concept.name, concept.type, len(concept.topics), *use[2:-1])
