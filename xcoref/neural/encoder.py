"""An encoder, as a source of word states for texts of any length."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from xcoref.neural.config import ModelConfig
from xcoref.neural.devices import Batcher
from xcoref.neural.state_cache import StateCache
from xcoref.neural.windows import Ints, Text, segments

_LAST = -1  # the layer that is read where none is named


class Encoder(nn.Module):
    """A transformer and its tokenizer. It takes ``positions`` subwords at once, and is ``size`` wide."""

    def __init__(self, tokenizer: Any, config: ModelConfig, size: int, positions: int) -> None:
        super().__init__()
        self.tokenizer = tokenizer
        self.layers = config.layers
        self.frozen = config.frozen
        self._name = config.encoder
        self.size = size
        self.taps = len(config.layers) or 1
        self.limit = min(config.window, positions)
        self.exact = False  # float32, where a lower precision is usual
        self.cache: StateCache | None = None
        self.batcher = Batcher(cpu=1024, cuda=32768)

    @property
    def device(self) -> torch.device:
        return torch.device("cpu")

    @property
    def name(self) -> str:
        """With whatever else shapes the states, for the result and for the cache."""
        return self._name

    def train(self, mode: bool = True) -> Encoder:
        return super().train(mode and not self.frozen)

    def forward(self, texts: Sequence[Text]) -> Tensor:
        """[subwords, taps * size], for the texts in a row."""
        pieces = [piece for text in texts for piece in segments(text, self.limit)]
        states = list(map(self._recall, pieces))
        missing = [piece for piece, state in zip(pieces, states, strict=True) if state is None]
        found = self.batcher.map(self._remember, missing, list(map(len, missing)), self.device)
        fresh = iter(found)
        return torch.cat([next(fresh) if one is None else one for one in states]).to(self.device).float()

    def encode(self, pieces: list[Ints]) -> list[Tensor]:
        """The states of each piece's subwords."""
        raise NotImplementedError

    def _recall(self, piece: Ints) -> Tensor | None:
        cache = None if self.exact else self.cache
        return cache.get(self.name, piece, self.layers or [_LAST]) if cache else None

    def _remember(self, pieces: list[Ints]) -> list[Tensor]:
        states = self.encode(pieces)
        if self.exact or not self.cache:
            return states
        keep = partial(self.cache.put, self.name)
        return [keep(piece, self.layers or [_LAST], one) for piece, one in zip(pieces, states, strict=True)]
