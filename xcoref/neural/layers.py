"""Small parts that the heads share."""

from __future__ import annotations

import torch
from torch import Tensor, nn

BUCKETS = 16
NEVER = -1e4  # the score of a pair that may not be linked

_BORDERS = (1, 2, 3, 4, 5, 6, 8, 11, 16, 24, 32, 64, 128, 256, 512)


def bucket(distance: Tensor) -> Tensor:
    """Exact up to 5, then on a logarithmic scale."""
    return torch.bucketize(distance.contiguous(), distance.new_tensor(_BORDERS), right=True)


def feed_forward(inputs: int, hidden: int, outputs: int, dropout: float) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.GELU(), Dropout(dropout), nn.Linear(hidden, outputs))


def table(rows: int, size: int) -> nn.Embedding:
    """An embedding that starts small, so that it does not drown what it is added to."""
    embedding = nn.Embedding(rows, size)
    nn.init.normal_(embedding.weight, std=0.05)
    return embedding


def take(rows: Tensor, index: Tensor) -> Tensor:
    """``rows[index]``, with a backward pass that is several times faster on a CPU."""
    return rows.index_select(0, index.flatten()).view(*index.shape, *rows.shape[1:])


def group_means(rows: Tensor, group: Tensor, groups: int) -> Tensor:
    sums = rows.new_zeros(groups, rows.shape[1]).index_add(0, group, rows)
    return sums / torch.bincount(group, minlength=groups).clamp(min=1)[:, None]


def ranges(starts: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
    """The members of several ranges in a row: the range of each, and its value."""
    owner = torch.repeat_interleave(lengths)
    return owner, torch.arange(len(owner), device=starts.device) + (starts - lengths.cumsum(0) + lengths)[
        owner
    ]


class Dropout(nn.Dropout):
    """The same dropout from uniform numbers, which a CPU draws much faster than Bernoulli's."""

    def forward(self, input: Tensor) -> Tensor:
        if not self.training or not self.p:
            return input
        return input * torch.rand_like(input).ge_(self.p).div_(1 - self.p)
