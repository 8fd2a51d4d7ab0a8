"""The authors' Lightning checkpoints (``sapienzanlp/xcore-*``) to safetensors."""

from __future__ import annotations

import re
import typing
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor

from xcoref.core.errors import InputError
from xcoref.neural.checkpoint import ENCODER, check_tensors, from_hub, save_checkpoint
from xcoref.neural.config import ModelConfig
from xcoref.neural.known_answer import links_a_probe, published_answer
from xcoref.neural.pretrained import pretrained, quiet
from xcoref.neural.published import SPEAKER_MARKS, PublishedPredictor, PublishedXcore

_FILE = "weights.ckpt"
_EXTRA_ROWS = 3  # of the word embeddings
# Stored but never read, and buffers that older releases of transformers saved.
_UNUSED = re.compile(
    r"antecedent_s2s_classifier\..+|antecedent_[se]2[se]_all_(weights|biases)|coref_(start|end)_all_mlps\..+"
    r"|tt?_coref_representation\..+|.+\.position_ids"
)
_SETTINGS_CLASS = re.compile(r"omegaconf\.[\w.]+|(pytorch_)?lightning[\w.]*\.AttributeDict")
_PLAIN: dict[str, Any] = {"typing.Any": typing.Any, "collections.defaultdict": defaultdict} | {
    f"builtins.{kind.__name__}": kind for kind in (dict, list, int, float, str, bool, object)
}


class _Inert:
    """Stands in for a class of stored settings: it takes their data, and runs none of their code."""


def convert(source: str, folder: Path, *, encoder: str = "", offline: bool = False) -> None:
    """Write ``source``, a file, folder or hub name, as a checkpoint. Nothing is written unless it works."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder}: already exists; give a new or empty folder as --out")
    path = Path(source).expanduser()
    path = (
        path / _FILE if path.is_dir() else path if path.exists() else from_hub(source, _FILE, offline=offline)
    )
    content = _read(path)
    settings = ("hyper_parameters", "model")
    if (spans := _setting(content, *settings, "span_representation")) not in (None, "concat_start_end"):
        raise InputError(f"{path}: span_representation is {spans!r}; only concat_start_end can be converted")
    name = encoder or str(_setting(content, *settings, "huggingface_model_name") or ModelConfig.encoder)
    tokenizer = pretrained(transformers.AutoTokenizer, name, offline=offline)
    tokenizer.add_tokens(SPEAKER_MARKS, special_tokens=True)
    shape = pretrained(transformers.AutoConfig, name, offline=offline)
    shape.vocab_size += _EXTRA_ROWS
    model = empty_published(shape)
    tensors = _tensors(content["state_dict"], path)
    check_tensors(tensors, model.state_dict(), path)
    model.load_state_dict(tensors)
    config = ModelConfig(encoder=name, hidden=shape.hidden_size)
    predictor = PublishedPredictor(model, tokenizer, config.window)
    if not links_a_probe(predictor, config.styles[0]):
        raise InputError(
            f"{path}: the converted model links nothing rightly in texts with a known answer; "
            f"it was not trained with the encoder {name}, or it has another design"
        )
    tokenizer.save_pretrained(folder / ENCODER)
    shape.save_pretrained(folder / ENCODER)
    known = {"scores": published_answer(predictor)}
    save_checkpoint(folder, "published", config, tensors, source=source, known_answer=known)


def empty_published(shape: Any) -> PublishedXcore:
    with quiet():
        return PublishedXcore(transformers.AutoModel.from_config(shape, trust_remote_code=False).float())


def _read(path: Path) -> dict[str, Any]:
    """The checkpoint, through PyTorch's restricted reader, which builds only tensors and plain data."""
    try:
        names = torch.serialization.get_unsafe_globals_in_checkpoint(path)
        if refused := sorted(n for n in names if n not in _PLAIN and not _SETTINGS_CLASS.fullmatch(n)):
            raise InputError(f"{path}: not read, since it asks to run {', '.join(refused)}")
        # PyTorch keeps one name for each class, so each name needs a class of its own.
        allowed: list[Any] = [(_PLAIN.get(name) or type("Inert", (_Inert,), {}), name) for name in names]
        with torch.serialization.safe_globals(allowed):
            content = torch.load(path, map_location="cpu", weights_only=True, mmap=True)
    except InputError:
        raise
    except Exception as error:  # a damaged archive can fail in any way
        raise InputError(f"{path}: not a readable PyTorch checkpoint ({type(error).__name__})") from None
    if not (isinstance(content, dict) and isinstance(content.get("state_dict"), dict)):
        raise InputError(f"{path}: not a Lightning checkpoint: it has no state_dict")
    return content


def _setting(node: Any, *keys: str) -> Any:
    """A value among plain or OmegaConf settings, or None."""
    for key in keys:
        node = getattr(node, "_content", node)
        node = node.get(key) if isinstance(node, dict) else None
    return getattr(node, "_val", node)


def _tensors(state: Mapping[Any, Any], path: Path) -> dict[str, Tensor]:
    tensors, repeats = {}, {}
    for key, tensor in state.items():
        if not (isinstance(key, str) and key.startswith("model.") and isinstance(tensor, Tensor)):
            raise InputError(f"{path}: the weights do not fit the model: {key} is unexpected")
        name = key.removeprefix("model.")
        if name.startswith("cluster_model.") and not _UNUSED.fullmatch(name):
            repeats["cluster_transformer.model." + name.removeprefix("cluster_model.")] = tensor
        elif not _UNUSED.fullmatch(name):
            tensors[name] = tensor
    for name, tensor in repeats.items():
        if name not in tensors or not torch.equal(tensor, tensors[name]):
            raise InputError(
                f"{path}: the weights do not fit the model: cluster_model does not repeat {name}"
            )
    return tensors
