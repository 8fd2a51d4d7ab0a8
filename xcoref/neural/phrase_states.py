"""The encoder's one pass over a story: a state for each word, and from those a few for each phrase."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from xcoref.core.records.document import Document
from xcoref.neural.config import ModelConfig
from xcoref.neural.roberta import NAME, SIZE, Roberta
from xcoref.neural.windows import Text, contexts, tokenize

ENCODER = ModelConfig(encoder=NAME, layers=(5, 8), frozen=True)
STATIC, MIDDLE, TOP = range(3)  # a word's states: out of context, and at the two layers
# A phrase is its head word at both layers and its mean, in context and out of it.
VIEWS = [(MIDDLE, "head"), (TOP, "head"), (TOP, "phrase"), (STATIC, "head"), (STATIC, "phrase")]
VIEWS += [(TOP, "sentence")]
_BATCH = 32768  # subwords that are held at once

Sentences = Sequence[Sequence[str]]


def sentences_of(document: Document) -> Sentences:
    return [[document.tokens[i].text for i in sentence] for sentence in document.sentences]


def word_states(encoder: Roberta, documents: Sequence[Sentences]) -> Iterator[Tensor]:
    """[words, 3, SIZE] for each document. Texts are cut as xCoRe cuts them, so the two share their states."""
    batch: list[Text] = []
    for n, sentences in enumerate(documents, 1):
        batch.append(tokenize(encoder.tokenizer, sentences))
        if n == len(documents) or sum(len(text.ids) for text in batch) > _BATCH:
            parts = [text[part] for text in batch for part in contexts(text, ENCODER.window)]
            states = encoder(parts).split([len(text.ids) for text in batch])
            for text, own in zip(batch, states, strict=True):
                subwords = torch.cat([encoder.static(text.ids), own], 1)
                yield _means(subwords, text.offsets[:-1], text.offsets[1:]).view(len(text), -1, SIZE)
            batch = []


def phrase_states(words: Tensor, spans: np.ndarray) -> Tensor:
    """[phrases, VIEWS, SIZE]. A row of ``spans`` is a head, then a phrase's and its sentence's range."""
    head, first, stop, opening, end = spans.T
    ranges = {"head": (head, head + 1), "phrase": (first, stop), "sentence": (opening, end)}
    return torch.stack([_means(words[:, layer], *ranges[part]) for layer, part in VIEWS], 1)


def _means(rows: Tensor, starts: np.ndarray, stops: np.ndarray) -> Tensor:
    lengths = stops - starts
    offsets = np.cumsum(lengths) - lengths
    members = np.arange(lengths.sum()) + np.repeat(starts - offsets, lengths)
    bags, opening = (torch.from_numpy(values).to(rows.device) for values in (members, offsets))
    return functional.embedding_bag(bags, rows, opening, mode="mean")


class Standardiser(nn.Module):
    """Gives each dimension one centre and spread, since a few of RoBERTa's would drown the others."""

    centre: Tensor
    spread: Tensor

    def __init__(self, views: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(views, SIZE))
        self.register_buffer("spread", torch.ones(views, SIZE))

    def fit(self, sample: Tensor) -> None:
        self.centre, self.spread = sample.mean(0).half().float(), sample.std(0).clamp(min=1e-3).half().float()

    def forward(self, states: Tensor) -> Tensor:
        return functional.layer_norm((states - self.centre) / self.spread, (SIZE,))
