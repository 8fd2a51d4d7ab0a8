"""Outcomes to scores under a protocol: by unit, by gold type, pooled, and compared."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple

import numpy as np

from xcoref.evaluation.concepts import Concepts, concept_scores
from xcoref.evaluation.items import Item, Outcome
from xcoref.evaluation.metrics import Scores, Tally, chains_of, score
from xcoref.evaluation.protocol import Protocol

RESAMPLES = 10_000


@dataclass(frozen=True)
class Measure(Tally):
    scores: Scores = Scores()
    concepts: Concepts = Concepts()

    def headline(self, protocol: Protocol) -> float:
        return self.concepts.f1 if protocol.concepts_only else self.scores.conll


class Difference(NamedTuple):
    """How far one system's headline score lies above another's."""

    pooled: float
    low: float  # the 95% interval
    high: float
    better: int  # units
    worse: int
    least: float  # the pooled difference when any one unit is left out
    most: float


def measure(
    outcomes: Sequence[Outcome], protocol: Protocol, gold_type: str | None = None
) -> dict[str, Measure]:
    """The counts of each scoring unit. ``gold_type`` keeps the key's mentions of one type."""
    if protocol.scope == "corpus":
        key, response = [m for o in outcomes for m in o.key], [m for o in outcomes for m in o.response]
        outcomes = [Outcome("corpus", key, response)]
    return {outcome.unit: _measure(outcome, protocol, gold_type) for outcome in outcomes}


def pooled(measures: Iterable[Measure]) -> Measure:
    return sum(measures, Measure())


def _measure(outcome: Outcome, protocol: Protocol, gold_type: str | None) -> Measure:
    found = [m for m in outcome.response if m.scored]
    concepts = Concepts()
    if protocol.mentions == "found":
        by_chain = concept_scores(outcome.key, found)
        types = {
            chain[0].chain: Counter(m.type for m in chain).most_common(1)[0][0]
            for chain in _chains(outcome.key)
        }
        concepts = sum((c for chain, c in by_chain.items() if gold_type in (None, types[chain])), concepts)
    key, response = _chains(outcome.key, protocol.singletons), _chains(found, protocol.singletons)
    if gold_type is not None:
        # As in the XCoref paper's Table 3: a predicted chain that holds such a mention keeps all its members.
        key = [[m for m in chain if m.type == gold_type] for chain in key]
        kept = {m.position for chain in key for m in chain}
        response = [chain for chain in response if any(m.position in kept for m in chain)]
    positions = ([[m.position for m in chain] for chain in chains] for chains in (key, response))
    return Measure(score(*positions), concepts)


def _chains(mentions: Iterable[Item], singletons: bool = True) -> list[list[Item]]:
    return [chain for chain in chains_of((m, m.chain) for m in mentions) if singletons or len(chain) > 1]


def compare(system: Sequence[Measure], baseline: Sequence[Measure], protocol: Protocol) -> Difference:
    """A paired bootstrap over two or more units: both systems are pooled over the same draws."""
    n = len(system)

    def difference(weights: np.ndarray) -> np.ndarray:
        return _headlines(system, weights, protocol) - _headlines(baseline, weights, protocol)

    draws = np.random.default_rng(0).multinomial(n, np.full(n, 1 / n), RESAMPLES)
    low, high = np.percentile(difference(draws), [2.5, 97.5])
    each, without = difference(np.eye(n)).round(9), difference(1 - np.eye(n))
    whole = float(difference(np.ones((1, n)))[0])
    better, worse = int((each > 0).sum()), int((each < 0).sum())
    return Difference(
        whole, float(low), float(high), better, worse, float(without.min()), float(without.max())
    )


def _headlines(measures: Sequence[Measure], weights: np.ndarray, protocol: Protocol) -> np.ndarray:
    """The pooled headline score for each row of weights over the units."""
    if protocol.concepts_only:
        return _ratio(*(weights @ np.array([(m.concepts.f1s, m.concepts.chains) for m in measures])).T)
    counts = np.array([astuple(m.scores)[:3] for m in measures], dtype=float)  # unit, metric, count
    recalled, key, correct, response = np.einsum("wu,umc->cwm", weights, counts)
    recall, precision = _ratio(recalled, key), _ratio(correct, response)
    return _ratio(2 * recall * precision, recall + precision).mean(axis=1)


def _ratio(numerator: np.ndarray, denominator: np.ndarray) -> np.ndarray:
    return numerator / np.where(denominator == 0, 1, denominator)
