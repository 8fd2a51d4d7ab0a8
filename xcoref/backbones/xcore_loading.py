"""A checkpoint to a backbone that has passed its known answer."""

from __future__ import annotations

import hashlib

import torch

from xcoref.backbones.xcore import XcoreBackbone
from xcoref.neural import known_answer
from xcoref.neural.checkpoint import DESCRIPTION, ENCODER, WEIGHTS, Checkpoint, fill, find_checkpoint
from xcoref.neural.devices import choose_device
from xcoref.neural.encoder import Encoder
from xcoref.neural.model import Xcore
from xcoref.neural.prediction import XcorePredictor
from xcoref.neural.published import PublishedPredictor
from xcoref.neural.roberta import Roberta, find_roberta


def load(name: str, *, device: str, offline: bool) -> XcoreBackbone:
    where = choose_device(device)
    checkpoint = find_checkpoint(name, offline=offline)
    own = checkpoint.layout == "xcoref"
    predictor = _own(checkpoint, where, offline) if own else _published(checkpoint)
    predictor.model.to(where)  # after the known answer, which holds in float32 on a CPU
    # The description holds the known answer, so its digest tells one set of weights from another.
    digest = hashlib.sha256((checkpoint.folder / DESCRIPTION).read_bytes()).hexdigest()[:12]
    encoder, styles = predictor.model.encoder, checkpoint.config.styles
    precision = ", int8" if isinstance(encoder, Roberta) and encoder.int8 else ""
    return XcoreBackbone(
        f"xcore {digest} ({checkpoint.config.encoder}{precision})", predictor, styles, styles[0]
    )


def _encoder(checkpoint: Checkpoint, where: torch.device, offline: bool) -> Encoder:
    config, on_cpu = checkpoint.config, where.type == "cpu"
    if on_cpu and (roberta := find_roberta(config)):
        return roberta
    from xcoref.neural.pretrained import load_encoder

    fetched = load_encoder(config, offline=offline)
    return (on_cpu and find_roberta(config)) or fetched  # the first run must agree with later ones


def _own(checkpoint: Checkpoint, where: torch.device, offline: bool) -> XcorePredictor:
    model = Xcore(checkpoint.config, _encoder(checkpoint, where, offline))
    fill(model, model.stored(), checkpoint.folder / WEIGHTS)
    known_answer.compare(known_answer.answer(model), checkpoint)
    return XcorePredictor(model)


def _published(checkpoint: Checkpoint) -> PublishedPredictor:
    import transformers

    from xcoref.neural.conversion import empty_published
    from xcoref.neural.pretrained import pretrained

    encoder = str(checkpoint.folder / ENCODER)
    model = empty_published(pretrained(transformers.AutoConfig, encoder, offline=True))
    fill(model, model.state_dict(), checkpoint.folder / WEIGHTS)
    tokenizer = pretrained(transformers.AutoTokenizer, encoder, offline=True)
    predictor = PublishedPredictor(model, tokenizer, checkpoint.config.window)
    known_answer.compare(known_answer.published_answer(predictor), checkpoint)
    return predictor
