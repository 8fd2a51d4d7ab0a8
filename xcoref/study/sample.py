"""A seeded random sample for checking by hand: of a concept and its misses, of tone or of portrayal."""

from __future__ import annotations

import hashlib
import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xcoref.core.config import unknown
from xcoref.core.errors import InputError
from xcoref.core.records.chains import Mention
from xcoref.core.records.evidence import PORTRAYALS
from xcoref.core.records.result import Result
from xcoref.core.records.wording import one_line
from xcoref.study.coding import LISTED
from xcoref.study.misses import Usage
from xcoref.study.selection import Selection
from xcoref.study.tone import TONES, check_measured, tone_of

# Each field has three pools. A mention lies in at most one, and each pool is sampled by itself.
POOLS = {"concept": ("concept", "same head", "related"), "tone": (*TONES, "neither"), "portrayal": PORTRAYALS}
MOST = 5000  # rows of one pool
_AROUND = 250  # characters of context on either side

Pools = Callable[[Result], Iterable[tuple[int, Mention]]]  # a story's mentions, each with its pool


class Item(NamedTuple):
    """One row of a sheet."""

    pool: int  # a position in the field's pools
    rank: bytes  # its random number
    story: str
    doc: str
    start: int
    text: str
    context: str
    listed: bool


@dataclass(frozen=True)
class Sample:
    concept: str
    seed: int
    sizes: tuple[int, ...]  # of the pools
    items: tuple[Item, ...]  # shuffled, so that a row's place tells nothing
    field: str
    voice: str
    listed: int  # of the concept's mentions


def draw_sample(
    stories: Iterable[Result],
    concept: str = "",
    size: int = 100,
    misses: int = 100,
    seed: int = 1,
    voice: str = "both",
    field: str = "concept",
) -> Sample:
    """``size`` mentions of a concept and ``misses`` outside it. Pronouns are left out, as in the tables.

    For tone or portrayal, ``size`` is shared equally among the three values, so that a rare one is checked
    too; without a concept, all concepts are sampled. ``stories`` is read more than once.
    """
    for name, value, least, most in (
        ("size", size, 1 if field == "concept" else 3, MOST),
        ("misses", misses, 0, MOST),
        ("seed", seed, 0, 10**9),
    ):
        if not least <= value <= most:
            raise InputError(f"--{name} must lie between {least} and {most:,}, not {value}")
    if misses == 1:
        raise InputError("--misses must be 0 or at least 2, since there are two pools of likely misses")
    if field not in POOLS:
        raise InputError(unknown("field", field, POOLS))
    if field == "concept" and not concept:
        raise InputError("name the concept to check, or give --field tone or --field portrayal")
    selection = Selection(stories, voice=voice, concepts=[concept] if concept else [])
    selection.check()
    pools = _concept_pools(selection) if field == "concept" else _value_pools(selection, field)
    concept = selection.counted.asked[0] if concept else "all concepts"
    sizes, listed, drawn = _draw(selection, pools, max(size, misses), seed, field)
    if not (sizes[0] if field == "concept" else sum(sizes)):
        what = "to check" if field == "concept" else f"whose {field} was measured"
        raise InputError(
            f"{concept!r} has no mention {what}" + f" in the voice {voice!r}" * (voice != "both")
        )
    rows = [size, *_shared(misses, sizes[1:])] if field == "concept" else _shared(size, sizes)
    chosen = [item for pool, n in zip(drawn, rows, strict=True) for item in pool[:n]]
    chosen.sort(key=lambda item: hashlib.sha256(item.rank).digest())
    return Sample(concept, seed, tuple(sizes), tuple(chosen), field, voice, listed)


def _concept_pools(selection: Selection) -> Pools:
    def members(story: Result) -> Iterator[Mention]:
        return (m for c in story.chains for m in c.mentions if selection.counted.of(story, c, m))

    usage = Usage()
    for story in selection.stories:
        usage.add(members(story))
    return lambda story: usage.pools(story, {mention.id for mention in members(story)})


def _value_pools(selection: Selection, field: str) -> Pools:
    def pools(story: Result) -> Iterator[tuple[int, Mention]]:
        for _, mention in selection.counted.mentions(story):
            if (value := tone_of(mention) if field == "tone" else mention.portrayal or None) is not None:
                yield POOLS[field].index(value or "neither"), mention

    check_measured(selection)
    return pools


def _draw(
    selection: Selection, pools: Pools, most: int, seed: int, field: str
) -> tuple[list[int], int, list[list[Item]]]:
    """The size of each pool, the listed mentions in the first, and the first items of each in the draw."""
    sizes, listed = [0, 0, 0], 0
    drawn: list[list[Item]] = [[], [], []]
    for story in selection.stories:
        texts = {article.id: article.text for article in story.articles}
        pooled: list[list[tuple[bytes, int, Mention]]] = [[], [], []]
        for pool, mention in pools(story):
            if selection.keeps(mention):
                pooled[pool].append((rank_of(seed, story, mention), mention.id, mention))
        listed += sum(_is_listed(0, mention, field) for *_, mention in pooled[0])
        for pool, found in enumerate(pooled):
            sizes[pool] += len(found)
            for rank, _, m in heapq.nsmallest(most, found):
                place, context = (story.topic, m.doc, m.start), _context(m, texts[m.doc], field)
                drawn[pool].append(
                    Item(pool, rank, *place, one_line(m.text), context, _is_listed(pool, m, field))
                )
            drawn[pool] = heapq.nsmallest(most, drawn[pool])
    return sizes, listed, drawn


def _shared(rows: int, sizes: Sequence[int]) -> list[int]:
    """Equal parts of the rows. What a small pool cannot fill goes to the others."""
    parts = [0] * len(sizes)
    for done, pool in enumerate(sorted(range(len(sizes)), key=sizes.__getitem__)):
        parts[pool] = min(sizes[pool], (rows - sum(parts)) // (len(sizes) - done))
    return parts


def _is_listed(pool: int, mention: Mention, field: str) -> bool:
    return field == "concept" and not pool and mention.coded_by == LISTED


def rank_of(seed: int, story: Result, mention: Mention) -> bytes:
    """A mention's place in the draw depends on nothing else, so a larger sample holds the smaller one."""
    place = seed, story.topic, mention.doc, mention.start, mention.end, mention.kind
    return hashlib.sha256(ascii(place).encode()).digest()


def _context(mention: Mention, text: str, field: str) -> str:
    """Portrayal is a matter of the sentence alone, so its sheet shows no more."""
    start, end = mention.sentence_span if field == "portrayal" else (0, len(text))
    around = _AROUND * (3 if field == "portrayal" else 1)
    first, last = max(mention.start - around, start), min(mention.end + around, end)
    before, after = text[first : mention.start], text[mention.end : last]
    before = "… " + before.partition(" ")[2] if first > start else before
    after = after.rpartition(" ")[0] + " …" if last < end else after
    return one_line(f"{before}[[{mention.text}]]{after}")
