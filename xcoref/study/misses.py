"""Where a concept's missed mentions are likely to be, so that a small sample can estimate its recall."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from xcoref.core.records.chains import Chain, Mention
from xcoref.core.records.result import Result
from xcoref.study.inflection import GATHERINGS, WORD, nouns
from xcoref.study.labels import core, is_plural, kind_of, label

_USUAL = 0.01  # of a concept's mentions bear a word before the word counts as the concept's


@dataclass
class Usage:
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

    def pools(self, story: Result, members: Collection[int]) -> Iterator[tuple[int, Mention]]:
        """Each mention with its pool: in the concept (0), of the same head (1), or related (2).

        A related mention lies in a chain with the concept, shares a word or a synonym with its labels, or
        names its kind of people (one person, or several) in an article that mentions it.
        """
        if not self.heads:
            return
        least = _USUAL * self.heads.total()
        heads = {head for head, n in self.heads.items() if n >= least}
        words = {word for word, n in self.words.items() if n >= least} | set(_synonyms(heads))
        kind = min(self.kinds, key=lambda kind: (-self.kinds[kind], kind))
        inside = {m.id: (m.doc, c.id) for c in story.chains for m in c.mentions if m.id in members}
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
