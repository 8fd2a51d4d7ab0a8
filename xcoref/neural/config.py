"""What a checkpoint says about its model, and the two recipes. Nothing here loads PyTorch."""

from __future__ import annotations

from dataclasses import dataclass

EVENTS = "-events"  # ends the name of a style whose mentions are events


@dataclass(frozen=True, kw_only=True)
class ModelConfig:
    """The shape of a model. The defaults are the paper's."""

    encoder: str = "microsoft/deberta-v3-large"
    layers: tuple[int, ...] = ()  # the encoder layers that are read; none means the last
    frozen: bool = False  # the encoder keeps its pretrained weights, and checkpoints leave it out
    window: int = 4000  # subwords in a context
    width: int = 0  # of the adapter; 0 means no adapter
    hidden: int = 1024  # of the heads
    candidates: int = 0  # antecedents of each mention that are scored again with pair features
    dropout: float = 0.2
    styles: tuple[str, ...] = ("default",)  # definitions of a mention; the first is the default
    mention_threshold: float = 0.5
    merge_threshold: float = 0.5


@dataclass(frozen=True, kw_only=True)
class Schedule:
    """How a model is trained. The defaults follow the paper where it says."""

    epochs: int = 50
    patience: int = 5  # validations without a gain before training stops
    seed: int = 0
    learning_rate: float = 3e-4
    encoder_learning_rate: float = 2e-5
    weight_decay: float = 0.01
    warmup: int = 500  # steps
    average: float = 0.0  # decay of the moving average of the weights; 0 keeps the last ones
    whole: float = 0.0  # the share of steps in which a single document stays one context
    most_contexts: int = 0  # a cap on the contexts that a document is cut into; 0 leaves the paper's


RECIPES = {
    "paper": (ModelConfig(), Schedule()),
    # What one CPU core can train: the shipped weights.
    "light": (
        ModelConfig(
            encoder="FacebookAI/roberta-base",
            layers=(1, 5, 8),
            frozen=True,
            width=320,
            hidden=192,
            candidates=24,
            dropout=0.25,
        ),
        Schedule(
            epochs=10,
            learning_rate=1.5e-3,
            weight_decay=0.1,
            warmup=60,
            average=0.995,
            whole=0.65,
            most_contexts=6,
        ),
    ),
}
