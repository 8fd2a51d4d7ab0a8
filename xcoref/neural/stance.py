"""Two small models over the encoder's states: a wording's tone, and how its sentence portrays it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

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


class Windows(NamedTuple):
    """The words around each target, as [targets, words], padded to the longest."""

    words: Tensor  # their rows
    distances: Tensor  # from the target, negative before it
    padding: Tensor

    @classmethod
    def around(cls, spans: np.ndarray, device: torch.device) -> Windows:
        """A span is a head, then a target's and its sentence's range."""
        _, first, stop, opening, end = torch.from_numpy(spans).to(device).T[..., None]
        low, high = opening.clamp(first - _AROUND, first), end.clamp(stop, stop + _AROUND)
        rows = low + torch.arange(int((high - low).max()), device=device)
        distances = (rows - first).clamp(max=0) + (rows - stop + 1).clamp(min=0)
        return cls(rows.minimum(high - 1), distances.clamp(-_NEAR, _NEAR), rows >= high)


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

    def forward(self, states: Tensor, windows: Windows) -> Tensor:
        """``states`` has what ``words`` gave for each word of the windows."""
        _, distance, padding = windows
        inside = (distance == 0).float()
        inside = (inside / inside.sum(1, keepdim=True))[:, None]
        # Other mentions of the target resemble it, so each word is also read against the target's own words.
        states = states + self.distances(distance + _NEAR) + states * self.target(inside @ states).tanh()
        states = self.layer(states, src_key_padding_mask=padding)
        weights = self.pool(states)[..., 0].masked_fill(padding, -torch.inf).softmax(1)[:, None]
        return self.out(torch.cat([inside @ states, weights @ states], 2)[:, 0])
