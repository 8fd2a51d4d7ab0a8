"""Two small models over the encoder's states: a wording's tone, and how its sentence portrays it."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from xcoref.core.records.evidence import TONES
from xcoref.neural.phrase_states import MIDDLE, VIEWS
from xcoref.neural.roberta import SIZE

_AROUND = 40  # words on each side of a target that are read
_NEAR = 8  # the distances from the target that are told apart
_WIDTH = 128


class Tone(nn.Module):
    """Logits of ``TONES``, from a phrase's standardised states."""

    def __init__(self) -> None:
        super().__init__()
        self.read = nn.Linear(len(VIEWS) * SIZE, _WIDTH)
        self.out = nn.Sequential(nn.GELU(), nn.Dropout(0.2), nn.Linear(_WIDTH, len(TONES)))

    def forward(self, states: Tensor) -> Tensor:
        return self.out(self.read(states.flatten(1).float()) / 4)


class Portrayal(nn.Module):
    """One transformer layer reads the sentence with the target marked, and gives logits of ``PORTRAYALS``."""

    def __init__(self) -> None:
        super().__init__()
        self.read = nn.Linear(2 * SIZE, _WIDTH)
        self.distances = nn.Embedding(2 * _NEAR + 1, _WIDTH)
        self.target = nn.Linear(_WIDTH, _WIDTH)
        self.layer = nn.TransformerEncoderLayer(_WIDTH, 4, 2 * _WIDTH, 0.0, batch_first=True, norm_first=True)
        self.pool = nn.Linear(_WIDTH, 1)
        self.out = nn.Sequential(nn.LayerNorm(2 * _WIDTH), nn.Dropout(0.2), nn.Linear(2 * _WIDTH, 3))
        nn.init.normal_(self.distances.weight, std=0.3)

    def words(self, states: Tensor) -> Tensor:
        """From [words, 3, SIZE], standardised. A document's words are read once for all its targets."""
        return self.read(states[:, MIDDLE:].flatten(1).float()) / 2

    def forward(self, words: Tensor, spans: Sequence[np.ndarray] | np.ndarray) -> Tensor:
        """A span is a head, then a target's and its sentence's range, as rows of ``words``."""
        rows, distances = [], []
        for _, first, stop, opening, end in spans:
            row = torch.arange(max(min(opening, first), first - _AROUND), min(max(end, stop), stop + _AROUND))
            rows.append(row)
            distances.append(
                ((row - first).clamp(max=0) + (row - stop + 1).clamp(min=0)).clamp(-_NEAR, _NEAR)
            )
        places = pad_sequence(rows, batch_first=True, padding_value=-1).to(words.device)
        distance, padding = pad_sequence(distances, batch_first=True).to(words.device), places < 0
        inside = ((distance == 0) & ~padding).float()
        inside = (inside / inside.sum(1, keepdim=True))[:, None]
        states = nn.functional.embedding(places.clamp(min=0), words)
        # Other mentions of the target resemble it, so each word is also read against the target's own words.
        states = states + self.distances(distance + _NEAR) + states * self.target(inside @ states).tanh()
        states = self.layer(states, src_key_padding_mask=padding)
        weights = self.pool(states)[..., 0].masked_fill(padding, -torch.inf).softmax(1)[:, None]
        return self.out(torch.cat([inside @ states, weights @ states], 2)[:, 0])
