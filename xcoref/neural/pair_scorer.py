"""The probability that two phrases of a story name one concept.

A cheap product of the two phrases picks the likely pairs, and a small network scores those. Then each
phrase takes in its likely partners, and the pairs are scored again in the light of all the others.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from xcoref.core.records.evidence import KINDS
from xcoref.neural.phrase_states import VIEWS
from xcoref.neural.roberta import SIZE

_READ = len(VIEWS) - 1  # the sentence's state serves only to compare two phrases
_ROUGH_KEYS = 5  # the first keys, which also pick the likely pairs
_PLACE_FEATURES, _ROUND_FEATURES = 6, 7
# The pairs that are scored with care: this share of all, or this many for each phrase.
_SHARE, _EACH = 0.07, 16


@dataclass(frozen=True)
class Shape:
    plain: int
    keys: int
    overlaps: int
    width: int = 128
    hidden: int = 80
    rounds: int = 4


class Block(NamedTuple):
    """Phrases that are scored together."""

    states: Tensor  # [phrases, VIEWS, SIZE], standardised
    plain: Tensor  # [phrases, plain]
    keys: Tensor  # [phrases, keys], negative where unknown
    places: Tensor  # [phrases, 4]: the article, the sentence and the range of words
    overlaps: Tensor  # [phrases, phrases, overlaps], in steps of 1/127
    given: bool  # the user chose the phrases, so all are about the story

    @classmethod
    def of(
        cls, states: Tensor, plain: Tensor, keys: Tensor, places: Tensor, bags: Tensor, given: bool
    ) -> Block:
        """``bags`` is [overlaps, phrases, phrases]. The cosine of each view is added to them."""
        cosines = [view @ view.T / SIZE for view in states.float().unbind(1)]
        steps = [table.mul(127).round().clamp(-127, 127).to(torch.int8) for table in (*cosines, *bags)]
        return cls(states, plain, keys, places, torch.stack(steps, 2), given)

    def to(self, device: torch.device) -> Block:
        return Block._make([*(tensor.to(device) for tensor in self[:-1]), self.given])


class Scores(NamedTuple):
    """Logits."""

    rough: Tensor  # [phrases, phrases]
    left: Tensor  # [pairs], the likely ones; always before ``right``
    right: Tensor
    rounds: list[Tensor]  # each [pairs, 2]: one concept; and if so, one referent
    kinds: Tensor  # [phrases, KINDS]


class _Round(nn.Module):
    def __init__(self, shape: Shape, features: int) -> None:
        super().__init__()
        self.sides = nn.Linear(shape.width, 2 * shape.hidden)
        self.sizes = [shape.hidden, shape.hidden]
        self.product = nn.Linear(shape.hidden, shape.hidden, bias=False)
        self.features = nn.Linear(features, shape.hidden)
        self.out = nn.Sequential(nn.ReLU(), nn.Linear(shape.hidden, 32), nn.ReLU(), nn.Linear(32, 2))

    def forward(self, phrases: Tensor, left: Tensor, right: Tensor, features: Tensor) -> Tensor:
        factors, terms = (side.contiguous() for side in self.sides(phrases).split(self.sizes, 1))
        product = self.product(factors.index_select(0, left) * factors.index_select(0, right))
        alone = terms.index_select(0, left) + terms.index_select(0, right)
        return self.out(product + alone + self.features(features))


class PairScorer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        width, features = shape.width, 2 * shape.keys + shape.overlaps + _PLACE_FEATURES
        self.read = nn.Linear(_READ * SIZE, width, bias=False)
        self.plain = nn.Linear(shape.plain + 1, width)
        self.norm = nn.LayerNorm(width)
        self.dropout = nn.Dropout(0.2)
        self.rough = nn.Linear(width, 49)
        self.rough_features = nn.Linear(_ROUGH_KEYS + 2, 1)
        self.rounds = nn.ModuleList(
            _Round(shape, features + _ROUND_FEATURES * bool(n)) for n in range(shape.rounds)
        )
        self.updates = nn.ModuleList(
            nn.Sequential(nn.Linear(3 * width + 2, width), nn.GELU(), nn.Linear(width, width))
            for _ in range(shape.rounds - 1)
        )
        self.kinds = nn.Linear(width, len(KINDS))
        nn.init.constant_(self.rough_features.bias, -4)

    def forward(self, block: Block, rows: Tensor | None = None, mask: Tensor | None = None) -> Scores:
        """Training gives the ``rows`` of the block that it keeps, and a ``mask`` that drops inputs."""
        rows = torch.arange(len(block.plain), device=block.plain.device) if rows is None else rows
        states = block.states[rows, :_READ].flatten(1).float()
        plain = functional.pad(block.plain[rows], (0, 1), value=block.given)
        read = self.read(states if mask is None else states * mask) / 4
        phrases = self.dropout(self.norm(functional.gelu(read + self.plain(plain)) + read))
        rough = self._rough(phrases, block, rows)
        left, right = _likely(rough.detach())
        features = _pair_features(block, rows[left], rows[right])
        rounds = [self.rounds[0](phrases, left, right, features)]
        article = block.places[rows, 0]
        for update, again in zip(self.updates, self.rounds[1:], strict=True):
            logits = rounds[-1][:, 0].detach()
            table = torch.eye(len(rows), device=rough.device)
            table[left, right] = table[right, left] = logits.sigmoid()
            partners = _partners(table, phrases, article)
            phrases = phrases + self.dropout(update(torch.cat([phrases, *partners], 1)))
            seen = torch.cat([features, _round_features(table, logits, left, right)], 1)
            rounds.append(again(phrases, left, right, seen))
        return Scores(rough, left, right, rounds, self.kinds(phrases))

    def _rough(self, phrases: Tensor, block: Block, rows: Tensor) -> Tensor:
        factors, term = self.rough(phrases).split(48, 1)
        keys = block.keys[rows, :_ROUGH_KEYS].T
        equal = (keys[:, :, None] == keys[:, None]) & (keys >= 0)[:, None]
        cosines = block.overlaps[:, :, 1:3][rows][:, rows].permute(2, 0, 1) / 32
        weights, bias = self.rough_features.weight[0], self.rough_features.bias
        features = torch.tensordot(weights, torch.cat([equal, cosines]), 1)
        return features + factors @ factors.T / 7 + (term + bias) + term.T


def _likely(rough: Tensor) -> tuple[Tensor, Tensor]:
    n = len(rough)
    left, right = torch.triu_indices(n, n, 1, device=rough.device)
    count = min(len(left), max(int(_SHARE * len(left)), _EACH * n))
    kept = rough[left, right].topk(count, sorted=False).indices.sort().values
    return left[kept], right[kept]


def _pair_features(block: Block, left: Tensor, right: Tensor) -> Tensor:
    a, b = block.keys[left], block.keys[right]
    known, equal = (a >= 0) & (b >= 0), a == b
    article, sentence, first, stop = block.places[left].T
    their_article, their_sentence, their_first, their_stop = block.places[right].T
    near, distance, gap = article == their_article, their_sentence - sentence, their_first - stop
    nested = (their_stop <= stop) | (their_first <= first)
    places = [
        near,
        distance == 0,
        1 / (1 + distance.abs()),
        nested,
        (gap >= 0) & (gap < 3),
        4 / (4 + gap.abs()),
    ]
    where = torch.stack([feature * near for feature in places], 1)
    return torch.cat([known & equal, known & ~equal, block.overlaps[left, right] / 64, where], 1)


def _partners(table: Tensor, phrases: Tensor, article: Tensor) -> list[Tensor]:
    """The mean of each phrase's likely partners, in the story and in its own article, and their number."""
    tables = table, table * (article[:, None] == article)
    masses = [one.sum(1, keepdim=True) for one in tables]
    return [
        *(one @ phrases / mass for one, mass in zip(tables, masses, strict=True)),
        *map(torch.log, masses),
    ]


def _round_features(table: Tensor, logits: Tensor, left: Tensor, right: Tensor) -> Tensor:
    """How a pair was scored, and how each phrase fares with the other's partners."""
    masses = table.sum(1)
    shares = table / masses[:, None]
    once = shares @ table
    twice = once @ shares.T
    ways = torch.stack([once[left, right], once[right, left]], 1)
    sizes = torch.stack([masses[left], masses[right]], 1).log() / 2
    both = twice[left, right]
    cohesion = (twice.diagonal()[left] * twice.diagonal()[right]).sqrt()
    features = [logits / 4, 3 * both, 2 * both / cohesion, 3 * ways.amin(1), 3 * ways.amax(1)]
    return torch.stack([*features, sizes.amin(1), sizes.amax(1)], 1)
