"""Checkpoints: tensors in safetensors, and a versioned JSON file, in a folder or on the hub."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from torch import Tensor, nn

from xcoref.core import atomic
from xcoref.core.errors import InputError, ResourceError
from xcoref.neural.config import ModelConfig

FORMAT_VERSION = 1
DESCRIPTION = "xcore.json"
WEIGHTS = "xcore.safetensors"
ENCODER = "encoder"  # the folder with a converted checkpoint's tokenizer and encoder settings
SHIPPED = Path(__file__).parent / "weights"


@dataclass(frozen=True)
class Checkpoint:
    folder: Path
    layout: str  # "xcoref", or "published" for converted weights
    config: ModelConfig
    known_answer: Mapping[str, Any]


def save_checkpoint(
    folder: Path, layout: str, config: ModelConfig, tensors: Mapping[str, Tensor], **notes: Any
) -> None:
    save_tensors(folder / WEIGHTS, tensors)
    description = {"format_version": FORMAT_VERSION, "layout": layout, "model": asdict(config), **notes}
    atomic.write_text(folder / DESCRIPTION, json.dumps(description, indent=1) + "\n")


def save_tensors(path: Path, tensors: Mapping[str, Tensor], metadata: dict[str, str] | None = None) -> None:
    # Copies, since safetensors refuses tied weights.
    copies = {name: tensor.detach().to("cpu", copy=True).contiguous() for name, tensor in tensors.items()}
    atomic.write_bytes(path, safetensors.torch.save(copies, metadata))


def read_tensors(path: Path) -> tuple[dict[str, Tensor], dict[str, str]]:
    try:
        with safetensors.safe_open(path, "pt") as file:
            return {name: file.get_tensor(name) for name in file.keys()}, file.metadata() or {}  # noqa: SIM118
    except (OSError, safetensors.SafetensorError) as error:
        raise InputError(f"{path}: missing or damaged: {error}") from None


def find_checkpoint(name: str, *, offline: bool) -> Checkpoint:
    """The checkpoint in a folder or under a hub name. An empty name means the shipped weights."""
    folder = Path(name).expanduser() if name else SHIPPED
    if name.startswith("sapienzanlp/") and not folder.exists() or folder.suffix == ".ckpt":
        raise InputError(f"{name}: a published checkpoint; first run 'xcoref convert {name} --out FOLDER'")
    if not folder.exists():
        folder = from_hub(name, DESCRIPTION, offline=offline).parent
        if not (folder / WEIGHTS).exists():
            from_hub(name, WEIGHTS, offline=offline, revision=folder.name)
    with described(folder / DESCRIPTION, FORMAT_VERSION, "'xcoref train' or 'convert'") as description:
        if description["layout"] not in ("xcoref", "published"):
            raise ValueError(f"unknown layout {description['layout']!r}")
        return Checkpoint(
            folder, description["layout"], _config(description["model"]), description["known_answer"]
        )


@contextmanager
def described(path: Path, known_version: int, maker: str) -> Iterator[dict[str, Any]]:
    """The JSON file beside some weights. A fault in what the caller takes from it names the file."""
    if not path.is_file():
        raise InputError(f"{path.parent}: no {path.name} here; give a folder made by {maker}")
    try:
        description = json.loads(path.read_bytes())
        if (version := description["format_version"]) != known_version:
            raise InputError(f"{path}: format_version {version!r} is unknown to this release; upgrade xcoref")
        yield description
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(f"{path}: not a checkpoint's description: {cause}") from None


def _config(table: dict[str, Any]) -> ModelConfig:
    values: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in table.items()
    }
    config = ModelConfig(**values)
    for field in fields(config):
        if type(getattr(config, field.name)) is not type(field.default):
            raise ValueError(f"{field.name} cannot be {getattr(config, field.name)!r}")
    if not config.styles or config.window < 1 or config.hidden < 4:
        raise ValueError("it needs a style, a window and a hidden size")
    return config


def cached_file(name: str, file: str, revision: str | None = None) -> Path | None:
    """A hub file that is on this machine. The hub's own client may go online even for those."""
    from huggingface_hub import try_to_load_from_cache

    try:
        found = try_to_load_from_cache(name, file, revision=revision)
    except ValueError:  # not a hub name
        return None
    return Path(found) if isinstance(found, str) else None


def from_hub(name: str, file: str, *, offline: bool, revision: str | None = None) -> Path:
    """A file of a hub repository, from the local cache if it is there."""
    from huggingface_hub import hf_hub_download

    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name):
        raise InputError(f"{name}: no such file or folder")
    if found := cached_file(name, file, revision):
        return found
    remedy = "run once without --offline"
    if not offline:
        try:
            return Path(hf_hub_download(name, file, revision=revision))
        except Exception as error:  # the hub's errors share no base class across its releases
            remedy = f"check the name and the connection ({type(error).__name__})"
    raise ResourceError(
        f"{name}: not on this machine, and its {file} cannot be fetched from the hub; {remedy}"
    )


def check_tensors(found: Mapping[str, Tensor], expected: Mapping[str, Tensor], where: object) -> None:
    """Every name and shape must be the model's, and every value a number."""
    faults = [f"{name} is missing" for name in expected if name not in found]
    for name, tensor in found.items():
        if name not in expected:
            faults.append(f"{name} is unexpected")
        elif tensor.shape != expected[name].shape:
            faults.append(f"{name} has shape {list(tensor.shape)}, not {list(expected[name].shape)}")
        elif not torch.isfinite(tensor).all():
            faults.append(f"{name} holds values that are not numbers")
    if faults:
        more = f"; and {len(faults) - 3} more" if len(faults) > 3 else ""
        raise InputError(f"{where}: the weights do not fit the model: {'; '.join(faults[:3])}{more}")


def fill(model: nn.Module, expected: Mapping[str, Tensor], path: Path) -> None:
    tensors, _ = read_tensors(path)
    check_tensors(tensors, expected, path)
    model.load_state_dict(tensors, strict=False)
