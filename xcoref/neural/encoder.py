"""An encoder, as a source of word states for texts of any length."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from xcoref.neural.config import ModelConfig
from xcoref.neural.devices import Batcher
from xcoref.neural.state_cache import StateCache
from xcoref.neural.windows import Ints, Text, segments


class Encoder(nn.Module):
    """A transformer and its tokenizer. It takes ``positions`` subwords at once, and is ``size`` wide."""

    def __init__(self, tokenizer: Any, config: ModelConfig, size: int, positions: int) -> None:
        super().__init__()
        self.tokenizer = tokenizer
        self.layers = config.layers
        self.frozen = config.frozen
        self.size = size
        self.taps = len(config.layers) or 1
        self.limit = min(config.window, positions)
        self.exact = False  # float32, where a lower precision is usual
        self.cache: StateCache | None = None
        self.batcher = Batcher(cpu=1024, cuda=32768)

    @property
    def device(self) -> torch.device:
        return torch.device("cpu")

    def train(self, mode: bool = True) -> Encoder:
        return super().train(mode and not self.frozen)

    def forward(self, texts: Sequence[Text]) -> Tensor:
        """[subwords, taps * size], for the texts in a row."""
        pieces = [piece for text in texts for piece in segments(text, self.limit)]
        states = [self.cache.get(piece) if self.cache else None for piece in pieces]
        missing = [piece for piece, state in zip(pieces, states, strict=True) if state is None]
        found = self.batcher.map(self._remember, missing, list(map(len, missing)), self.device)
        fresh = iter(found)
        return torch.cat([next(fresh) if one is None else one for one in states]).to(self.device).float()

    def encode(self, pieces: list[Ints]) -> list[Tensor]:
        """The states of each piece's subwords."""
        raise NotImplementedError

    def _remember(self, pieces: list[Ints]) -> list[Tensor]:
        states = self.encode(pieces)
        return list(map(self.cache.put, pieces, states)) if self.cache else states
