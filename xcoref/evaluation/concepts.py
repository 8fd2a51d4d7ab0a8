"""Concept F1: how right and how complete a story's main chains are when mentions are found in raw text."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from xcoref.evaluation.items import Item, near_matches
from xcoref.evaluation.metrics import Tally, best_pairs, dice

MIN_MENTIONS = 5


@dataclass(frozen=True)
class Concepts(Tally):
    """Sums over gold chains, so that topics pool by addition. Each score is a mean over the chains."""

    chains: int = 0
    precisions: float = 0.0
    recalls: float = 0.0
    f1s: float = 0.0

    @property
    def precision(self) -> float:
        return self.precisions / max(self.chains, 1)

    @property
    def recall(self) -> float:
        return self.recalls / max(self.chains, 1)

    @property
    def f1(self) -> float:
        return self.f1s / max(self.chains, 1)


def concept_scores(key: Iterable[Item], response: Iterable[Item]) -> dict[str, Concepts]:
    """The scores of each gold chain of five mentions or more. Pronouns count on neither side.

    Gold and predicted chains are paired one to one, for the highest total F1.
    """
    gold = [m for m in key if not m.is_pronoun]
    predicted = [m for m in response if not m.is_pronoun]
    gold_size = {chain: n for chain, n in Counter(m.chain for m in gold).items() if n >= MIN_MENTIONS}
    predicted_size = Counter(m.chain for m in predicted)
    rows = {chain: i for i, chain in enumerate(gold_size)}
    columns = {chain: j for j, chain in enumerate(predicted_size)}
    hits = {(rows[g], columns[p]): n for (g, p), n in _hits(gold, predicted).items() if g in rows}
    names, row_sizes, column_sizes = list(rows), list(gold_size.values()), list(predicted_size.values())
    scores = dict.fromkeys(names, Concepts(1))
    for (i, j), f1 in best_pairs(dice(hits, row_sizes, column_sizes)).items():
        scores[names[i]] = Concepts(1, hits[i, j] / column_sizes[j], hits[i, j] / row_sizes[i], f1)
    return scores


def _hits(gold: Sequence[Item], predicted: Sequence[Item]) -> dict[tuple[str, str], int]:
    """For each pair of chains, how many of their mentions match. Within a pair, a mention serves once."""
    used: dict[tuple[str, str], tuple[set[int], set[int]]] = defaultdict(lambda: (set(), set()))
    for i, j in near_matches(gold, predicted):
        golds, predictions = used[gold[i].chain, predicted[j].chain]
        if i not in golds and j not in predictions:
            golds.add(i)
            predictions.add(j)
    return {pair: len(golds) for pair, (golds, _) in used.items()}
