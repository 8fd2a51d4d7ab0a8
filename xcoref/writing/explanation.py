"""Why two mentions share a chain: the path of merges between them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from xcoref.core.errors import InputError
from xcoref.core.records.chains import Mention, Merge
from xcoref.core.records.result import Result
from xcoref.core.records.wording import one_line, wording
from xcoref.writing.stories import Stories

_ID = re.compile(r"[0-9]{1,12}")
_PLACE = re.compile(r"(.+):([0-9]{1,12})-([0-9]{1,12})")
_FORMS = "give a wording, a mention id or doc:start-end"
_CLOSE = 70  # of 100: the likeness from which a wording is suggested


class Step(NamedTuple):
    """One merge on a path, and the mention that it leads to."""

    merge: Merge
    to: Mention


def stories_with(stories: Stories, queries: Sequence[str]) -> list[str]:
    """The topics that have mentions for every query: first those with most of them in one chain."""
    ranks, unmatched = {}, dict.fromkeys(queries)
    for name, story in zip(stories.names, stories, strict=True):
        chain_of = {m.id: chain.id for chain in story.chains for m in chain.mentions}
        sides = []
        for query in map(str.strip, queries):
            if len(stories) > 1 and _ID.fullmatch(query):
                raise InputError(f"each story numbers its own mentions; say with --topic which has {query}")
            place = _PLACE.fullmatch(query)
            if place and any(article.id == place[1] for article in story.articles) or _ID.fullmatch(query):
                found = find_mentions(story, query)
            else:
                found = [m for m in story.mentions if wording(m.text) == wording(query)]
            sides.append(Counter(chain_of[m.id] for m in found))
        unmatched = {q: None for q, side in zip(queries, sides, strict=True) if q in unmatched and not side}
        if all(sides):
            shared = max(prod(side[chain] for side in sides) for chain in sides[0])
            ranks[name] = -shared, -sum(side.total() for side in sides)
    if unmatched:
        raise InputError(f"no mention in any story matches {next(iter(unmatched))!r}; {_FORMS}")
    if not ranks:
        raise InputError("no story has both these mentions, and merges join mentions only within a story")
    return sorted(ranks, key=ranks.__getitem__)


def find_mentions(result: Result, query: str) -> list[Mention]:
    """The mentions that an id, ``doc:start-end`` or a wording names."""
    mentions, query = result.mentions, query.strip()
    if _ID.fullmatch(query) and (found := [m for m in mentions if m.id == int(query)]):
        return found
    place = _PLACE.fullmatch(query)
    if place and any(article.id == place[1] for article in result.articles):
        start, end = int(place[2]), int(place[3])
        near = [m for m in mentions if m.doc == place[1] and m.start < end and start < m.end]
        if found := [m for m in near if (m.start, m.end) == (start, end)]:
            return found
        hint = "; it overlaps " + ", ".join(f"{address(m)} “{one_line(m.text)}”" for m in near[:3])
        raise InputError(f"no mention is at {query}{hint if near else '; see mentions.csv for offsets'}")
    key = wording(query)
    if found := [m for m in mentions if wording(m.text) == key]:
        return found
    if place:
        ids = ", ".join(repr(article.id) for article in result.articles[:3])
        raise InputError(f"no document has the id {place[1]!r}; the result has ids such as {ids}")
    from rapidfuzz.process import extract

    known = sorted({wording(m.text) for m in mentions})
    close = [f"“{text}”" for text, _, _ in extract(key, known, limit=3, score_cutoff=_CLOSE)]
    hint = f" (close: {', '.join(close)})" if close else ""
    raise InputError(f"no mention matches {query!r}{hint}; {_FORMS}")


def address(mention: Mention) -> str:
    return f"{mention.doc}:{mention.start}-{mention.end}"


def shortest_path(
    result: Result, starts: Sequence[Mention], ends: Sequence[Mention]
) -> tuple[Mention, list[Step]] | None:
    """The fewest merges from one of ``starts`` to another of ``ends``, in the chain with most of them."""
    chain_of = {m.id: chain.id for chain in result.chains for m in chain.mentions}
    mentions = {m.id: m for chain in result.chains for m in chain.mentions}
    in_a, in_b = (Counter(chain_of[m.id] for m in side) for side in (starts, ends))
    shared = max(in_a, key=lambda chain: in_a[chain] * in_b[chain])
    goals = {m.id for m in ends if chain_of[m.id] == shared}
    queue = [m.id for m in starts if chain_of[m.id] == shared]
    if goals.issuperset(queue):  # the same wording twice: explain two of its mentions
        queue = queue[:1]
    goals = goals - set(queue) or goals
    links: dict[int, list[tuple[int, Merge]]] = {}
    for merge in result.merges:
        links.setdefault(merge.left, []).append((merge.right, merge))
        links.setdefault(merge.right, []).append((merge.left, merge))
    came_from: dict[int, tuple[int, Merge] | None] = dict.fromkeys(queue)
    for here in queue:
        if here in goals:
            steps = []
            while back := came_from[here]:
                steps.append(Step(back[1], mentions[here]))
                here = back[0]
            return mentions[here], steps[::-1]
        for there, merge in links.get(here, ()):
            if there not in came_from:
                came_from[there] = (here, merge)
                queue.append(there)
    return None
