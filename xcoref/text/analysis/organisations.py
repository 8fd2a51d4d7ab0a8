"""Tells which names of organisations and things are variants of one name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from xcoref.text.analysis import words
from xcoref.text.analysis.entities import NamedEntity, commonest_text
from xcoref.text.analysis.names import Name

_JOINING = frozenset({"of", "the", "for", "and", "on", "in", "to", "'s", "’s"})
# Last words that news leaves off after the first use.
_DROPPED = frozenset({"department", "ministry", "university", "agency", "administration", "motors"})

Key = frozenset[str]


def group_names(names: Sequence[Name], categories: Mapping[Name, str]) -> dict[Name, NamedEntity]:
    """Join names with the same words in any order, then short forms and acronyms to their full names."""
    groups: dict[Key, list[Name]] = defaultdict(list)
    for name in names:
        groups[_key(name)].append(name)
    longer: dict[Key, list[Key]] = defaultdict(list)
    for key, uses in groups.items():
        for short in _short_forms(uses, categories[uses[0]]):
            if short != key and short in groups:
                longer[short].append(key)
    entities: dict[Key, NamedEntity] = {}
    for key in sorted(groups, key=lambda key: (-len(key), -len(groups[key][0].text))):
        uses = groups[key]
        options = list(dict.fromkeys(entities[full] for full in longer[key] if full in entities))
        own = NamedEntity(categories[uses[0]], commonest_text(uses))
        entities[key] = options[0] if len(options) == 1 else own
        for name in uses:
            # An ambiguous short form means the full name that its own article uses.
            here = [r for r in options if any(n.document is name.document for n in r.uses)]
            (here[0] if len(options) > 1 and len(here) == 1 else entities[key]).uses.append(name)
    return {name: entity for entity in dict.fromkeys(entities.values()) for name in entity.uses}


def _key(name: Name) -> Key:
    parts = [part.removesuffix("'s") for part in name.parts if part not in _JOINING]
    while len(parts) > 1 and parts[-1] in words.COMPANY_SUFFIXES:
        parts.pop()
    if _is_acronym(name):
        return frozenset([name.parts[0].upper()])
    return frozenset(map(_singular, parts or name.parts))


def _singular(part: str) -> str:
    return part.removesuffix("s") if len(part) > 3 else part


def _is_acronym(name: Name) -> bool:
    return len(name.parts) == 1 and name.text.isupper() and 2 <= len(name.parts[0]) <= 6


def _short_forms(uses: Sequence[Name], category: str) -> set[Key]:
    forms: set[Key] = set()
    for name in {name.parts: name for name in uses}.values():
        if len(name.parts) < 2:
            continue
        key = _key(name)
        if name.parts[-1] in words.COMPANY_SUFFIXES - {"group"}:
            forms.add(frozenset([_singular(name.parts[0])]))
        bare = name.parts[1:] if name.parts[0] in ("us", "uk", "un", "eu") else name.parts
        for parts in (name.parts, bare) if category == "org" or len(key) > 2 else ():
            for skipped in (_JOINING, _JOINING - {"of"}, _JOINING | words.COMPANY_SUFFIXES):
                forms.add(frozenset(["".join(p[0] for p in parts if p not in skipped).upper()]))
        if bare != name.parts:
            forms.add(key - {name.parts[0]})
        if category == "org" and key & _DROPPED and len(key) > 2:
            forms.add(key - _DROPPED)
    return forms
