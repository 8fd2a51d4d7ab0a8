"""The joint loss (paper, B.1), with teacher forcing: each step sees the labels of the step before."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from xcoref.neural.batch import Batch, Mentions
from xcoref.neural.layers import NEVER
from xcoref.neural.merging import EncodedCluster
from xcoref.neural.model import Xcore
from xcoref.neural.windows import Place
from xcoref.training.examples import Label, Step


def joint_loss(model: Xcore, step: Step) -> dict[str, Tensor]:
    """The extraction, clustering and merging losses, each summed over the step."""
    batch = _encode(model, step)
    device = batch.states.device
    validated = np.concatenate([passage.validated[part.start : part.stop] for passage, part in step])
    passages = list(dict.fromkeys(passage for passage, _ in step))
    places = [
        Place(passages.index(passage), sum(p is passage and other.start < part.start for p, other in step))
        for passage, part in step
    ]
    losses = dict.fromkeys(("extraction", "clustering", "merging"), batch.states.new_zeros(()))
    for name in passages[0].labels:
        style = model.config.styles.index(name)
        states = model.styled(batch, style)
        labels = [
            Label(label.first + start - part.start, label.last + start - part.start, label.chain)
            for (passage, part), start in zip(step, batch.starts.tolist(), strict=False)
            for label in passage.labels[name]
            if label.first in part and label.last in part
        ]
        numbers = {chain: n for n, chain in enumerate(dict.fromkeys(label.chain for label in labels))}
        rows = [(label.first, label.last, numbers[label.chain]) for label in labels]
        first, last, chain = torch.tensor(rows, dtype=torch.long, device=device).view(-1, 3).T
        extraction = _extraction(model, batch, states, first, last, torch.from_numpy(validated).to(device))
        losses["extraction"] = losses["extraction"] + extraction
        if labels:
            mentions = model.mentions(batch, states, first, last)
            losses["clustering"] = losses["clustering"] + _clustering(model, mentions, chain, style)
            losses["merging"] = losses["merging"] + _merging(model, batch, mentions, chain, places, style)
    return losses


def _encode(model: Xcore, step: Step) -> Batch:
    texts = [passage.text[part] for passage, part in step]
    if not model.config.frozen:
        return model(texts)
    # A frozen encoder reads each document once; its contexts are cut from the stored states.
    whole = {passage: model.encoder([passage.text]) for passage in dict.fromkeys(p for p, _ in step)}
    parts = [whole[p][p.text.offsets[part.start] : p.text.offsets[part.stop]] for p, part in step]
    return model(texts, torch.cat(parts))


def _cross_entropy(logits: Tensor, truth: Tensor, counted: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(
        logits, truth.float(), counted.float(), reduction="sum"
    )


def _extraction(
    model: Xcore, batch: Batch, states: Tensor, first: Tensor, last: Tensor, validated: Tensor
) -> Tensor:
    is_start = torch.zeros_like(validated).index_fill(0, first, True)
    loss = _cross_entropy(model.extractor.starts(states), is_start, validated)
    i, j, logits = model.extractor.ends(batch, states, first.unique())
    is_mention = torch.isin(i * len(states) + j, first * len(states) + last)
    return loss + _cross_entropy(logits, is_mention, validated[i])


def _clustering(model: Xcore, mentions: Mentions, chain: Tensor, style: int) -> Tensor:
    loss = mentions.vector.new_zeros(())
    for block in model.antecedents(mentions, style):
        allowed = block.pairs > NEVER
        same = (chain[block.rows, None] == chain[None, block.columns]) & allowed
        if not model.config.candidates:
            loss = loss + _cross_entropy(block.pairs, same, allowed)
            continue
        # With a second scoring, these scores only shortlist: long chains must not outweigh the rest.
        weight = allowed / same.sum(1, keepdim=True).clamp(min=1) / 4
        right = same.gather(1, block.candidates - block.columns.start)
        loss = loss + _cross_entropy(block.pairs, same, weight) + _ranking(block.pairs, same) / 2
        loss = loss + _ranking(block.scores, right)
    return loss


def _ranking(scores: Tensor, right: Tensor) -> Tensor:
    """The negative log-likelihood of choosing any right antecedent, or none if there is none."""
    scores = functional.pad(scores, (1, 0))
    right = torch.cat([~right.any(1, keepdim=True), right], 1)
    return (scores.logsumexp(1) - scores.masked_fill(~right, NEVER).logsumexp(1)).sum()


def _merging(
    model: Xcore, batch: Batch, mentions: Mentions, chain: Tensor, places: list[Place], style: int
) -> Tensor:
    loss = mentions.vector.new_zeros(())
    members: dict[tuple[int, int], list[int]] = {}
    for i, key in enumerate(zip(mentions.context.tolist(), chain.tolist(), strict=True)):
        members.setdefault(key, []).append(i)
    if len({context for context, _ in members}) < 2:
        return loss
    clusters: list[list[EncodedCluster]] = [[] for _ in places]
    for (context, _), cluster in zip(
        members, model.clusters(batch, mentions, list(members.values())), strict=True
    ):
        clusters[context].append(cluster)
    chain = chain.new_tensor([number for _, number in members])
    for pairs in model.merger(clusters, batch.texts, places, style):
        same = chain[pairs.rows, None] == chain
        weight = (pairs.rough > NEVER).float()
        weight[:, len(weight) :] *= 2  # a pair with a later block stands for its mirror image too
        loss = loss + _cross_entropy(pairs.rough, same[:, pairs.rows.start :], weight) / 4
        loss = loss + _cross_entropy(pairs.scores, same.gather(1, pairs.candidates), pairs.scores > NEVER)
    # Pairs grow with the square of the contexts; the other losses do not.
    return loss / len(places) ** 0.5 / 2
