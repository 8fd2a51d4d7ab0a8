"""The xCoRe model of Martinelli, Gatti and Navigli (2025): an encoder and the heads of its three steps."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from xcoref.neural.adapter import Adapter
from xcoref.neural.antecedents import AntecedentScorer
from xcoref.neural.batch import Batch
from xcoref.neural.config import ModelConfig
from xcoref.neural.encoder import Encoder
from xcoref.neural.extraction import Extractor, MentionEncoder
from xcoref.neural.layers import Dropout
from xcoref.neural.merging import ClusterEncoder, Merger
from xcoref.neural.windows import Text


class Xcore(nn.Module):
    mean: Tensor
    scale: Tensor

    def __init__(self, config: ModelConfig, encoder: Encoder) -> None:
        super().__init__()
        self.config = config
        self.encoder = encoder
        inputs, views, styles = encoder.taps * encoder.size, 2 * encoder.taps, len(config.styles)
        width, hidden, dropout = config.width or inputs, config.hidden, config.dropout
        self.register_buffer("mean", torch.zeros(inputs))
        self.register_buffer("scale", torch.ones(inputs))
        self.adapter = Adapter(inputs, width, dropout) if config.width else None
        self.styles = nn.Parameter(torch.randn(styles, 2, width) * 0.3 * (styles > 1))
        self.dropout = Dropout(dropout)
        self.extractor = Extractor(width, hidden, dropout)
        self.mentions = MentionEncoder(width, hidden, dropout, encoder.taps)
        self.antecedents = AntecedentScorer(width, hidden, dropout, views, config.candidates, styles)
        self.clusters = ClusterEncoder(hidden)
        self.merger = Merger(hidden, dropout, views, styles)

    def forward(self, texts: Sequence[Text], subwords: Tensor | None = None) -> Batch:
        """Encode contexts, each on its own. ``subwords`` are the encoder's states, if they are known."""
        subwords = self.encoder(texts) if subwords is None else subwords
        sizes = np.concatenate([np.diff(text.offsets) for text in texts])
        index = torch.arange(len(subwords), device=subwords.device)
        words = nn.functional.embedding_bag(index, subwords, index.new_tensor(sizes.cumsum() - sizes))
        encoded = (words - self.mean) / self.scale
        return Batch(texts, encoded, self.adapter(encoded, texts) if self.adapter else encoded)

    def styled(self, batch: Batch, style: int) -> Tensor:
        """The word states under one corpus's definition of a mention."""
        gain, shift = self.styles[style]
        return self.dropout(batch.states) * (1 + gain) + shift

    @torch.no_grad()
    def calibrate(self, texts: Sequence[Text]) -> None:
        """Standardise the encoder's states: a few huge dimensions would otherwise decide every cosine."""
        states = self.encoder(texts)
        self.mean.copy_(states.mean(0))
        self.scale.copy_(states.std(0, correction=0).clamp(min=1e-2))

    def stored(self) -> dict[str, Tensor]:
        """The tensors that a checkpoint holds."""
        skip = "encoder." if self.config.frozen else "\0"
        return {name: tensor for name, tensor in self.state_dict().items() if not name.startswith(skip)}
