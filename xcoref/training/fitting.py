"""The optimiser and schedule of the small models that read the frozen encoder."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm import tqdm

_WARMUP, _AVERAGED = 0.1, 0.125  # of the steps
_BANK = 1 << 24


def fit(
    model: nn.Module,
    loss: Callable[[int], Tensor],
    batches: int,
    epochs: int,
    rate: float,
    *,
    decay: float,
    average: bool = False,
    after_epoch: Callable[[], None] = lambda: None,
) -> None:
    """AdamW, with a rate that rises and then falls to nothing. ``loss`` gets the number of a batch.

    With ``average`` the rate only falls to half, and the model ends as a moving average of its steps. That
    does some of an ensemble's work, at no cost to a run.
    """
    steps = batches * epochs
    groups = [
        {"params": [p for p in model.parameters() if (p.dim() > 1) == large], "weight_decay": decay * large}
        for large in (True, False)
    ]
    optimiser = torch.optim.AdamW(groups, rate, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser,
        lambda n: min(
            (n + 1) / max(_WARMUP * steps, 1), max((steps - n) / (1 - _WARMUP) / steps, average / 2), 1
        ),
    )
    memory = max(1 - 1 / (_AVERAGED * steps), 0)
    mean = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(memory))
    for _ in range(epochs):
        model.train()
        for n in torch.randperm(batches).tolist():
            optimiser.zero_grad()
            loss(n).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            if average:
                mean.update_parameters(model)
        model.eval()
        after_epoch()
    if average:
        model.load_state_dict(mean.module.state_dict())


class InputDropout:
    """Masks cut from one long random row. Drawing a number for each input would take most of a step."""

    def __init__(self, share: float) -> None:
        self._bank = (torch.rand(_BANK) >= share) / (1 - share)

    def mask(self, *shape: int) -> Tensor:
        size = torch.Size(shape).numel()
        bank = self._bank if 2 * size < _BANK else self._bank.repeat(2 * size // _BANK + 1)
        start = int(torch.randint(len(bank) - size, ()))
        return bank[start : start + size].view(shape)


def progress_bar(items: Sequence[Any], label: str, unit: str, **options: Any) -> tqdm:
    """A bar on standard error. In a log file it is redrawn rarely."""
    interval = 0.2 if sys.stderr.isatty() else 30
    return tqdm(items, label, unit=unit, mininterval=interval, maxinterval=60, **options)
