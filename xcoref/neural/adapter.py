"""Trained layers between a frozen encoder and the heads."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from xcoref.neural.layers import Dropout, ranges, take
from xcoref.neural.windows import Text, cut, sentence_starts

_ROW = 80  # words that an LSTM reads in one go: a few sentences
_DEPTH = 2


class Adapter(nn.Module):
    """A projection, then residual bidirectional LSTMs."""

    def __init__(self, inputs: int, width: int, dropout: float) -> None:
        super().__init__()
        self.project = nn.Linear(inputs, width)
        self.ahead = nn.ModuleList(nn.LSTM(width, width // 2) for _ in range(_DEPTH))
        self.back = nn.ModuleList(nn.LSTM(width, width // 2) for _ in range(_DEPTH))
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(_DEPTH + 1))
        self.dropout = Dropout(dropout)

    def forward(self, states: Tensor, texts: Sequence[Text]) -> Tensor:
        """[words, inputs] to [words, width]"""
        sizes = [len(row) for text in texts for row in cut(len(text), _ROW, sentence_starts(text))]
        lengths = torch.tensor(sizes, device=states.device)
        row, step = ranges(torch.zeros_like(lengths), lengths)
        # Both directions meet their padding last, so a row's states do not depend on its batch.
        slots = step * len(sizes) + row, (lengths[row] - 1 - step) * len(sizes) + row

        def read(lstm: nn.Module, words: Tensor, slot: Tensor) -> Tensor:
            padded = words.new_zeros(max(sizes) * len(sizes), words.shape[1]).index_copy(0, slot, words)
            with torch.backends.cudnn.flags(enabled=True, allow_tf32=False):  # TF32 would move the scores
                return take(lstm(padded.view(max(sizes), len(sizes), -1))[0].flatten(0, 1), slot)

        words = self.norms[-1](self.project(self.dropout(states)))
        for ahead, back, norm in zip(self.ahead, self.back, self.norms, strict=False):
            dropped = self.dropout(words)
            both = torch.cat([read(ahead, dropped, slots[0]), read(back, dropped, slots[1])], 1)
            words = norm(words + 2 * both)  # an LSTM's outputs are small beside normalised states
        return words
