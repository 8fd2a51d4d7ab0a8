"""Cross-context cluster merging (paper, 3.2.2): a vector for each cluster, and a score for each pair."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from xcoref.neural.batch import Batch, Mentions
from xcoref.neural.layers import BUCKETS, NEVER, bucket, feed_forward, group_means, table, take
from xcoref.neural.similarity import WORDING_FEATURES, Sets, Similarity
from xcoref.neural.windows import Place, Text
from xcoref.neural.wording import PRONOUN_KINDS, Wording, stem, union, wording

LEDE = 64  # the opening words, by which contexts are compared
_CANDIDATES = 48  # partners of each cluster that get the full score
_TILE = 1024  # clusters on each side of a tile of pairs
_PLACE_FEATURES = 8


@dataclass(frozen=True)
class EncodedCluster:
    """What the merger needs to know of a cluster, once its context's states are gone."""

    vector: Tensor
    views: Tensor
    pronouns: Tensor  # [PRONOUN_KINDS] which classes occur, 0 being no pronoun
    wording: Wording
    surroundings: frozenset[str]  # the words around its first mention


class Pairs(NamedTuple):
    """Some clusters against all. Pairs from one context score ``NEVER``."""

    rows: slice
    rough: Tensor  # [rows, clusters from rows.start on] logits that choose the candidates
    candidates: Tensor  # [rows, k] among all clusters
    scores: Tensor  # [rows, k] logits that a pair corefers


class _Shortlist(NamedTuple):
    """The best partners found so far for some clusters."""

    rough: Tensor  # [rows, k]
    partners: Tensor  # [rows, k]
    features: Tensor  # [rows, k, features]

    @staticmethod
    def of(rough: Tensor, planes: Sequence[Tensor], first_column: int) -> _Shortlist:
        scores, best = rough.topk(min(_CANDIDATES, rough.shape[1]), 1)
        return _Shortlist(scores, best + first_column, torch.stack([p.gather(1, best) for p in planes], 2))

    def joined(self, other: _Shortlist | None) -> _Shortlist:
        if other is None:
            return self
        rough, partners, features = (torch.cat(both, 1) for both in zip(other, self, strict=True))
        scores, best = rough.topk(min(_CANDIDATES, rough.shape[1]), 1)
        return _Shortlist(scores, partners.gather(1, best), features.take_along_dim(best[..., None], 1))


class ClusterEncoder(nn.Module):
    """One transformer layer over a cluster's mentions. It has no positions, so their order is no matter."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.layer = nn.TransformerEncoderLayer(hidden, 4, 2 * hidden, 0.0, "gelu", batch_first=True)
        self.size = table(BUCKETS, hidden)

    def forward(
        self, batch: Batch, mentions: Mentions, members: Sequence[Sequence[int]]
    ) -> list[EncodedCluster]:
        device, count = mentions.first.device, len(members)
        sizes = torch.tensor([len(one) for one in members], device=device)
        index = torch.tensor([i for one in members for i in one], device=device)
        owner = torch.repeat_interleave(sizes)
        # Clusters are packed in a row, each attending to itself, since padding to the largest costs more.
        packs = torch.unique_consecutive(((sizes.cumsum(0) - sizes) // 128)[owner], return_counts=True)[
            1
        ].tolist()
        encoded = [
            self.layer(vectors[None], src_mask=owners[:, None] != owners)[0]
            for vectors, owners in zip(
                take(mentions.vector, index).split(packs), owner.split(packs), strict=True
            )
        ]
        vectors = group_means(torch.cat(encoded), owner, count) + self.size(bucket(sizes))
        pronoun = mentions.pronoun[index]
        weighted = mentions.views[index].flatten(1) * torch.where(pronoun > 0, 0.01, 1.0)[:, None]
        views = functional.normalize(
            group_means(weighted, owner, count).view(count, *mentions.views.shape[1:]), dim=2
        )
        pronouns = group_means(functional.one_hot(pronoun, PRONOUN_KINDS).float(), owner, count).sign()
        wordings = [union(mentions.wordings[i] for i in one) for one in members]
        firsts = mentions.first[[one[0] for one in members]]
        stops = torch.minimum(batch.sentence_stop[firsts], firsts + 16)
        starts = torch.maximum(torch.searchsorted(batch.sentence, batch.sentence[firsts]), firsts - 12)
        around = [
            frozenset(map(stem, batch.words[start:stop])) - {""}
            for start, stop in zip(starts.tolist(), stops.tolist(), strict=True)
        ]
        return list(map(EncodedCluster, vectors, views, pronouns, wordings, around))


class Merger(nn.Module):
    """Scores pairs of clusters. The score is symmetric, so the order of contexts is no matter."""

    def __init__(self, hidden: int, dropout: float, views: int, styles: int) -> None:
        super().__init__()
        features = WORDING_FEATURES + views + _PLACE_FEATURES
        self.rough = nn.Parameter(torch.zeros(styles, features))
        with torch.no_grad():
            self.rough[:, : WORDING_FEATURES - 3] = 0.1
            self.rough[:, WORDING_FEATURES : WORDING_FEATURES + views] = 0.2
            self.rough[:, -1] = -1.2
        self.key = nn.Linear(hidden, hidden // 4)
        self.each = nn.Linear(hidden, hidden)
        self.product = nn.Linear(hidden, hidden, bias=False)
        self.features = nn.Linear(features, hidden, bias=False)
        self.style = table(styles, hidden)
        self.dropout = nn.Dropout(dropout)
        self.score = nn.Sequential(nn.ReLU(), feed_forward(hidden, hidden // 3, 1, 0))

    def forward(
        self,
        clusters: Sequence[Sequence[EncodedCluster]],
        texts: Sequence[Text],
        places: Sequence[Place],
        style: int,
    ) -> Iterator[Pairs]:
        """Score the clusters of each context against those of the others, numbering them in a row."""
        flat = [cluster for some in clusters for cluster in some]
        vectors = self.dropout(torch.stack([cluster.vector for cluster in flat]))
        device = vectors.device
        context = torch.repeat_interleave(torch.tensor([len(some) for some in clusters], device=device))
        similarity = Similarity([c.wording for c in flat], torch.stack([c.views for c in flat]))
        surroundings = Sets([[cluster.surroundings for cluster in flat]], device)
        pronouns = functional.normalize(torch.stack([cluster.pronouns[1:] for cluster in flat]), dim=1)
        has_pronoun = pronouns.sum(1).sign()
        between = _context_features(texts, places, device)
        keys, each = self.key(vectors) / self.key.out_features**0.25 / 2, self.each(vectors)

        def compare(rows: slice, columns: slice) -> tuple[Tensor, list[Tensor]]:
            planes = [
                *similarity(rows, columns),
                surroundings.cosine(0, rows, columns),
                pronouns[rows] @ pronouns[columns].T,
                has_pronoun[rows, None] * has_pronoun[columns],
                *(plane[context[rows]].index_select(1, context[columns]) for plane in between),
            ]
            rough = keys[rows] @ keys[columns].T
            for plane, weight in zip(planes, 4 * self.rough[style], strict=True):
                rough = rough.addcmul(plane, weight)  # a plane at a time stays in the processor's cache
            return rough.masked_fill(context[rows, None] == context[columns], NEVER), planes

        sides = [slice(start, start + _TILE) for start in range(0, len(flat), _TILE)]
        lists: dict[int, _Shortlist] = {}
        for i, rows in enumerate(sides):
            tiles = []
            for j, columns in enumerate(sides[i:], i):
                rough, planes = compare(rows, columns)
                tiles.append(rough)
                lists[i] = _Shortlist.of(rough, planes, columns.start).joined(lists.get(i))
                if j > i:  # by symmetry, one tile serves both its sides
                    mirrored = _Shortlist.of(rough.T, [plane.T for plane in planes], rows.start)
                    lists[j] = mirrored.joined(lists.get(j))
            first, best, chosen = lists.pop(i)
            hidden = self.features(3 * chosen) + self.style.weight[style]
            hidden = hidden + (each[rows, None] + take(each, best)) / 2
            hidden = hidden + self.product(vectors[rows, None] * take(vectors, best))
            scores = first + self.score(hidden)[..., 0]
            scores = scores.masked_fill(context[rows, None] == context[best], NEVER)
            yield Pairs(rows, torch.cat(tiles, 1), best, scores)


def _context_features(texts: Sequence[Text], places: Sequence[Place], device: torch.device) -> Tensor:
    """[5, contexts, contexts] Two articles that open alike tell the same story."""
    ledes = [wording(text.words[:LEDE]) for text in texts]
    sets = Sets([[lede.words for lede in ledes], [lede.names | lede.numbers for lede in ledes]], device)
    document, window = torch.tensor(places, device=device).T
    same = document[:, None] == document
    alike = [2 * sets.cosine(family, slice(None), slice(None)) * ~same for family in (0, 1)]
    adjacent = same & ((window[:, None] - window).abs() == 1)
    return torch.stack([*alike, same.float(), adjacent.float(), torch.ones_like(alike[0])])
