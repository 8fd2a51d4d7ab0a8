"""The learned evidence on disk: tensors in safetensors, and a versioned JSON file with a known answer."""

from __future__ import annotations

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch

from xcoref.core import atomic
from xcoref.core.errors import ResourceError
from xcoref.neural.checkpoint import SHIPPED, described, fill, save_tensors
from xcoref.neural.devices import choose_device
from xcoref.neural.evidence import EvidenceNetworks, LearnedEvidence
from xcoref.neural.known_answer import SENTENCES, SPANS, compare
from xcoref.neural.pair_scorer import Block, Shape
from xcoref.neural.phrase_states import ENCODER, VIEWS, phrase_states, word_states
from xcoref.neural.roberta import Roberta, load_roberta
from xcoref.neural.stance import Windows
from xcoref.neural.state_cache import StateCache

FORMAT_VERSION = 1
DESCRIPTION, WEIGHTS = "evidence.json", "evidence.safetensors"
_TASKS = ("tones", "portrayals")
_MOST = 1024  # of any number in a shape


def save_evidence(folder: Path, evidence: LearnedEvidence, training: dict[str, Any]) -> None:
    """Weights are stored in half precision, and the known answer is that of the stored ones."""
    networks = evidence.networks.cpu().half().float().eval()
    save_tensors(folder / WEIGHTS, {name: tensor.half() for name, tensor in networks.state_dict().items()})
    description = {
        "format_version": FORMAT_VERSION,
        "shape": asdict(networks.shape),
        "networks": {task: len(getattr(networks, task)) for task in _TASKS},
        "training": training,
        "known_answer": {"scores": _answer(evidence.encoder.cpu(), networks)},
    }
    atomic.write_text(folder / DESCRIPTION, json.dumps(description, indent=1) + "\n")


def load_evidence(weights: str, cache: StateCache, *, device: str, offline: bool) -> LearnedEvidence:
    """The model in a folder. An empty ``weights`` means the shipped one."""
    folder, where = Path(weights).expanduser() if weights else SHIPPED, choose_device(device)
    networks, known = _read(folder)
    fill(networks, networks.state_dict(), folder / WEIGHTS)
    encoder = load_encoder(cache, offline=offline)
    compare(_answer(encoder, networks.eval()), known, folder, ENCODER.encoder)
    # The description holds the known answer, so its digest tells one set of weights from another.
    version = hashlib.sha256((folder / DESCRIPTION).read_bytes()).hexdigest()[:12]
    return LearnedEvidence(encoder.to(where), networks.to(where), version)


def load_encoder(cache: StateCache, *, offline: bool) -> Roberta:
    try:
        encoder = load_roberta(ENCODER, offline=offline)
    except ResourceError as error:
        raise ResourceError(
            f"{error}. 'xcoref download' fetches the encoder, and --evidence rules runs without it"
        ) from None
    encoder.cache = cache
    return encoder


def _read(folder: Path) -> tuple[EvidenceNetworks, Any]:
    with described(folder / DESCRIPTION, FORMAT_VERSION, "'xcoref train'") as description:
        shape, counts = description["shape"], [description["networks"][task] for task in _TASKS]
        if not all(type(n) is int and 0 < n <= _MOST for n in (*shape.values(), *counts)):
            raise ValueError(f"its sizes must be whole numbers from 1 to {_MOST}")
        return EvidenceNetworks(Shape(**shape), *counts), description["known_answer"]


@torch.no_grad()
def _answer(encoder: Roberta, networks: EvidenceNetworks) -> list[float]:
    """Every network's logits for the phrases of one small text, whose other features are blank."""
    encoder.exact = True
    (words,) = word_states(encoder, [SENTENCES])
    encoder.exact = False
    spans = np.array([(last, first, last + 1, 0, len(words)) for first, last in SPANS])
    states, n, shape = networks.phrases(phrase_states(words, spans)), len(spans), networks.shape
    blank = torch.zeros(n, shape.plain), -torch.ones(n, shape.keys), torch.arange(4 * n).view(n, 4)
    block = Block.of(states, *blank, torch.zeros(shape.overlaps - len(VIEWS), n, n), given=False)
    logits = [networks.scorer(block).rounds[-1][:, 0]]
    logits += [network(states) for network in networks.tones]
    windows = Windows.around(spans, words.device)
    read = networks.portrayal_words(words)[windows.words].unbind(2)
    logits += [network(own, windows) for network, own in zip(networks.portrayals, read, strict=True)]
    return [round(x, 4) for one in logits for x in one.flatten().tolist()]
