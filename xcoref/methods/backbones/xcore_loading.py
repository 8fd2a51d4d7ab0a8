"""A checkpoint to a backbone that has passed its known answer."""

from __future__ import annotations

import hashlib

from xcoref.methods.backbones.xcore import XcoreBackbone
from xcoref.neural import known_answer, require_extra
from xcoref.neural.checkpoint import DESCRIPTION, ENCODER, WEIGHTS, Checkpoint, fill, find_checkpoint
from xcoref.neural.config import ModelConfig
from xcoref.neural.devices import choose_device
from xcoref.neural.encoder import Encoder
from xcoref.neural.model import Xcore
from xcoref.neural.prediction import XcorePredictor
from xcoref.neural.published import PublishedPredictor
from xcoref.neural.roberta import is_roberta, load_roberta
from xcoref.neural.state_cache import StateCache


def load_backbone(
    checkpoint: str = "", states: StateCache | None = None, *, device: str = "auto", offline: bool = False
) -> XcoreBackbone:
    """The model in a folder or under a hub name. An empty ``checkpoint`` means the shipped weights."""
    where, found = choose_device(device), find_checkpoint(checkpoint, offline=offline)
    predictor = _own(found, states, offline) if found.layout == "xcoref" else _published(found)
    predictor.model.to(where)  # after the known answer, which holds in float32 on a CPU
    # The description holds the known answer, so its digest tells one set of weights from another.
    digest = hashlib.sha256((found.folder / DESCRIPTION).read_bytes()).hexdigest()[:12]
    encoder, styles = predictor.model.encoder, found.config.styles
    name = encoder.name if isinstance(encoder, Encoder) else found.config.encoder
    return XcoreBackbone(f"xcore {digest} ({name})", predictor, styles, styles[0])


def _encoder(config: ModelConfig, states: StateCache | None, offline: bool) -> Encoder:
    if is_roberta(config):
        roberta = load_roberta(config, offline=offline)
        roberta.cache = states
        return roberta
    require_extra()
    from xcoref.neural.pretrained import load_encoder

    return load_encoder(config, offline=offline)


def _own(checkpoint: Checkpoint, states: StateCache | None, offline: bool) -> XcorePredictor:
    model = Xcore(checkpoint.config, _encoder(checkpoint.config, states, offline))
    fill(model, model.stored(), checkpoint.folder / WEIGHTS)
    _compare(known_answer.answer(model), checkpoint)
    return XcorePredictor(model)


def _compare(answer: list[float], checkpoint: Checkpoint) -> None:
    known_answer.compare(answer, checkpoint.known_answer, checkpoint.folder, checkpoint.config.encoder)


def _published(checkpoint: Checkpoint) -> PublishedPredictor:
    require_extra()
    import transformers

    from xcoref.neural.conversion import empty_published
    from xcoref.neural.pretrained import pretrained

    encoder = str(checkpoint.folder / ENCODER)
    model = empty_published(pretrained(transformers.AutoConfig, encoder, offline=True))
    fill(model, model.state_dict(), checkpoint.folder / WEIGHTS)
    tokenizer = pretrained(transformers.AutoTokenizer, encoder, offline=True)
    predictor = PublishedPredictor(model, tokenizer, checkpoint.config.window)
    _compare(known_answer.published_answer(predictor), checkpoint)
    return predictor
