"""A seeded random sample of a concept's mentions and of its likely misses, for checking by hand."""

from __future__ import annotations

import hashlib
import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from xcoref.config import unknown
from xcoref.errors import InputError
from xcoref.records.chains import Chain, Mention
from xcoref.records.result import Result
from xcoref.records.wording import one_line
from xcoref.study.coding import LISTED
from xcoref.study.inflection import GATHERINGS, WORD, nouns
from xcoref.study.labels import core, is_plural, label
from xcoref.study.named import Use, concept_names, follow_concepts, named_uses
from xcoref.study.spread import kind_of
from xcoref.study.table import VOICES, in_voice

# Each mention lies in at most one pool, and each pool is sampled by itself.
POOLS = ("concept", "same head", "related")
MOST = 5000  # rows of one pool
_USUAL = 0.01  # of a concept's mentions bear a word before the word counts as the concept's
_AROUND = 250  # characters of context on either side

Member = Callable[[Result, Chain, Mention], bool]


class Item(NamedTuple):
    """One row of a sheet."""

    pool: int  # a position in POOLS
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


def draw_sample(
    stories: Iterable[Result],
    concept: str,
    size: int = 100,
    misses: int = 100,
    seed: int = 1,
    voice: str = "both",
) -> Sample:
    """``size`` mentions of a concept and ``misses`` outside it. Pronouns are left out, as in the tables.

    ``concept`` is one of the codebook's, or a chain's name or id. ``stories`` is read more than once.
    """
    for name, value, least, most in (
        ("size", size, 1, MOST),
        ("misses", misses, 0, MOST),
        ("seed", seed, 0, 10**9),
    ):
        if not least <= value <= most:
            raise InputError(f"--{name} must lie between {least} and {most:,}, not {value}")
    if misses == 1:
        raise InputError("--misses must be 0 or at least 2, since there are two pools of likely misses")
    if voice not in VOICES:
        raise InputError(unknown("voice", voice, VOICES))
    concept, is_member = _find(stories, concept)
    usage = _Usage()
    for story in stories:
        usage.add(m for chain in story.chains for m in chain.mentions if is_member(story, chain, m))
    sizes = [0] * len(POOLS)
    drawn: list[list[Item]] = [[] for _ in POOLS]
    for story in stories:
        texts = {article.id: article.text for article in story.articles}
        pooled: list[list[tuple[bytes, int, Mention]]] = [[] for _ in POOLS]
        for pool, mention in usage.pools(story, is_member):
            if in_voice(mention, voice):
                pooled[pool].append((_rank(seed, story, mention), mention.id, mention))
        for pool, found in enumerate(pooled):
            sizes[pool] += len(found)
            most = misses if pool else size
            items = (_item(pool, r, story, m, texts[m.doc]) for r, _, m in heapq.nsmallest(most, found))
            drawn[pool] = heapq.nsmallest(most, [*drawn[pool], *items])
    if not sizes[0]:
        raise InputError(
            f"{concept!r} has no mention to check" + f" in the voice {voice!r}" * (voice != "both")
        )
    near = min(sizes[1], max(misses // 2, misses - sizes[2]))
    chosen = [*drawn[0], *drawn[1][:near], *drawn[2][: misses - near]]
    chosen.sort(key=lambda item: hashlib.sha256(item.rank).digest())
    return Sample(concept, seed, tuple(sizes), tuple(chosen))


def _rank(seed: int, story: Result, mention: Mention) -> bytes:
    """A mention's place in the draw depends on nothing else, so a larger sample holds the smaller one."""
    place = seed, story.topic, mention.doc, mention.start, mention.end, mention.kind
    return hashlib.sha256(ascii(place).encode()).digest()


def _item(pool: int, rank: bytes, story: Result, mention: Mention, text: str) -> Item:
    first, last = max(mention.start - _AROUND, 0), mention.end + _AROUND
    before, after = text[first : mention.start], text[mention.end : last]
    before = "… " + before.partition(" ")[2] if first else before
    after = after.rpartition(" ")[0] + " …" if last < len(text) else after
    context = one_line(f"{before}[[{mention.text}]]{after}")
    listed = not pool and mention.coded_by == LISTED
    return Item(pool, rank, story.topic, mention.doc, mention.start, one_line(mention.text), context, listed)


def _find(stories: Iterable[Result], asked: str) -> tuple[str, Member]:
    """The concept's own name, and the test for its mentions. The codebook's concepts come first."""
    uses: list[Use] = []
    codes, names, sizes = set(), {}, Counter[str]()
    for story in stories:
        codes |= {row["concept"] for row in story.settings.get("codebook", ())}
        uses += named_uses(story)
        for chain in story.chains:
            names[story.topic, chain.id] = chain.name
            sizes[chain.name] += len(chain.mentions)
    wanted = one_line(asked).casefold()
    if code := min((code for code in codes if code.casefold() == wanted), default=""):
        return code, lambda story, chain, mention: mention.code == code
    alone = len({topic for topic, _ in names}) == 1
    if not alone:
        names |= concept_names(follow_concepts(uses))
    chains = {key for key in names if asked == "/".join(key) or (alone and asked == key[1])}
    chains = chains or {key for key, name in names.items() if name.casefold() == wanted}
    if not chains:
        known = [*sorted(codes), *(name for name, _ in sizes.most_common(8))]
        raise InputError(f"no concept or chain is named {asked!r}; try one such as {', '.join(known[:8])}")
    if alone and len(chains) > 1:
        ids = ", ".join(sorted(chain for _, chain in chains)[:8])
        raise InputError(f"{len(chains)} chains are named {asked!r}; give one's id: {ids}")
    return names[min(chains)], lambda story, chain, mention: (story.topic, chain.id) in chains


@dataclass
class _Usage:
    """How a concept is worded, and so where its misses are likely."""

    heads: Counter[str] = field(default_factory=Counter)
    words: Counter[str] = field(default_factory=Counter)
    kinds: Counter[str] = field(default_factory=Counter)

    def add(self, mentions: Iterable[Mention]) -> None:
        for mention in mentions:
            if not mention.pronoun:
                self.heads[_head(mention)] += 1
                self.words.update(_words(mention))
                self.kinds[_kind(mention)] += 1

    def pools(self, story: Result, is_member: Member) -> Iterator[tuple[int, Mention]]:
        """Each mention that is in the concept or like it, with its pool.

        A related mention lies in a chain with the concept, shares a word or a synonym with its labels, or
        names its kind of people (one person, or several) in an article that mentions it.
        """
        if not self.heads:
            return
        least = _USUAL * self.heads.total()
        heads = {head for head, n in self.heads.items() if n >= least}
        words = {word for word, n in self.words.items() if n >= least} | set(_synonyms(heads))
        kind = min(self.kinds, key=lambda kind: (-self.kinds[kind], kind))
        inside = {m.id: (m.doc, c.id) for c in story.chains for m in c.mentions if is_member(story, c, m)}
        docs, chains = {doc for doc, _ in inside.values()}, {chain for _, chain in inside.values()}
        for chain in story.chains:
            for mention in (m for m in chain.mentions if not m.pronoun):
                if mention.id in inside:
                    yield 0, mention
                elif _head(mention) in heads:
                    yield 1, mention
                elif (
                    chain.id in chains
                    or not words.isdisjoint(_words(mention))
                    or (mention.doc in docs and _is_akin(mention, kind, chain))
                ):
                    yield 2, mention


def _head(mention: Mention) -> str:
    return core(mention).lemma.lower()


def _words(mention: Mention) -> set[str]:
    return {word for word in WORD.findall(label(mention).lower()) if len(word) > 3}


def _kind(mention: Mention) -> str:
    kind = kind_of(mention)
    several = is_plural(mention) or _head(mention) in GATHERINGS
    return "person" if kind == "people" and not several else kind


def _is_akin(mention: Mention, kind: str, chain: Chain) -> bool:
    """A description may stand for a name, unless its chain already has a name of its own."""
    if kind == "name":
        return _kind(mention) in ("person", "body") and not chain.type.endswith("-ne")
    return kind != "thing" and _kind(mention) == kind


def _synonyms(heads: Iterable[str]) -> Iterator[str]:
    wordnet = nouns().wordnet
    for head in heads:
        for synset in wordnet.synsets(head, "n")[:1]:
            yield from (lemma.lower() for lemma in wordnet.lemmas(synset))
        yield from (lemma for lemma, _ in wordnet.derivations(head, "n", 1))
