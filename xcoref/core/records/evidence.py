"""The interface of the learned evidence, and the record of what it finds in one story."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

from xcoref.core.records.document import Document

if TYPE_CHECKING:
    from numpy import ndarray

TONES = ("", "blame", "praise")
PORTRAYALS = ("negative", "neutral", "positive")
NEUTRAL_SHARE = 1 / 3  # of the mentions, as the probabilities of PORTRAYALS assume
KINDS = ("none", "person", "group", "organisation", "country", "place", "event", "thing")  # of concept


class Encoded(NamedTuple):
    """One row a mention."""

    states: ndarray
    tones: ndarray  # the probabilities of TONES
    portray: Callable[[ndarray], ndarray]  # those of PORTRAYALS for some rows, which cost too much for all


class FeatureBlock(NamedTuple):
    """What the parse says of some phrases that are scored together."""

    plain: ndarray  # [phrases, features]
    keys: ndarray  # [phrases, keys], in which two phrases can agree or differ; negative where unknown
    places: ndarray  # [phrases, 4]: the article, the sentence and the range of words
    overlaps: ndarray  # [overlaps, phrases, phrases]


class PairScores(NamedTuple):
    """One row for each likely pair of phrases. The other pairs of a block have probability 0."""

    left: ndarray
    right: ndarray
    concept: ndarray  # the probability that the two name one concept
    referent: ndarray  # and if they do, that they name one part of it


class Evidence(Protocol):
    """A trained model of phrases."""

    @property
    def names(self) -> Mapping[str, str]:
        """Its parts with their versions, for the result."""

    def encode(self, documents: Sequence[Document], spans: Sequence[ndarray]) -> Encoded:
        """A document's rows: a head, then its phrase's and its sentence's range."""

    def score(self, states: ndarray, features: FeatureBlock, given: bool) -> tuple[PairScores, ndarray]:
        """The pairs by their rows in the block, and each phrase's probabilities of KINDS."""


@dataclass(frozen=True)
class Reading:
    """The learned evidence on a story. Rows and pairs go by mention id, and pronouns are in no block."""

    pairs: PairScores
    blocks: ndarray  # [mentions, passes]: the block that held it in each pass, or -1
    kinds: ndarray
    tones: ndarray
    portray: Callable[[ndarray], ndarray]
