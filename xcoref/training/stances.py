"""Trains the networks of tone and portrayal."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from xcoref.neural.stance import Portrayal, Tone, Windows
from xcoref.training.fitting import InputDropout, fit

_TONE_BATCH, _PORTRAYAL_BATCH = 256, 32
_PLAIN_SHARE = 3  # one in so many plain wordings is seen in an epoch, and weighs as much more


class Target(NamedTuple):
    """One labelled mention in its sentence."""

    words: Tensor  # [words, 3, SIZE], standardised
    first: int
    stop: int
    portrayal: int


def train_tone(
    network: Tone, states: Tensor, tones: Tensor, epochs: int, rate: float, done: Callable[[], None]
) -> None:
    """Nineteen wordings in twenty are plain, so those are sampled."""
    device, drop = network.read.weight.device, InputDropout(0.3)
    chances = torch.where(tones == 0, 1 / _PLAIN_SHARE, 1.0)
    bounds = chances.cumsum(0, dtype=torch.float64)
    weights = torch.tensor([_PLAIN_SHARE, 1.0, 1.0], device=device)

    def loss(_: int) -> Tensor:
        rows = torch.searchsorted(bounds, torch.rand(_TONE_BATCH, dtype=torch.float64) * bounds[-1])
        inputs = states[rows].float()
        logits = network((inputs * drop.mask(*inputs.shape)).to(device))
        return functional.cross_entropy(logits, tones[rows].to(device), weights)

    fit(network, loss, int(bounds[-1]) // _TONE_BATCH + 1, epochs, rate, decay=0.1, after_epoch=done)


def train_portrayal(
    network: Portrayal, targets: Sequence[Target], epochs: int, rate: float, done: Callable[[], None]
) -> None:
    device, drop = network.read.weight.device, InputDropout(0.3)
    order = sorted(torch.randperm(len(targets)).tolist(), key=lambda n: len(targets[n].words) // 8)

    def loss(n: int) -> Tensor:
        batch = [targets[i] for i in order[n * _PORTRAYAL_BATCH : (n + 1) * _PORTRAYAL_BATCH]]
        words = torch.cat([target.words for target in batch]).float()
        read = network.words((words * drop.mask(*words.shape)).to(device))
        starts = np.cumsum([0, *(len(target.words) for target in batch)])
        spans = [
            start + np.array([t.first, t.first, t.stop, 0, len(t.words)])
            for t, start in zip(batch, starts, strict=False)
        ]
        labels = torch.tensor([target.portrayal for target in batch], device=device)
        windows = Windows.around(np.array(spans), device)
        logits = network(functional.embedding(windows.words, read), windows)
        return functional.cross_entropy(logits, labels, label_smoothing=0.05)

    fit(network, loss, -(-len(targets) // _PORTRAYAL_BATCH), epochs, rate, decay=0.1, after_epoch=done)
