"""How firmly a noun or verb belongs to its chain, under either evidence."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.evidence import Reading
from xcoref.core.records.wording import wording
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Cluster, Partition
from xcoref.methods.default.weights import weights
from xcoref.text.analysis.topic import Analysis

_LEAST = 0.01


def signs(
    mentions: Sequence[Candidate], paths: Mapping[int, float], analysis: Analysis
) -> Iterator[tuple[Candidate, dict[str, float]]]:
    """For each noun or verb of one chain, the values that the [confidence] table of weights.toml weighs."""
    nouns = [(mention, analysis.traits(mention)) for mention in mentions if not mention.is_pronoun]
    heads = Counter(traits.entity or traits.lemma for _, traits in nouns)
    wordings = Counter(wording(mention.text) for mention, _ in nouns)
    for mention, traits in nouns:
        fixed = traits.entity or traits.description.determiner in ("definite", "demonstrative", "possessed")
        yield (
            mention,
            {
                "path": math.log(max(paths[mention.id], _LEAST)),
                "usual_head": heads[traits.entity or traits.lemma] / len(nouns),
                "usual_wording": math.log(wordings[wording(mention.text)]),
                "subject": mention.head.dep.startswith("nsubj"),
                "inside_phrase": mention.head.dep in ("compound", "nmod", "amod"),
                "unspecific": not fixed,
            },
        )


def weighed(mentions: Sequence[Candidate], paths: Mapping[int, float], context: Context) -> dict[int, float]:
    """By rules: the path of merges, and how typical a mention is. A pronoun or a lone one has its path's."""
    table, found = weights()["confidence"], dict(paths)
    for mention, values in signs(mentions, paths, context.analysis) if len(mentions) > 1 else ():
        margin = sum(table[name] * value for name, value in values.items()) - table["threshold"]
        found[mention.id] = 1 / (1 + math.exp(-margin))
    return found


def learned_confidences(chains: Partition, reading: Reading) -> dict[int, float]:
    """From a mention's mean probability with the rest of its chain. Pronouns and lone ones have none."""
    table, found = weights()["learned-confidence"], {}
    for mention, values in learned_signs(chains, reading):
        margin = sum(table[name] * value for name, value in values.items()) - table["threshold"]
        found[mention.id] = 1 / (1 + math.exp(-margin))
    return found


def learned_signs(chains: Partition, reading: Reading) -> Iterator[tuple[Candidate, dict[str, float]]]:
    """The values that the [learned-confidence] table of weights.toml weighs."""
    pairs, count = reading.pairs, len(chains.mentions)
    chain = np.array([chains.of(mention).id for mention in chains.mentions], np.int64)
    within = pairs.concept * (chain[pairs.left] == chain[pairs.right])
    inside = np.bincount(pairs.left, within, count) + np.bincount(pairs.right, within, count)
    blocks = reading.blocks.tolist()
    met = Counter((chains.of(m), block) for m in chains.mentions for block in blocks[m.id])
    means = {
        mention: inside[mention.id] / partners
        for mention in chains.mentions
        if not mention.is_pronoun
        and (partners := sum(met[chains.of(mention), block] - 1 for block in blocks[mention.id]))
    }
    best: dict[Cluster, float] = {}
    for mention, mean in means.items():
        best[chains.of(mention)] = max(best.get(chains.of(mention), _LEAST), mean)
    for mention, mean in means.items():
        odds = (mean + _LEAST) / (1 - mean + _LEAST)
        yield mention, {"mean": math.log(odds), "typical": mean / best[chains.of(mention)]}
