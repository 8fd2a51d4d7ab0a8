"""The training loop: validation after each epoch, early stopping, and resumption after a kill."""

from __future__ import annotations

import hashlib
import json
import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from xcoref.core.errors import InputError, ResourceError, XcorefError
from xcoref.neural.checkpoint import FORMAT_VERSION, read_tensors, save_checkpoint, save_tensors
from xcoref.neural.config import Schedule
from xcoref.neural.devices import out_of_memory
from xcoref.neural.known_answer import answer
from xcoref.neural.model import Xcore
from xcoref.training.examples import Dataset, Step, epoch
from xcoref.training.fitting import progress_bar
from xcoref.training.loss import joint_loss
from xcoref.training.validation import validate

log = logging.getLogger(__name__)

STATE = "training.safetensors"
_SAVE_EVERY = 60.0  # seconds, or longer where saving would take more than a twentieth of the time


@dataclass
class Progress:
    """How far a run has come."""

    steps: int = 0
    position: int = 0  # steps done in the current epoch
    scores: list[dict[str, float]] = field(default_factory=list)  # of each finished epoch, by style

    @property
    def best(self) -> int:
        """The number of the best epoch, from 1. Of equals the last counts, as when all still score 0."""
        return max(range(len(self.scores), 0, -1), key=lambda n: sum(self.scores[n - 1].values()), default=0)


class Trainer:
    """Trains ``model`` into ``folder``."""

    def __init__(
        self, model: Xcore, train: Sequence[Dataset], dev: Sequence[Dataset], schedule: Schedule, folder: Path
    ) -> None:
        self.model, self.train, self.dev, self.schedule, self.folder = model, train, dev, schedule, folder
        self.progress = Progress()
        self._trained = {name: p for name, p in model.named_parameters() if p.requires_grad}
        groups: dict[tuple[bool, bool], list[Tensor]] = {}
        for name, parameter in self._trained.items():
            groups.setdefault((name.startswith("encoder."), parameter.dim() > 1), []).append(parameter)
        self._optimizer = torch.optim.AdamW(
            [
                {
                    "params": parameters,
                    "peak": schedule.encoder_learning_rate if encoder else schedule.learning_rate,
                    "weight_decay": schedule.weight_decay * matrix,
                }
                for (encoder, matrix), parameters in groups.items()
            ],
            betas=(0.9, 0.98),
            fused=True,
        )
        self._average = {name: p.detach().clone() for name, p in self._trained.items() if schedule.average}
        self._settings = self._described()
        self._save_at = time.monotonic() + _SAVE_EVERY

    def run(self) -> Progress:
        progress, schedule = self.progress, self.schedule
        while (done := len(progress.scores)) < schedule.epochs and done - progress.best < schedule.patience:
            self._epoch(done + 1)
            with self._averaged():
                progress.scores.append(validate(self.model, self.dev))
                if progress.best == done + 1:
                    self._save_best()
            progress.position = 0
            self._save_state()
            shown = ", ".join(f"{style} {f1:.1f}" for style, f1 in progress.scores[-1].items())
            log.info("epoch %d: CoNLL F1 %s%s", done + 1, shown, " (best)" * (progress.best == done + 1))
        return progress

    def _epoch(self, number: int) -> None:
        steps = epoch(self.train, self.model.config.window, self.schedule, number)
        start = self.progress.position
        self.model.train()
        totals: dict[str, float] = {}
        with progress_bar(steps[start:], f"epoch {number}", "step", initial=start, total=len(steps)) as bar:
            for done, step in enumerate(bar, 1):
                for name, loss in self._step(step).items():
                    totals[name] = totals.get(name, 0.0) + loss
                bar.set_postfix(
                    {name: f"{total / done:.0f}" for name, total in totals.items()}, refresh=False
                )
                self.progress.position += 1
                if self._is_due():
                    self._save_state()

    def _step(self, step: Step) -> dict[str, float]:
        schedule = self.schedule
        self.progress.steps = n = self.progress.steps + 1
        torch.manual_seed(schedule.seed * 1_000_003 + n)  # so that a resumed run drops out the same units
        # The rate does not depend on the number of epochs, so a finished run can be extended.
        for group in self._optimizer.param_groups:
            group["lr"] = group["peak"] * min(n / schedule.warmup, 1) / (1 + n / 1000) ** 0.5
        try:
            losses = joint_loss(self.model, step)
            total = torch.stack(list(losses.values())).sum()
            self._optimizer.zero_grad()
            (total / 1000).backward()
        except RuntimeError as error:
            if not out_of_memory(error):
                raise
            raise ResourceError("out of memory in a training step; train with a smaller --window") from None
        if not torch.isfinite(torch.nn.utils.clip_grad_norm_(self._trained.values(), 1.0)):
            raise XcorefError(f"training diverged at step {n}; start again with a lower --learning-rate")
        self._optimizer.step()
        for name, average in self._average.items():
            average.lerp_(self._trained[name].detach(), max(1 - schedule.average, 9 / (n + 9)))
        return {name: loss.item() for name, loss in losses.items()}

    @contextmanager
    def _averaged(self) -> Iterator[None]:
        """The model with the moving average in place of its weights."""

        def swap() -> None:
            for name, average in self._average.items():
                self._average[name] = self._trained[name].detach().clone()
                self._trained[name].data.copy_(average)

        swap()
        try:
            yield
        finally:
            swap()

    def _save_best(self) -> None:
        tensors = self.model.stored()
        if self.model.config.frozen:  # heads and adapters lose nothing in half precision
            tensors = {name: tensor.half() for name, tensor in tensors.items()}
        training = {**self._settings, "best_epoch": self.progress.best, "scores": self.progress.scores}
        del training["model"]
        known = {"scores": answer(self.model)}
        save_checkpoint(
            self.folder, "xcoref", self.model.config, tensors, training=training, known_answer=known
        )

    def _described(self) -> dict[str, Any]:
        """What a resumed run must share with the first. The epochs and the patience may change."""
        schedule = {k: v for k, v in asdict(self.schedule).items() if k not in ("epochs", "patience")}
        data = [[_summary(dataset) for dataset in part] for part in (self.train, self.dev)]
        settings = {
            "model": asdict(self.model.config),
            "schedule": schedule,
            "train": data[0],
            "dev": data[1],
        }
        return json.loads(json.dumps(settings))

    def _is_due(self) -> bool:
        return time.monotonic() > self._save_at

    def _save_state(self) -> None:
        started = time.monotonic()
        tensors = {f"model/{name}": tensor for name, tensor in self.model.stored().items()}
        tensors |= {f"average/{name}": tensor for name, tensor in self._average.items()}
        for number, state in self._optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{number}/{key}": value for key, value in state.items()}
        notes = {
            "format_version": FORMAT_VERSION,
            "settings": self._settings,
            "progress": asdict(self.progress),
        }
        save_tensors(self.folder / STATE, tensors, {"xcoref": json.dumps(notes)})
        self._save_at = time.monotonic() + max(_SAVE_EVERY, 20 * (time.monotonic() - started))

    def resume(self) -> None:
        """Go on from the state in the folder, if there is one."""
        path = self.folder / STATE
        if not path.exists():
            return
        tensors, metadata = read_tensors(path)
        notes = json.loads(metadata.get("xcoref", "{}"))
        if notes.get("format_version") != FORMAT_VERSION:
            raise InputError(
                f"{path}: not a training state of this release; upgrade xcoref, or use another --out"
            )
        if changed := [name for name, value in self._settings.items() if notes["settings"][name] != value]:
            raise InputError(
                f"{self.folder} holds a run with other settings ({', '.join(changed)}); "
                "repeat its command to resume it, or use another --out"
            )
        self.progress = Progress(**notes["progress"])
        self.model.load_state_dict(_under("model/", tensors), strict=False)
        self._average = {
            name: t.to(self.model.encoder.device) for name, t in _under("average/", tensors).items()
        }
        optimizer = self._optimizer.state_dict()
        for name, tensor in _under("optimizer/", tensors).items():
            number, key = name.split("/")
            optimizer["state"].setdefault(int(number), {})[key] = tensor
        self._optimizer.load_state_dict(optimizer)
        log.info("resuming after %d epochs and %d steps", len(self.progress.scores), self.progress.position)


def _under(prefix: str, tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {name.removeprefix(prefix): tensor for name, tensor in tensors.items() if name.startswith(prefix)}


def _summary(dataset: Dataset) -> dict[str, Any]:
    passages = [passage for unit in dataset.units for passage in unit]
    content = json.dumps([(passage.text.words, passage.labels) for passage in passages])
    return {
        "name": dataset.name,
        "weight": dataset.weight,
        "documents": len(passages),
        "words": sum(len(passage.text) for passage in passages),
        "mentions": sum(len(labels) for passage in passages for labels in passage.labels.values()),
        "digest": hashlib.sha256(content.encode()).hexdigest()[:16],
    }
