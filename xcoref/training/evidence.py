"""One run of ``xcoref train`` on the learned evidence: from scratch, or tuning weights that exist."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import nn

from xcoref.core.errors import InputError
from xcoref.evaluation.protocol import Unit
from xcoref.methods.default.features import KEYS, OVERLAPS, PLAIN
from xcoref.methods.pipeline.story import Pipeline
from xcoref.neural.devices import choose_device
from xcoref.neural.evidence import EvidenceNetworks, LearnedEvidence
from xcoref.neural.evidence_weights import DESCRIPTION, WEIGHTS, load_encoder, save_evidence
from xcoref.neural.pair_scorer import Shape
from xcoref.neural.phrase_states import VIEWS
from xcoref.training import portrayals, stories
from xcoref.training.fitting import progress_bar
from xcoref.training.pairs import Story, train_scorer
from xcoref.training.stances import Target, train_portrayal, train_tone

_NETWORKS = {"tones": 2, "portrayals": 2}
_SAMPLE = 24  # so many stories, and one in so many sentences, give the centres and spreads


@dataclass(frozen=True)
class Plan:
    epochs: int  # of the pair scorer
    learning_rate: float
    seed: int = 0
    tone_epochs: int = 16
    portrayal_epochs: int = 8


SCRATCH, TUNING = Plan(16, 4e-3), Plan(4, 3e-4, tone_epochs=2, portrayal_epochs=1)


def train_evidence(
    units: Sequence[Unit],
    portrayed: Sequence[Sequence[portrayals.Portrayed]],
    folder: Path,
    pipeline: Pipeline,
    plan: Plan,
    *,
    scratch: bool,
) -> None:
    """Tuning starts from the weights of ``pipeline``, and leaves alone any task that has no labels.

    ``portrayed`` has the rows of each file.
    """
    for name in (DESCRIPTION, WEIGHTS):
        if (folder / name).exists():
            raise InputError(f"{folder} already holds {name}; use another --out")
    toned = any(
        mention.tone for unit in units for document in unit.documents for mention in document.mentions
    )
    if scratch and not (portrayed and toned):
        raise InputError("training from scratch needs stories with tones, and --portrayal FILE")
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(plan.seed)
    evidence = _untrained(pipeline) if scratch else pipeline.models.evidence(pipeline.settings)
    networks, rate = evidence.networks, plan.learning_rate
    blocks = _blocks(units, pipeline, evidence, scratch)
    states, tones = _toned(blocks)
    _each([networks.scorer], "pair scorer", plan.epochs, train_scorer, blocks, rate=rate)
    if toned:
        _each(networks.tones, "tone", plan.tone_epochs, train_tone, states, tones, rate=rate / 2)
    labelled = sum(int((block.concepts >= 0).sum()) for block in blocks)
    del blocks, states
    if portrayed:
        targets = _targets(portrayed, units, pipeline, evidence, scratch)
        _each(
            networks.portrayals, "portrayal", plan.portrayal_epochs, train_portrayal, targets, rate=rate / 4
        )
    start = "scratch" if scratch else evidence.names["evidence"]
    counts = {"stories": len(units), "labelled phrases": labelled, "portrayals": sum(map(len, portrayed))}
    save_evidence(folder, evidence, {"start": start, **asdict(plan), **counts})


def _untrained(pipeline: Pipeline) -> LearnedEvidence:
    settings = pipeline.settings
    encoder = load_encoder(pipeline.models.states(settings), offline=settings.offline)
    networks = EvidenceNetworks(Shape(PLAIN, KEYS, len(VIEWS) + len(OVERLAPS)), **_NETWORKS)
    device = choose_device(settings.device)
    return LearnedEvidence(encoder.to(device), networks.to(device), "untrained")


@torch.no_grad()
def _blocks(
    units: Sequence[Unit], pipeline: Pipeline, evidence: LearnedEvidence, scratch: bool
) -> list[Story]:
    if scratch:
        sample = units[:: len(units) // _SAMPLE + 1]
        evidence.networks.phrases.fit(torch.cat([stories.raw_states(u, pipeline, evidence) for u in sample]))
    bar = progress_bar(units, "encoding", "story")
    blocks = [block for unit in bar for block in stories.examples(unit, pipeline, evidence)]
    if not any((block.concepts >= 0).any() for block in blocks):
        raise InputError("no labelled mention matches a phrase that xcoref finds; check the offsets")
    return blocks


def _toned(blocks: Sequence[Story]) -> tuple[torch.Tensor, torch.Tensor]:
    """The states and tones of the phrases whose tone was judged."""
    states = torch.cat([one.block.states[one.tones >= 0] for one in blocks])
    return states, torch.cat([one.tones[one.tones >= 0] for one in blocks])


@torch.no_grad()
def _targets(
    portrayed: Sequence[Sequence[portrayals.Portrayed]],
    units: Sequence[Unit],
    pipeline: Pipeline,
    evidence: LearnedEvidence,
    scratch: bool,
) -> list[list[Target]]:
    sources = [portrayals.targets(rows, units, pipeline, evidence) for rows in portrayed]
    sentences = list({id(words): words for one in sources for t in one for words in t.views}.values())
    standardise, device = evidence.networks.words, evidence.encoder.device
    if scratch:
        standardise.fit(torch.cat(sentences[:: _SAMPLE + 1]).float().to(device))
    for words in sentences:
        words.copy_(standardise(words.to(device)))
    return sources


def _each(
    networks: Sequence[nn.Module] | nn.ModuleList,
    task: str,
    epochs: int,
    train: Callable[..., None],
    *data: object,
    rate: float,
) -> None:
    with progress_bar(range(len(networks) * epochs), task, "epoch") as bar:
        for network in networks:
            train(network, *data, epochs, rate, bar.update)
