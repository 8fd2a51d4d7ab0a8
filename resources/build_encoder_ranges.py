"""Measure the usual inputs of the encoder's linear layers, for their rounding to 8 bits.

Usage: python resources/build_encoder_ranges.py news-train.zip

A few dimensions follow the kind of text, and cutting those off spoils every state. So the texts must vary.
"""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Iterator

import torch
from torch import Tensor

from xcoref.core.config import Settings
from xcoref.methods.pipeline.story import Pipeline
from xcoref.neural.checkpoint import from_hub, save_tensors
from xcoref.neural.int8 import Linear
from xcoref.neural.phrase_states import ENCODER, Sentences, sentences_of
from xcoref.neural.roberta import DEPTH, NAME, RANGES, SIZE, Network, load_roberta
from xcoref.neural.windows import segments, tokenize
from xcoref.training.stories import read_units

STORIES = 64
WIDE, HEADROOM = 8, 1.2  # so many of the widest dimensions get this much more room


def texts(path: str) -> Iterator[Sentences]:
    """Articles as they are, and as headlines, in small letters and cut into letters."""
    units, pipeline = read_units(path), Pipeline(Settings())
    for n, unit in enumerate(units[:: len(units) // STORIES or 1]):
        sentences = sentences_of(pipeline.parse(unit.topic)[0])
        yield sentences
        if n % 8 == 0:
            yield sentences[:1]
            yield [[word.lower() for word in sentence] for sentence in sentences[:8]]
            yield [list("".join(sentence)) for sentence in sentences[:2]]


def main(path: str) -> None:
    seen: dict[str, list[Tensor]] = defaultdict(list)

    class Watched(Linear):
        def __init__(self, name: str, exact: Linear) -> None:
            super().__init__(exact.weight, exact.bias)
            self._name = name

        def __call__(self, inputs: Tensor) -> Tensor:
            if inputs.shape[1] == SIZE:  # GELU's wider output has one fixed range
                seen[self._name].append(torch.stack([*inputs.aminmax(dim=0), inputs.mean(0)]))
            return super().__call__(inputs)

    encoder = load_roberta(ENCODER, offline=False)
    network = Network(from_hub(NAME, "model.safetensors", offline=False), DEPTH, encoder.device, Watched)
    for sentences in texts(path):
        network(segments(tokenize(encoder.tokenizer, sentences), encoder.limit)[:1], [DEPTH])
    save_tensors(RANGES, {name: _usual(*torch.stack(rows, 1)) for name, rows in seen.items()})


def _usual(lows: Tensor, highs: Tensor, means: Tensor) -> Tensor:
    usual = torch.stack([lows.amin(0), highs.amax(0), means.median(0).values])
    wide = (usual[1] - usual[0]).topk(WIDE).indices
    usual[:, wide] = usual[2, wide].lerp(usual[:, wide], HEADROOM)
    return usual.half()


if __name__ == "__main__":
    main(sys.argv[1])
