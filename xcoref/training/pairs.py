"""Trains the pair scorer on labelled stories, a story at a step."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from xcoref.neural.pair_scorer import Block, PairScorer, Scores
from xcoref.training.fitting import InputDropout, fit

_KEEP_LABELLED, _KEEP_OTHERS = 0.85, 0.5  # of a story's phrases, at each step
_GIVEN = 0.1  # the share of steps that see labelled phrases alone, as if the user had chosen them
_SMALL, _DISCOUNT = 6, 0.45  # a concept's phrases weigh less by this power of its size beyond _SMALL
_UNLABELLED, _KNOWN = 0.3, 0.3  # the weight of two unlabelled phrases; of two that a rule has joined
_STEM, _FIRST_PASS = 2, 4  # among a block's keys


class Story(NamedTuple):
    """A block with each phrase's labels as numbers. A phrase in no labelled concept has concept -1."""

    block: Block
    concepts: Tensor
    parts: Tensor
    kinds: Tensor  # -1 where the labels give a type that is not among KINDS
    tones: Tensor


def train_scorer(
    scorer: PairScorer,
    stories: Sequence[Story],
    epochs: int,
    rate: float,
    after_epoch: Callable[[], None] = lambda: None,
) -> None:
    device, drop = scorer.read.weight.device, InputDropout(0.6)

    def loss(n: int) -> Tensor:
        story = stories[n]
        given = bool(torch.rand(()) < _GIVEN) and int((story.concepts >= 0).sum()) > 8
        keep = torch.where(story.concepts >= 0, _KEEP_LABELLED, 0 if given else _KEEP_OTHERS)
        kept = torch.rand(len(keep)) < keep
        kept[:2] |= kept.sum() < 2
        rows = kept.nonzero()[:, 0].to(device)
        block = story.block.to(device)._replace(given=given)
        scores = scorer(block, rows, drop.mask(len(rows), scorer.read.in_features).to(device))
        return _loss(scores, block.keys[rows], *(labels.to(device)[rows] for labels in story[1:4]))

    fit(scorer, loss, len(stories), epochs, rate, decay=0.1, average=True, after_epoch=after_epoch)


def _loss(scores: Scores, keys: Tensor, concepts: Tensor, parts: Tensor, kinds: Tensor) -> Tensor:
    same, weights = _targets(keys, concepts)
    left, right = scores.left, scores.right
    loss = _entropy(scores.rough, same, weights) / 4
    target, weight = same[left, right], weights[left, right]
    one_referent = (parts[left] == parts[right]).float()
    for n, logits in enumerate(scores.rounds, 1):
        share = 1 if n == len(scores.rounds) else 0.5
        loss = loss + share * _entropy(logits[:, 0], target, weight)
    loss = loss + _entropy(scores.rounds[-1][:, 1], one_referent, target * weight) / 4
    loss = loss + functional.cross_entropy(scores.kinds, kinds, ignore_index=-1, reduction="sum")
    return loss / len(concepts)


def _targets(keys: Tensor, concepts: Tensor) -> tuple[Tensor, Tensor]:
    """Labels cover the main concepts only, so two unlabelled phrases with one head word are left out."""
    labelled = concepts >= 0
    same = (concepts[:, None] == concepts) & labelled
    own = (same.sum(1) / _SMALL).clamp(min=1) ** -_DISCOUNT
    stem, chain = keys[:, _STEM], keys[:, _FIRST_PASS]
    weights = torch.where(
        labelled[:, None] | labelled, own[:, None] * own, _UNLABELLED * (stem[:, None] != stem)
    )
    weights = torch.where(chain[:, None] == chain, _KNOWN * weights, weights)
    return same.float(), weights.fill_diagonal_(0)


def _entropy(logits: Tensor, target: Tensor, weight: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, target, weight, reduction="sum")
