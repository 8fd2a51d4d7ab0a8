"""Error analysis: which merges were wrong, which were missed, and whether confidence points to errors."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from xcoref.core.records.chains import Merge
from xcoref.evaluation.items import Item, Outcome, near_matches, one_to_one
from xcoref.evaluation.metrics import chains_of

UNLABELLED = ""


class Verdict(NamedTuple):
    """A merge, judged by the commonest gold chain on each side of it."""

    unit: str
    merge: Merge
    larger: tuple[Item, str]  # the linked mention, and its side's gold chain
    smaller: tuple[Item, str]
    misplaced: int  # mentions of the smaller side that are not in the larger side's gold chain

    @property
    def right(self) -> bool:
        return self.larger[1] == self.smaller[1]


class Miss(NamedTuple):
    """Part of a gold chain that lies outside the predicted chain which holds most of it."""

    unit: str
    chain: str
    main: list[Item]
    apart: list[Item]
    found: bool  # false if no predicted mention covers these


def gold_labels(outcome: Outcome) -> list[str | None]:
    """The gold chain of each predicted mention. None where the key cannot say: it may skip pronouns."""
    labels: list[str | None] = [
        UNLABELLED if m.scored and not m.is_pronoun else None for m in outcome.response
    ]
    for i, j in _matches(outcome).items():
        labels[j] = outcome.key[i].chain
    return labels


def judge_merges(outcome: Outcome) -> Iterator[Verdict]:
    """Replay the merges. One between two unlabelled sides cannot be judged and is skipped."""
    tallies = [Counter([] if label is None else [label]) for label in gold_labels(outcome)]
    chains = DisjointSet(range(len(tallies)))
    for merge in outcome.merges:
        ends = sorted((merge.left, merge.right), key=lambda n: -tallies[chains[n]].total())
        larger, smaller = (tallies[chains[n]] for n in ends)
        # Where a side is evenly split, the merge gets the benefit of the doubt.
        label = _commonest(larger, smaller)
        other = _commonest(smaller, Counter([label]))
        if smaller and (label or other):
            a, b = (outcome.response[ends[0]], label), (outcome.response[ends[1]], other)
            yield Verdict(outcome.unit, merge, a, b, smaller.total() - smaller[label])
        larger.update(smaller)
        chains.merge(merge.left, merge.right)
        tallies[chains[merge.left]] = larger


def missed_merges(outcome: Outcome) -> Iterator[Miss]:
    matches = _matches(outcome)
    for chain in chains_of((i, m.chain) for i, m in enumerate(outcome.key)):
        name = outcome.key[chain[0]].chain
        pieces = chains_of(
            (outcome.key[i], outcome.response[matches[i]].chain) for i in chain if i in matches
        )
        main, *others = sorted(pieces, key=len, reverse=True) or [[]]
        for piece in others:
            yield Miss(outcome.unit, name, main, piece, found=True)
        if unfound := [outcome.key[i] for i in chain if i not in matches]:
            yield Miss(outcome.unit, name, main, unfound, found=False)


def memberships(outcome: Outcome) -> Iterator[tuple[float, bool]]:
    """Each mention's confidence and whether it is wrong, in chains that mostly match a gold chain."""
    labelled = zip(outcome.response, gold_labels(outcome), strict=True)
    for chain in chains_of(((m, label), m.chain) for m, label in labelled if label is not None):
        commonest = _commonest(Counter(label for _, label in chain))
        if len(chain) > 1 and commonest != UNLABELLED:
            yield from ((m.confidence, label != commonest) for m, label in chain)


def auroc(cases: Sequence[tuple[float, bool]]) -> float | None:
    """The chance that a wrong mention has less confidence than a right one. Ties count half."""
    from sklearn.metrics import roc_auc_score

    right = [not is_wrong for _, is_wrong in cases]
    return float(roc_auc_score(right, [confidence for confidence, _ in cases])) if len({*right}) > 1 else None


def _matches(outcome: Outcome) -> dict[int, int]:
    """The predicted mention that stands for each gold mention, one to one."""
    near = near_matches(outcome.key, outcome.response)
    return one_to_one((i, j) for i, j in near if outcome.response[j].scored)


def _commonest(tally: Counter[str], tie_break: Counter[str] | None = None) -> str:
    ties = tie_break or Counter()
    return max(tally, key=lambda label: (tally[label], ties[label], label), default=UNLABELLED)


def examples(mentions: Sequence[Item], n: int = 3) -> str:
    """The commonest wordings of some mentions."""
    return " / ".join(text for text, _ in Counter(m.text for m in mentions).most_common(n))
