"""Families of names, such as "Mexico" and "Mexican". Points from different families conflict."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.graphs import components
from xcoref.methods.paper.phrases import NameTag
from xcoref.methods.paper.sieves.common import index
from xcoref.methods.paper.sieves.groups.points import Point

NO_FAMILY = -1
_PREFIX = 8


def name_families(points: Sequence[Point], context: Context) -> list[int]:
    """Each point's family. The gazetteer stands in for ConceptNet's edges."""
    names = [point.name for point in points]
    is_place: dict[str, bool] = {}
    for word in filter(None, names):
        is_place.setdefault(word.name, word.tag in (NameTag.COUNTRY, NameTag.NATIONALITY))
    edges = ((a, b) for a, b in _relatives(list(is_place), context) if is_place[a] == is_place[b])
    family = {name: n for n, members in enumerate(components(is_place, edges)) for name in members}
    sizes = Counter(family.values())
    plurals = {point.head.name for point in points if point.named_plural}
    kept = {name: n for name, n in family.items() if sizes[n] > 1 or is_place[name] or name in plurals}
    return [kept.get(word.name, NO_FAMILY) if word else NO_FAMILY for word in names]


def _relatives(names: list[str], context: Context) -> Iterator[tuple[str, str]]:
    acronyms = context.linker.lookup(name for name in names if name.isupper())

    def keys(name: str) -> Iterator[tuple[str, str]]:
        if len(name) >= _PREFIX:
            yield "prefix", name[:_PREFIX].lower()
        page = acronyms.get(name)
        yield "title", page.title if page and not page.ambiguous else name

    for relatives in index(names, keys).values():
        yield from combinations(relatives, 2)
    related = context.gazetteer.related
    known = [name for name in names if related(name, name)]
    yield from (pair for pair in combinations(known, 2) if related(*pair))
