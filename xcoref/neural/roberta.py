"""The shipped weights' frozen encoder on a CPU, read from the files that transformers fetched.

Importing transformers takes longer than encoding a story. The states here are the same as its own.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from xcoref.errors import ResourceError
from xcoref.neural.checkpoint import cached_file
from xcoref.neural.config import ModelConfig
from xcoref.neural.encoder import Encoder
from xcoref.neural.int8 import Linear, int8_wanted
from xcoref.neural.windows import Ints, tokenize

NAME = "FacebookAI/roberta-base"
_SIZE, _HEADS, _DEPTH, _POSITIONS = 768, 12, 12, 510
_OPEN, _CLOSE, _FIRST_POSITION = 0, 2, 2
_SAMPLE = (
    'Ministers met in Oslo on 3 May . " We will not give up , " said Ana Diaz , 54 , who leads the '
    "farmers ' union . Prices rose by 2.5 % ( a record ) , and they are n't expected to fall soon ."
)

Multiply = Callable[[Linear, Tensor], Tensor]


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
    def __init__(self, weights: _Weights) -> None:
        parts = zip(
            *(weights.of(f"attention.self.{name}") for name in ("query", "key", "value")), strict=True
        )
        self._ask = Linear(*map(torch.cat, parts))
        self._mix = Linear(*weights.of("attention.output.dense"))
        self._widen = Linear(*weights.of("intermediate.dense"))
        self._narrow = Linear(*weights.of("output.dense"))
        self._norms = weights.of("attention.output.LayerNorm"), weights.of("output.LayerNorm")

    def __call__(self, states: Tensor, multiply: Multiply) -> Tensor:
        asked = multiply(self._ask, states).view(1, len(states), 3, _HEADS, -1).permute(2, 0, 3, 1, 4)
        seen = functional.scaled_dot_product_attention(*asked)[0].transpose(0, 1).flatten(1)
        states = functional.layer_norm(multiply(self._mix, seen).add_(states), (_SIZE,), *self._norms[0])
        wide = functional.gelu(multiply(self._widen, states))
        return functional.layer_norm(multiply(self._narrow, wide).add_(states), (_SIZE,), *self._norms[1])


class Roberta(Encoder):
    def __init__(self, weights: Path, tokenizer: Path, config: ModelConfig, *, int8: bool) -> None:
        super().__init__(_Subwords(tokenizer), config, _SIZE, _POSITIONS)
        tensors = safetensors.torch.load_file(weights)  # mapped: the layers above are never read
        self._words, self._places, self._kinds = (
            tensors[f"roberta.embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        self._norm = _Weights(tensors, "roberta.embeddings").of("LayerNorm")
        self._stack = [
            _Layer(_Weights(tensors, f"roberta.encoder.layer.{n}")) for n in range(max(self.layers))
        ]
        self.int8 = int8
        if int8:
            self._states(tokenize(self.tokenizer, [_SAMPLE.split()]).ids, Linear.calibrate)

    def encode(self, pieces: list[Ints]) -> list[Tensor]:
        multiply = Linear.rounded if self.int8 and not self.exact else Linear.exact
        return [self._states(piece, multiply) for piece in pieces]

    def _states(self, piece: Ints, multiply: Multiply) -> Tensor:
        ids = [_OPEN, *piece.tolist(), _CLOSE]
        embedded = self._words[ids] + self._kinds[0] + self._places[_FIRST_POSITION:][: len(ids)]
        states = [functional.layer_norm(embedded, (_SIZE,), *self._norm)]
        for layer in self._stack:
            states.append(layer(states[-1], multiply))
        return torch.cat([states[n][1:-1] for n in self.layers], 1)


def find_roberta(config: ModelConfig) -> Roberta | None:
    """The encoder of ``config``, if that is the frozen roberta-base and it is on this machine."""
    if config.encoder != NAME or not config.frozen or not 0 < max(config.layers, default=0) <= _DEPTH:
        return None
    weights, tokenizer = cached_file(NAME, "model.safetensors"), cached_file(NAME, "tokenizer.json")
    if not (weights and tokenizer):
        return None
    int8 = int8_wanted()
    try:
        return Roberta(weights, tokenizer, config, int8=int8)
    except Exception as error:  # tokenizers raises no class of its own
        raise ResourceError(
            f"{weights.parents[2]}: the encoder is damaged ({error}); "
            "delete that folder and run 'xcoref download --backbone xcore'"
        ) from None
