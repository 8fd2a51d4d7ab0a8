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
_PARTNER = 0.03  # the probability from which two phrases take each other in
_AT_ONCE = 1024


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
    overlaps: list[Tensor]  # each [phrases, phrases]
    given: bool  # the user chose the phrases, so all are about the story
    unit: float = 1.0  # of the overlaps

    @classmethod
    def of(
        cls, states: Tensor, plain: Tensor, keys: Tensor, places: Tensor, bags: Tensor, given: bool
    ) -> Block:
        """``bags`` is [overlaps, phrases, phrases]. The cosine of each view is added to them."""
        views = (view.float() * SIZE**-0.5 for view in states.unbind(1))
        return cls(states, plain, keys, places, [*(view @ view.T for view in views), *bags], given)

    def packed(self) -> Block:
        """With overlaps in 8 bits, since training holds hundreds of blocks."""
        steps = [table.mul(127).round_().clamp_(-127, 127).to(torch.int8) for table in self.overlaps]
        return self._replace(overlaps=steps, unit=1 / 127)

    def to(self, device: torch.device) -> Block:
        states, plain, keys, places = (tensor.to(device) for tensor in self[:4])
        overlaps = [table.to(device) for table in self.overlaps]
        return Block(states, plain, keys, places, overlaps, self.given, self.unit)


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
        weight, logits = self.product.weight.T, []
        # A few pairs at a time stay in the processor's cache.
        for a, b, own in zip(*(rows.split(_AT_ONCE) for rows in (left, right, features)), strict=True):
            hidden = self.features(own).addmm_(
                factors.index_select(0, a) * factors.index_select(0, b), weight
            )
            logits.append(self.out(hidden.add_(terms.index_select(0, a)).add_(terms.index_select(0, b))))
        return torch.cat(logits)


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
            graph = _Graph(left, right, logits.sigmoid(), len(rows))
            partners = graph.partners(phrases, article)
            phrases = phrases + self.dropout(update(torch.cat([phrases, *partners], 1)))
            seen = torch.cat([features, logits[:, None] / 4, graph.features(left, right)], 1)
            rounds.append(again(phrases, left, right, seen))
        return Scores(rough, left, right, rounds, self.kinds(phrases))

    def _rough(self, phrases: Tensor, block: Block, rows: Tensor) -> Tensor:
        factors, term = self.rough(phrases).split(48, 1)
        weights, bias = self.rough_features.weight[0], self.rough_features.bias
        rough = torch.addmm(term + bias, factors / 7, factors.T).add_(term.T)
        for weight, key in zip(weights, block.keys[rows, :_ROUGH_KEYS].T, strict=False):
            rough.addcmul_((key[:, None] == key.masked_fill(key < 0, -2)).float(), weight)
        for weight, cosines in zip(weights[_ROUGH_KEYS:], block.overlaps[1:3], strict=True):
            kept = cosines if len(rows) == len(cosines) else cosines[rows][:, rows]
            rough.addcmul_(kept.float(), weight * 4 * block.unit)
        return rough


def _likely(rough: Tensor) -> tuple[Tensor, Tensor]:
    n = len(rough)
    left, right = torch.triu_indices(n, n, 1, device=rough.device)
    count = min(len(left), max(int(_SHARE * len(left)), _EACH * n))
    kept = rough.take(left * n + right).topk(count, sorted=False).indices.sort().values
    return left[kept], right[kept]


def _pair_features(block: Block, left: Tensor, right: Tensor) -> Tensor:
    a, b = (block.keys.int().index_select(0, side) for side in (left, right))
    known, equal = (a >= 0) & (b >= 0), a == b
    article, sentence, first, stop = block.places.T[:, left]
    their_article, their_sentence, their_first, their_stop = block.places.T[:, right]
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
    cells = left * len(block.keys) + right
    overlaps = torch.stack([table.take(cells) for table in block.overlaps], 1) * (2 * block.unit)
    return torch.cat([(known & equal).float(), (known & ~equal).float(), overlaps, where], 1)


class _Graph:
    """Each phrase with itself and its likely partners, as the rows of a sparse table of probabilities."""

    def __init__(self, left: Tensor, right: Tensor, probabilities: Tensor, size: int) -> None:
        kept, own = probabilities >= _PARTNER, torch.arange(size, device=left.device)
        left, right, probabilities = left[kept], right[kept], probabilities[kept]
        self._rows, order = torch.cat([right, own, left]).sort(stable=True)
        self._columns = torch.cat([left, own, right])[order]
        self._cells = torch.cat([probabilities, torch.ones_like(own), probabilities])[order]
        self._starts = torch.searchsorted(self._rows, own)

    def partners(self, phrases: Tensor, article: Tensor) -> list[Tensor]:
        """The mean of each phrase's partners, in the story and in its own article, and their number."""
        tables = self._cells, self._cells * (article[self._rows] == article[self._columns])
        masses = [self._masses(cells) for cells in tables]
        means = [self._times(cells, phrases) / mass for cells, mass in zip(tables, masses, strict=True)]
        return [*means, *map(torch.log, masses)]

    def features(self, left: Tensor, right: Tensor) -> Tensor:
        """How each phrase of a pair fares with the other's partners."""
        cells, size = self._cells, len(self._starts)
        table = cells.new_zeros(size, size).index_put_((self._rows, self._columns), cells)
        once = self._times(cells, table)
        twice, pairs = self._times(cells, once), left * size + right
        few, many = self._masses(cells)[:, 0][torch.stack([left, right])].aminmax(dim=0)
        way, both, cohesion = 3 * once.take(pairs), twice.take(pairs), twice.diagonal().sqrt()
        features = [3 * both / (few * many), 2 * both / (cohesion[left] * cohesion[right])]
        return torch.stack([*features, way / many, way / few, few.log() / 2, many.log() / 2], 1)

    def _masses(self, cells: Tensor) -> Tensor:
        return self._times(cells, cells.new_ones(len(self._starts), 1))

    def _times(self, cells: Tensor, dense: Tensor) -> Tensor:
        return functional.embedding_bag(
            self._columns, dense, self._starts, mode="sum", per_sample_weights=cells
        )
