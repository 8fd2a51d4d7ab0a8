"""The frozen encoder of all shipped weights, read straight from its published files.

Importing transformers takes longer than encoding a story. The states here are the same as its own.
"""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from xcoref.core.errors import ResourceError
from xcoref.neural.checkpoint import SHIPPED, cached_file, from_hub
from xcoref.neural.config import ModelConfig
from xcoref.neural.devices import encoder_precision, one_thread
from xcoref.neural.encoder import Encoder
from xcoref.neural.int8 import Linear, Rounded, int8_wanted
from xcoref.neural.windows import Ints

log = logging.getLogger(__name__)

NAME = "FacebookAI/roberta-base"
SIZE = 768
_HEADS, DEPTH, _POSITIONS = 12, 12, 510
_OPEN, _CLOSE, _FIRST_POSITION = 0, 2, 2
_FILES = "model.safetensors", "tokenizer.json"
# The usual inputs of each linear layer, which resources/build_encoder_ranges.py measures.
RANGES = SHIPPED / "encoder-ranges.safetensors"

# Makes the layer that multiplies, from its name and its exact weights.
Maker = Callable[[str, Linear], Linear | Rounded]


class _Subwords:
    """What ``tokenize`` asks of a tokenizer."""

    unk_token_id = 3

    def __init__(self, path: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(path))
        self._tokenizer.encode_special_tokens = True  # an article's "<s>" is text

    def __call__(self, words: Sequence[str], **_: Any) -> dict[str, list[list[int]]]:
        return {"input_ids": [self._tokenizer.encode(word, add_special_tokens=False).ids for word in words]}


class _Weights:
    def __init__(self, tensors: dict[str, Tensor], prefix: str) -> None:
        self._tensors, self._prefix = tensors, prefix

    def of(self, name: str) -> tuple[Tensor, Tensor]:
        return self._tensors[f"{self._prefix}.{name}.weight"], self._tensors[f"{self._prefix}.{name}.bias"]


class _Layer:
    def __init__(self, weights: _Weights, number: int, make: Maker) -> None:
        parts = zip(
            *(weights.of(f"attention.self.{name}") for name in ("query", "key", "value")), strict=True
        )
        self._ask = make(f"{number}.ask", Linear(*map(torch.cat, parts)))
        self._mix = make(f"{number}.mix", Linear(*weights.of("attention.output.dense")))
        self._widen = make(f"{number}.widen", Linear(*weights.of("intermediate.dense")))
        self._narrow = make(f"{number}.narrow", Linear(*weights.of("output.dense")))
        self._norms = weights.of("attention.output.LayerNorm"), weights.of("output.LayerNorm")

    def __call__(self, states: Tensor, lengths: list[int]) -> Tensor:
        """The pieces lie in a row, so that a batch needs no padding."""
        asked = self._ask(states).view(1, len(states), 3, _HEADS, -1).permute(2, 0, 3, 1, 4)
        pieces = [functional.scaled_dot_product_attention(*piece)[0] for piece in asked.split(lengths, 3)]
        seen = torch.cat([piece.transpose(0, 1) for piece in pieces]).flatten(1)
        states = functional.layer_norm(self._mix(seen).add_(states), (SIZE,), *self._norms[0])
        change = self._narrow(self._widen.gelu(states))
        return functional.layer_norm(change.add_(states), (SIZE,), *self._norms[1])


class Network:
    """The lowest ``depth`` layers on one device."""

    def __init__(self, weights: Path, depth: int, device: torch.device, make: Maker) -> None:
        # Mapped on a CPU, so the layers above are never read.
        tensors = safetensors.torch.load_file(weights, str(device))
        self.words, self._places, self._kinds = (
            tensors[f"roberta.embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        self._norm = _Weights(tensors, "roberta.embeddings").of("LayerNorm")
        self._stack = [_Layer(_Weights(tensors, f"roberta.encoder.layer.{n}"), n, make) for n in range(depth)]

    def __call__(self, pieces: list[Ints], layers: Sequence[int]) -> list[Tensor]:
        lengths = [len(piece) + 2 for piece in pieces]
        ids = [n for piece in pieces for n in (_OPEN, *piece.tolist(), _CLOSE)]
        places = [_FIRST_POSITION + n for length in lengths for n in range(length)]
        embedded = self.words[ids] + self._kinds[0] + self._places[places]
        states = [functional.layer_norm(embedded, (SIZE,), *self._norm)]
        for layer in self._stack:
            states.append(layer(states[-1], lengths))
        return [piece[1:-1] for piece in torch.cat([states[n] for n in layers], 1).split(lengths)]


class Roberta(Encoder):
    _anchor: Tensor

    def __init__(self, weights: Path, tokenizer: Path, config: ModelConfig, *, int8: bool) -> None:
        super().__init__(_Subwords(tokenizer), config, SIZE, _POSITIONS)
        self.register_buffer("_anchor", torch.zeros(0), persistent=False)  # follows ``to``
        self._weights, self._int8 = weights, int8
        self._loaded: dict[tuple[torch.device, bool], Network] = {}
        self._network()  # so that a damaged file is found at once
        # Larger batches leave the processor's cache. In float32 a row's last digits depend on its batch.
        self.batcher.budgets["cpu"] = _POSITIONS if int8 else 1

    @property
    def device(self) -> torch.device:
        return self._anchor.device

    @property
    def int8(self) -> bool:
        return self._int8 and self.device.type == "cpu"

    @property
    def name(self) -> str:
        return NAME + ", int8" * self.int8 + ", cuda" * (self.device.type == "cuda")

    def static(self, ids: Ints) -> Tensor:
        """Each subword's vector out of context."""
        return self._network().words[torch.from_numpy(ids).to(self.device)]

    def encode(self, pieces: list[Ints]) -> list[Tensor]:
        network = self._network(rounded=self.int8 and not self.exact)
        with encoder_precision(self.device, self.exact):
            return network(pieces, self.layers)

    def _network(self, rounded: bool = False) -> Network:
        """The weights are rounded late, since a run on cached states encodes nothing."""
        if (key := (self.device, rounded)) not in self._loaded:
            usual = safetensors.torch.load_file(RANGES) if rounded else {}

            def make(name: str, exact: Linear) -> Linear | Rounded:
                return Rounded(exact, usual.get(name)) if rounded else exact

            with one_thread():
                self._loaded[key] = Network(self._weights, max(self.layers), self.device, make)
        return self._loaded[key]


def is_roberta(config: ModelConfig) -> bool:
    return config.encoder == NAME and config.frozen and 0 < max(config.layers, default=0) <= DEPTH


def load_roberta(config: ModelConfig, *, offline: bool) -> Roberta:
    """The encoder, which is fetched once if it is not on this machine."""
    if not offline and not cached_file(NAME, _FILES[0]):
        log.warning("fetching the encoder %s (once; 500 MB on disk)", NAME)
    weights, tokenizer = (from_hub(NAME, file, offline=offline) for file in _FILES)
    int8 = int8_wanted()
    try:
        return Roberta(weights, tokenizer, config, int8=int8)
    except Exception as error:  # tokenizers raises no class of its own
        raise ResourceError(
            f"{weights.parents[2]}: the encoder is damaged ({error}); "
            "delete that folder and run 'xcoref download'"
        ) from None
