"""Trains the networks of tone and portrayal."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from xcoref.core.records.evidence import NEUTRAL_SHARE, PORTRAYALS
from xcoref.neural.stance import Portrayal, Tone, Windows
from xcoref.training.fitting import InputDropout, fit

_TONE_BATCH, _PORTRAYAL_BATCH = 256, 32
_PLAIN_SHARE = 3  # one in so many plain wordings is seen in an epoch, and weighs as much more
_MOST_NEUTRAL = 2  # neutral targets in an epoch, for each other one


class Target(NamedTuple):
    """One labelled mention in its sentence."""

    views: list[Tensor]  # the sentence's [words, 3, SIZE], standardised, in each of its surroundings
    first: int
    stop: int
    portrayal: int


def train_tone(
    network: Tone, states: Tensor, tones: Tensor, epochs: int, rate: float, done: Callable[[], None]
) -> None:
    """Nineteen wordings in twenty are plain, so those are sampled."""
    device, drop = network.read.weight.device, InputDropout(0.6)
    chances = torch.where(tones == 0, 1 / _PLAIN_SHARE, 1.0)
    bounds = chances.cumsum(0, dtype=torch.float64)
    weights = torch.tensor([_PLAIN_SHARE, 1.0, 1.0], device=device)

    def loss(_: int) -> Tensor:
        rows = torch.searchsorted(bounds, torch.rand(_TONE_BATCH, dtype=torch.float64) * bounds[-1])
        inputs = states[rows].float()
        logits = network((inputs * drop.mask(*inputs.shape)).to(device))
        return functional.cross_entropy(logits, tones[rows].to(device), weights)

    fit(
        network,
        loss,
        int(bounds[-1]) // _TONE_BATCH + 1,
        epochs,
        rate,
        decay=0.1,
        average=True,
        after_epoch=done,
    )


def train_portrayal(
    network: Portrayal,
    sources: Sequence[Sequence[Target]],
    epochs: int,
    rate: float,
    done: Callable[[], None],
) -> None:
    """Each source has its own share of neutral targets, which a fixed term of its logits accounts for.

    So the network learns the probabilities that hold where ``NEUTRAL_SHARE`` of the targets are neutral.
    """
    device, drop = network.read.weight.device, InputDropout(0.55)
    plans = [_batches(sources) for _ in range(epochs)]
    batches = [batch for plan in plans for batch in plan]
    waiting, ends = iter(enumerate(batches, 1)), np.cumsum(list(map(len, plans)))

    def loss(_: int) -> Tensor:
        number, batch = next(waiting)
        sentences = {id(t.views): t.views[int(torch.randint(len(t.views), ()))] for t, _ in batch}
        words = torch.cat(list(sentences.values())).float()
        read = network.words((words * drop.mask(*words.shape)).to(device))
        starts = dict(zip(sentences, np.cumsum([0, *map(len, sentences.values())]), strict=False))
        spans = [
            starts[id(t.views)] + np.array([t.first, t.first, t.stop, 0, len(t.views[0])]) for t, _ in batch
        ]
        windows = Windows.around(np.array(spans), device)
        logits = network(functional.embedding(windows.words, read), windows)
        terms = torch.tensor([[term * (name == "neutral") for name in PORTRAYALS] for _, term in batch])
        labels = torch.tensor([target.portrayal for target, _ in batch], device=device)
        if number in ends:
            done()
        return functional.cross_entropy(logits + terms.to(device), labels, label_smoothing=0.03)

    fit(network, loss, len(batches), 1, rate, decay=0.2)


def _batches(sources: Sequence[Sequence[Target]]) -> list[list[tuple[Target, float]]]:
    """One epoch's targets with their terms, by length. Neutral ones are sampled down to ``_MOST_NEUTRAL``."""
    rows, neutral = [], PORTRAYALS.index("neutral")
    for source in sources:
        plain = sum(target.portrayal == neutral for target in source)
        odds = (plain + 1) / (len(source) - plain + 2)
        chance = min(_MOST_NEUTRAL / odds, 1)
        term = math.log(chance * odds * (1 - NEUTRAL_SHARE) / NEUTRAL_SHARE)
        drawn = (torch.rand(len(source)) < chance).tolist()
        rows += [(t, term) for t, kept in zip(source, drawn, strict=True) if kept or t.portrayal != neutral]
    places = {id(t.views): len(t.views[0]) // 6 + float(torch.rand(())) for t, _ in rows}
    rows.sort(key=lambda row: places[id(row[0].views)])
    batches = [rows[n : n + _PORTRAYAL_BATCH] for n in range(0, len(rows), _PORTRAYAL_BATCH)]
    return [batches[n] for n in torch.randperm(len(batches)).tolist()]
