"""Mention extraction (paper, A.1): starts, then each start's ends within its sentence."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from xcoref.neural.batch import Batch, Mentions
from xcoref.neural.layers import BUCKETS, Dropout, bucket, feed_forward, group_means, ranges, table, take
from xcoref.neural.wording import PRONOUN_KINDS, head_of, pronoun_class, wording

_LONGEST = 256  # words in a found mention; keeps a text without full stops linear
_BLOCK = 1 << 15  # spans scored at once


class Extractor(nn.Module):
    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.start = feed_forward(width, hidden, 1, dropout)
        # One layer over [first word, last word, next word], applied to each word once and not to each span.
        self.first = nn.Linear(width, hidden)
        self.last = nn.Linear(2 * width, hidden)
        self.length = table(BUCKETS, hidden)
        self.end = nn.Sequential(nn.GELU(), feed_forward(hidden, hidden // 2, 1, 0))

    def starts(self, states: Tensor) -> Tensor:
        """[words] logits."""
        return self.start(states)[:, 0]

    def ends(self, batch: Batch, states: Tensor, starts: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The first word, last word and logit of every span from one of ``starts``."""
        owner, last = ranges(starts, (batch.sentence_stop[starts] - starts).clamp(max=_LONGEST))
        first = starts[owner]
        goes_on = batch.sentence_stop > torch.arange(1, len(states) + 1, device=states.device)
        left = self.first(take(states, starts))
        right = self.last(torch.cat([states, states.roll(-1, 0) * goes_on[:, None]], 1))
        blocks = zip(owner.split(_BLOCK), last.split(_BLOCK), bucket(last - first).split(_BLOCK), strict=True)
        logits = [
            self.end(take(left, i) + take(right, j) + take(self.length.weight, n)) for i, j, n in blocks
        ]
        return first, last, torch.cat(logits)[:, 0]


class MentionEncoder(nn.Module):
    """Spans to vectors: their ends, head word and an attended mean of their words."""

    def __init__(self, width: int, hidden: int, dropout: float, taps: int) -> None:
        super().__init__()
        self.taps = taps
        self.attention = nn.Linear(width, 1)
        self.project = nn.Linear(4 * width, hidden)
        self.length = table(BUCKETS, hidden)
        self.pronoun = table(PRONOUN_KINDS, hidden)
        self.quoted = table(2, hidden)
        self.finish = nn.Sequential(nn.GELU(), nn.LayerNorm(hidden), Dropout(dropout / 2))

    def forward(self, batch: Batch, states: Tensor, first: Tensor, last: Tensor) -> Mentions:
        phrases = [batch.words[i : j + 1] for i, j in zip(first.tolist(), last.tolist(), strict=True)]
        head = first + first.new_tensor([head_of(phrase) for phrase in phrases])
        pronoun = first.new_tensor([pronoun_class(phrase) for phrase in phrases])
        owner, word = ranges(first, last - first + 1)
        weight = take(self.attention(states), word).clamp(-20, 20).exp()
        count = len(first)
        attended = group_means(weight * take(states, word), owner, count) / group_means(weight, owner, count)
        ends = take(states, torch.stack([first, last], 1))
        quotes = batch.quotes[first]
        vector = self.project(torch.cat([ends.flatten(1), take(states, head), attended], 1))
        vector = vector + self.length(bucket(last - first)) + self.pronoun(pronoun) + self.quoted(quotes % 2)
        encoded = batch.encoded.detach()
        means = functional.embedding_bag(word, encoded, torch.searchsorted(owner, owner.unique()))
        views = torch.cat([encoded[head], means], 1).unflatten(1, (2 * self.taps, -1))
        return Mentions(
            first,
            last,
            batch.context[first],
            batch.sentence[first],
            quotes,
            pronoun,
            ends,
            self.finish(vector),
            functional.normalize(views, dim=2),
            [wording(phrase) for phrase in phrases],
        )
