"""What the published methods know of a mention's wording and of a chain.

Preprocessing makes these records and the sieves read them. Mentions with the same wording share one
``DistinctPhrase``, so that a sieve's work grows with the distinct phrases, not with the mentions.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, Protocol, cast

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.chains import ChainType
from xcoref.methods.cascade.partition import Cluster, Profile

NAMED_TYPES = frozenset({ChainType.PERSON_NE, ChainType.PERSON_NES, ChainType.GROUP_NE, ChainType.COUNTRY_NE})


class NameTag(Enum):
    """What a name is the name of. A nationality is a name, but scores for no type."""

    PERSON = "person"
    GROUP = "group"
    COUNTRY = "country"
    NATIONALITY = "nationality"


@dataclass(frozen=True, eq=False, slots=True)
class Word:
    """A word of a phrase. A topic holds each distinct one once."""

    text: str
    lemma: str
    tag: NameTag | None  # on the topic's list of names
    name: str  # the whole name that it is part of: "North Korean" for "Korean"
    stop: bool
    determiner: bool

    @property
    def folded(self) -> str:
        """In lower case, unless it is a name."""
        return self.text if self.tag else self.text.lower()


@dataclass(frozen=True, eq=False, slots=True)
class DistinctPhrase:
    """A distinct wording. ``words`` are those of the widened mention, the modifiers those of the mention."""

    head: Word
    words: tuple[Word, ...]
    adjectives: tuple[Word, ...]
    compounds: tuple[Word, ...]
    appositions: tuple[Word, ...]
    complements: tuple[Word, ...]  # the nouns in its prepositional phrases: ``nmod``
    modifiers: tuple[Word, ...]  # all four kinds, with possessors and numbers
    representative: str
    core: str
    core_is_name: bool
    pronoun: bool
    plural: bool
    singular: bool
    tagged_person: bool  # the parser tagged this very head as a person's name
    event: bool  # as the user gave it


class Wording(NamedTuple):
    """How often a chain uses a phrase, and the first mention that does."""

    first: Candidate
    uses: int


class ChainFacts(Profile, Protocol):
    """The profile of a chain in the published methods."""

    wordings: dict[DistinctPhrase, Wording]  # pronouns are left out

    def phrase(self, mention: Candidate) -> DistinctPhrase:
        """The phrase of any mention of the topic."""

    def take_title(self, title: str) -> None:
        """Note the chain's page title, which may decide its type."""


def facts(cluster: Cluster) -> ChainFacts:
    return cast(ChainFacts, cluster.profile)


def wordings(cluster: Cluster) -> dict[DistinctPhrase, Wording]:
    return facts(cluster).wordings


def words_of(cluster: Cluster, pick: Callable[[DistinctPhrase], Iterable[Word]]) -> dict[str, Wording]:
    """The words that ``pick`` takes from a chain's phrases, with their counts."""
    return tally(cluster, lambda phrase: [word.folded for word in pick(phrase)])


def tally(cluster: Cluster, pick: Callable[[DistinctPhrase], Iterable[str]]) -> dict[str, Wording]:
    """The strings that ``pick`` takes from a chain's phrases, with their counts."""
    firsts: dict[str, Candidate] = {}
    uses: Counter[str] = Counter()
    for phrase, wording in wordings(cluster).items():
        for text in pick(phrase):
            firsts.setdefault(text, wording.first)
            uses[text] += wording.uses
    return {text: Wording(first, uses[text]) for text, first in firsts.items()}


def representatives(cluster: Cluster, keep: int) -> dict[str, Wording]:
    """A chain's best representative phrases, by ln(L) · ln(L · log2(1 + f)) for length L and frequency f."""

    def rank(item: tuple[str, Wording]) -> tuple[float, int]:
        length, (first, uses) = len(item[0]), item[1]
        return -math.log(length) * math.log(length * math.log2(1 + uses)), first.id

    return dict(sorted(tally(cluster, lambda phrase: [phrase.representative]).items(), key=rank)[:keep])
