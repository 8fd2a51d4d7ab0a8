"""Mention clustering (paper, A.2): one bilinear scorer for each of six categories of pair."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from xcoref.neural.batch import Mentions
from xcoref.neural.layers import BUCKETS, NEVER, Dropout, bucket, feed_forward, take
from xcoref.neural.similarity import CONTAINED, SAME_CONTENT, WORDING_FEATURES, Similarity
from xcoref.neural.wording import PRONOUN_KINDS

_ROWS = 192  # mentions whose antecedents are scored at once


class Category(IntEnum):
    COMPATIBLE_PRONOUNS = 0
    INCOMPATIBLE_PRONOUNS = 1
    ENTITY_AND_PRONOUN = 2
    MATCH = 3
    CONTAINS = 4
    OTHER = 5


class Block(NamedTuple):
    """Some mentions against earlier ones. Pairs that may not be linked score ``NEVER``."""

    rows: slice
    columns: slice
    pairs: Tensor  # [rows, columns] logits that a pair corefers
    candidates: Tensor  # [rows, k] the best earlier mentions
    scores: Tensor  # [rows, k] their final scores; a positive one beats having no antecedent


def categories(left: Tensor, right: Tensor, features: Tensor) -> Tensor:
    """[left, right] from the mentions' pronoun classes and the features of their wording."""
    left, right = left[:, None], right[None]
    found = torch.where(features[..., CONTAINED] > 0, Category.CONTAINS, Category.OTHER)
    found = found.masked_fill(features[..., SAME_CONTENT] > 0, Category.MATCH)
    found = found.masked_fill((left > 0) | (right > 0), Category.ENTITY_AND_PRONOUN)
    found = found.masked_fill((left > 0) & (right > 0), Category.INCOMPATIBLE_PRONOUNS)
    return found.masked_fill((left > 0) & (left == right), Category.COMPATIBLE_PRONOUNS)


class AntecedentScorer(nn.Module):
    def __init__(self, width: int, hidden: int, dropout: float, views: int, candidates: int, styles: int):
        super().__init__()
        size, kinds = hidden // 2, len(Category)
        self.inner = nn.ModuleList(nn.Linear(width, kinds * size) for _ in range(2))  # start, end
        self.outer = nn.Parameter(torch.randn(2, kinds, size, size) / size**0.5)
        self.bilinear = nn.Parameter(torch.eye(2 * size) / (2 * size) ** 0.5)  # W_ss, W_se, W_es and W_ee
        self.dropout = Dropout(dropout)
        # Each category also weighs the wording, the distance and a constant.
        self.weights = nn.Parameter(torch.zeros(styles, WORDING_FEATURES + views + 4, kinds))
        with torch.no_grad():
            self.weights[:, -1] = torch.tensor([0.5, -1.5, -1.0, 1.0, -0.5, -2.0]) / 4
            self.weights[:, -4] = -0.4
        self.candidates = candidates
        self.reranker = Reranker(hidden, dropout, WORDING_FEATURES + views + 4) if candidates else None

    def forward(self, mentions: Mentions, style: int, across: bool = False) -> Iterator[Block]:
        """Score each mention against the earlier ones of its context, or of all contexts if ``across``."""
        similarity = Similarity(mentions.wordings, mentions.views)
        inner = torch.stack([layer(mentions.ends[:, i]) for i, layer in enumerate(self.inner)])
        inner = self.dropout(functional.gelu(inner)).unflatten(2, (len(Category), -1))
        keys = torch.einsum("emki,ekio->kmeo", inner, self.outer).flatten(2)
        queries = keys @ self.bilinear
        position = torch.arange(len(mentions), device=keys.device)
        opening = torch.searchsorted(mentions.context, mentions.context).tolist()
        for start in range(0, len(mentions), _ROWS):
            rows = slice(start, min(start + _ROWS, len(mentions)))
            columns = slice(0 if across else opening[start], rows.stop)
            likeness = torch.stack(similarity(rows, columns), 2)
            category = categories(mentions.pronoun[rows], mentions.pronoun[columns], likeness)
            features = torch.cat([likeness, _distances(mentions, position, rows, columns)], 2)
            every = queries[:, rows] @ keys[:, columns].transpose(1, 2)
            # The factor lets these few weights learn as fast as the many.
            pairs = every.gather(0, category[None])[0]
            pairs = pairs + 4 * (features @ self.weights[style]).gather(2, category[..., None])[..., 0]
            allowed = position[rows, None] > position[None, columns]
            if not across:
                allowed &= mentions.context[rows, None] == mentions.context[None, columns]
            pairs = pairs.masked_fill(~allowed, NEVER)
            scores, best = self._best(pairs, position[rows, None] - position[None, columns])
            candidates = best + columns.start
            if self.reranker:
                chosen = features.gather(1, best[..., None].expand(-1, -1, features.shape[2]))
                again = self.reranker(
                    mentions, position[rows], candidates, chosen, category.gather(1, best), scores
                )
                scores = again.masked_fill(~allowed.gather(1, best), NEVER)
            yield Block(rows, columns, pairs, candidates, scores)

    def _best(self, pairs: Tensor, distance: Tensor) -> tuple[Tensor, Tensor]:
        """The best candidates. The nearest few are always among those that are scored again."""
        near = (distance <= self.candidates // 4) * 100.0
        best = (pairs.detach() + near).topk(min(self.candidates or 8, pairs.shape[1]), 1).indices
        return pairs.gather(1, best), best


def _distances(mentions: Mentions, position: Tensor, rows: slice, columns: slice) -> Tensor:
    apart = (position[rows, None] - position[None, columns]).clamp(1, 1024).log() / 4
    nested = mentions.last[None, columns] >= mentions.first[rows, None]
    same_sentence = mentions.sentence[rows, None] == mentions.sentence[None, columns]
    return torch.stack([apart, nested.float(), same_sentence.float(), torch.ones_like(apart)], 2)


class Reranker(nn.Module):
    """A second look at the best antecedents, which makes up for what a frozen encoder cannot learn."""

    _TABLES = (BUCKETS, BUCKETS, BUCKETS, BUCKETS, BUCKETS, len(Category), PRONOUN_KINDS**2)

    def __init__(self, hidden: int, dropout: float, features: int) -> None:
        super().__init__()
        self.anaphor = nn.Linear(hidden, hidden)
        self.antecedent = nn.Linear(hidden, hidden, bias=False)
        self.product = nn.Linear(hidden, hidden, bias=False)
        self.features = nn.Linear(features + 2 + sum(self._TABLES), hidden, bias=False)
        self.score = nn.Sequential(nn.GELU(), feed_forward(hidden, hidden // 3, 1, 0))
        self.anaphoric = feed_forward(hidden, hidden // 2, 1, dropout)

    def forward(
        self,
        mentions: Mentions,
        rows: Tensor,
        candidates: Tensor,
        features: Tensor,
        category: Tensor,
        first: Tensor,
    ) -> Tensor:
        """[rows, k] from the candidates' features and ``first`` scores."""
        i, j = rows[:, None], candidates
        # Among the candidates of its category, is this the nearest?
        nearer = ((j[:, None] > j[..., None]) & (category[:, None] == category[..., None])) & (j < i)[:, None]
        codes = [
            bucket(i - j),
            bucket(mentions.sentence[i] - mentions.sentence[j]),
            bucket(mentions.first[i] - mentions.last[j]),
            bucket(mentions.quotes[i] - mentions.quotes[j]),
            bucket((nearer & (first > NEVER)[:, None]).sum(2)),
            category,
            mentions.pronoun[i] * PRONOUN_KINDS + mentions.pronoun[j],
        ]
        offsets = j.new_tensor([0, *self._TABLES[:-1]]).cumsum(0)
        hot = features.new_zeros(*j.shape, sum(self._TABLES)).scatter_(2, torch.stack(codes, 2) + offsets, 1)
        edges = torch.stack([mentions.first[i] == mentions.first[j], mentions.last[i] == mentions.last[j]], 2)
        vector = take(mentions.vector, rows)
        hidden = self.features(3 * torch.cat([features, edges, hot], 2)) + self.anaphor(vector)[:, None]
        hidden = hidden + take(self.antecedent(mentions.vector), j)
        hidden = hidden + self.product(vector[:, None] * take(mentions.vector, j))
        return first / 2 + 2 * self.score(hidden)[..., 0] + self.anaphoric(vector)
