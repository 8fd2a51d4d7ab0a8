"""Any Hugging Face encoder, through transformers."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from torch import Tensor

from xcoref.core.errors import InputError, ResourceError
from xcoref.neural.checkpoint import cached_file
from xcoref.neural.config import ModelConfig
from xcoref.neural.devices import encoder_precision, padded
from xcoref.neural.encoder import Encoder
from xcoref.neural.windows import Ints


class PretrainedEncoder(Encoder):
    def __init__(self, model: Any, tokenizer: Any, config: ModelConfig) -> None:
        wrapped = tokenizer("a", return_special_tokens_mask=True)
        inner = np.flatnonzero(np.logical_not(wrapped["special_tokens_mask"]))
        before, after = wrapped["input_ids"][: inner[0]], wrapped["input_ids"][inner[-1] + 1 :]
        positions = _positions(model, tokenizer) - len(before) - len(after)
        super().__init__(tokenizer, config, model.config.hidden_size, positions)
        self.model = model.requires_grad_(not config.frozen)
        self._before, self._after = before, after

    @property
    def device(self) -> torch.device:
        return self.model.device

    def encode(self, pieces: list[Ints]) -> list[Tensor]:
        rows = [[*self._before, *piece.tolist(), *self._after] for piece in pieces]
        ids, mask = padded(rows, self.tokenizer.pad_token_id or 0, self.device)
        with encoder_precision(self.device, self.exact):
            output = self.model(input_ids=ids, attention_mask=mask, output_hidden_states=bool(self.layers))
        found = torch.cat([output.hidden_states[i] for i in self.layers] or [output.last_hidden_state], -1)
        skip = len(self._before)
        return [row[skip : skip + len(piece)] for row, piece in zip(found, pieces, strict=True)]


def _positions(model: Any, tokenizer: Any) -> int:
    """How many subwords the encoder takes at once."""
    config = model.config
    if getattr(config, "position_biased_input", True) is False:  # DeBERTa: relative positions only
        return 1 << 30
    # RoBERTa's table of positions starts after its padding index.
    unused = getattr(getattr(model, "embeddings", None), "padding_idx", -1) + 1
    return min(getattr(config, "max_position_embeddings", 512) - unused, tokenizer.model_max_length)


def load_encoder(config: ModelConfig, *, offline: bool) -> PretrainedEncoder:
    """The pretrained encoder, without the layers above the highest that is read."""
    shape = pretrained(transformers.AutoConfig, config.encoder, offline=offline)
    if shape.is_encoder_decoder:
        raise InputError(f"{config.encoder}: an encoder-decoder model; choose an encoder such as RoBERTa")
    if config.layers:
        if not all(0 <= layer <= shape.num_hidden_layers for layer in config.layers):
            raise InputError(f"{config.encoder} has layers 0 to {shape.num_hidden_layers}; choose among them")
        shape.num_hidden_layers = max(*config.layers, 1)
    tokenizer = pretrained(transformers.AutoTokenizer, config.encoder, offline=offline)
    model = pretrained(transformers.AutoModel, config.encoder, offline=offline, config=shape)
    return PretrainedEncoder(model.float(), tokenizer, config)


def pretrained(kind: Any, name: str, *, offline: bool, **options: Any) -> Any:
    """``kind.from_pretrained``. What is on disk is used without asking the hub; no remote code runs."""
    on_disk = Path(name).expanduser()
    if not on_disk.is_dir() and (file := cached_file(name, "config.json")):
        on_disk = file.parent
    cause: Exception | None = None
    for local in [True] * on_disk.is_dir() + [False] * (not offline):
        try:
            with quiet(bars=not local):
                source = str(on_disk) if local else name
                loaded = kind.from_pretrained(
                    source, local_files_only=local, trust_remote_code=False, **options
                )
            # Where only config.json is on disk, a tokenizer is made up with no vocabulary.
            if kind is not transformers.AutoTokenizer or len(loaded) > len(loaded.all_special_ids) + 2:
                return loaded
            cause = OSError("its tokenizer's files are missing")
        except Exception as error:  # the loaders raise many types, their own among them
            cause = error
    if offline:
        raise ResourceError(f"the encoder {name} is not on this machine; run once without --offline")
    reason = (str(cause).strip().splitlines() or [type(cause).__name__])[0]
    raise ResourceError(f"cannot load the encoder {name}; check the name and the connection: {reason}")


@contextmanager
def quiet(bars: bool = False) -> Iterator[None]:
    """Hide the report of unused weights, which is expected: the language-model head and upper layers."""
    logging = transformers.utils.logging
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    if had_bars and not bars:
        logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bars and not bars:
            logging.enable_progress_bar()
