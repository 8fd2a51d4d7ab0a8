"""A checkpoint to a backbone that has passed its known answer."""

from __future__ import annotations

import hashlib

import transformers

from xcoref.backbones.xcore import XcoreBackbone
from xcoref.neural import known_answer
from xcoref.neural.checkpoint import DESCRIPTION, ENCODER, WEIGHTS, Checkpoint, fill, find_checkpoint
from xcoref.neural.conversion import empty_published
from xcoref.neural.devices import choose_device
from xcoref.neural.encoder import load_encoder, pretrained
from xcoref.neural.model import Xcore
from xcoref.neural.prediction import XcorePredictor
from xcoref.neural.published import PublishedPredictor


def load(name: str, *, device: str, offline: bool) -> XcoreBackbone:
    where = choose_device(device)
    checkpoint = find_checkpoint(name, offline=offline)
    predictor = _own(checkpoint, offline) if checkpoint.layout == "xcoref" else _published(checkpoint)
    predictor.model.to(where)  # after the known answer, which holds in float32 on a CPU
    # The description holds the known answer, so its digest tells one set of weights from another.
    digest = hashlib.sha256((checkpoint.folder / DESCRIPTION).read_bytes()).hexdigest()[:12]
    styles = checkpoint.config.styles
    return XcoreBackbone(f"xcore {digest} ({checkpoint.config.encoder})", predictor, styles, styles[0])


def _own(checkpoint: Checkpoint, offline: bool) -> XcorePredictor:
    config = checkpoint.config
    model = Xcore(config, load_encoder(config, offline=offline))
    fill(model, model.stored(), checkpoint.folder / WEIGHTS)
    known_answer.compare(known_answer.answer(model), checkpoint)
    return XcorePredictor(model)


def _published(checkpoint: Checkpoint) -> PublishedPredictor:
    encoder = str(checkpoint.folder / ENCODER)
    model = empty_published(pretrained(transformers.AutoConfig, encoder, offline=True))
    fill(model, model.state_dict(), checkpoint.folder / WEIGHTS)
    tokenizer = pretrained(transformers.AutoTokenizer, encoder, offline=True)
    predictor = PublishedPredictor(model, tokenizer, checkpoint.config.window)
    known_answer.compare(known_answer.published_answer(predictor), checkpoint)
    return predictor
