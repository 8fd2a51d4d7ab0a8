"""Setting up a training run: the model, its data and its folder."""

from __future__ import annotations

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import torch
from filelock import FileLock, Timeout

from xcoref.core.errors import InputError
from xcoref.neural.checkpoint import DESCRIPTION, WEIGHTS, Checkpoint, check_tensors, read_tensors
from xcoref.neural.config import ModelConfig, Schedule
from xcoref.neural.devices import choose_device
from xcoref.neural.model import Xcore
from xcoref.neural.pretrained import load_encoder
from xcoref.neural.state_cache import FILE_NAME, StateCache
from xcoref.training.examples import make_dataset, styles_of
from xcoref.training.fitting import progress_bar
from xcoref.training.loop import STATE, Progress, Trainer
from xcoref.training.sources import Source

_CALIBRATION = 6  # documents of each corpus that standardise the encoder's states
_LOCK, _STATES = ".lock", "encoder-states"
_BY_STYLE = ("styles", "antecedents.weights", "merger.rough", "merger.style.weight")


def train(
    sources: Sequence[Source],
    held: Sequence[Source],
    folder: Path,
    config: ModelConfig,
    schedule: Schedule,
    *,
    weights: Mapping[str, float],
    start: Checkpoint | None = None,
    states: Path | None = None,
    device: str = "auto",
    offline: bool = False,
) -> Progress:
    """Train into ``folder``. A frozen encoder's states are kept in ``states``, or there until the end."""
    _check_folder(folder)
    styles = [style for source in sources for style in styles_of(*source)]
    config = replace(config, styles=tuple(dict.fromkeys([*styles, *(start.config.styles if start else ())])))
    where = choose_device(device)
    torch.manual_seed(schedule.seed)
    encoder = load_encoder(config, offline=offline)
    data = [make_dataset(*source, encoder.tokenizer, weights.get(source.style, 1.0)) for source in sources]
    dev = [make_dataset(*source, encoder.tokenizer) for source in held]
    model = Xcore(config, encoder).to(where).eval()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / _LOCK).acquire(timeout=0)
    except Timeout:
        raise InputError(f"{folder}: another process is training there") from None
    with lock:
        if start:
            _start_from(model, start)
        trainer = Trainer(model, data, dev, schedule, folder)
        trainer.resume()
        if config.frozen:
            encoder.cache = StateCache(states or folder / _STATES)
            for unit in progress_bar(
                [unit for one in (*data, *dev) for unit in one.units], "encoding", "text"
            ):
                encoder([passage.text for passage in unit])
        if not (start or trainer.progress.steps):
            model.calibrate([unit[0].text for one in data for unit in one.units[:_CALIBRATION]])
        progress = trainer.run()
        if encoder.cache and not states:
            shutil.rmtree(folder / _STATES)
    return progress


def _check_folder(folder: Path) -> None:
    """Refuse a folder in which training would replace or delete a file that is not its own."""
    resumed = (folder / STATE).exists()  # resuming checks that this file is xcoref's
    if (folder / DESCRIPTION).exists() and not resumed:
        raise InputError(f"{folder} already holds a checkpoint; use another --out")
    lock, states = folder / _LOCK, folder / _STATES
    foreign = [path for path in states.glob("*") if not FILE_NAME.fullmatch(path.name)]
    foreign += [states] * states.is_file() + [folder / WEIGHTS] * (
        (folder / WEIGHTS).exists() and not resumed
    )
    foreign += [lock] * (lock.is_dir() or (lock.exists() and lock.stat().st_size > 0))
    if foreign:
        raise InputError(
            f"{foreign[0]}: this run did not write this file and will not replace it; "
            "move it or choose another --out"
        )


def _start_from(model: Xcore, start: Checkpoint) -> None:
    """Take a checkpoint's weights. A new style begins as a copy of its default one."""
    tensors, _ = read_tensors(start.folder / WEIGHTS)
    known = start.config.styles
    rows = [known.index(style) if style in known else 0 for style in model.config.styles]
    tensors |= {name: tensors[name][rows] for name in _BY_STYLE if len(tensors.get(name, ())) == len(known)}
    check_tensors(tensors, model.stored(), start.folder / WEIGHTS)
    model.load_state_dict(tensors, strict=False)
