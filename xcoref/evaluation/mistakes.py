"""The error analysis of one system, as tables."""

from __future__ import annotations

from collections.abc import Sequence

from xcoref.evaluation.analysis import Verdict, auroc, examples, judge_merges, memberships, missed_merges
from xcoref.evaluation.comparison import Comparison
from xcoref.evaluation.metrics import chains_of
from xcoref.evaluation.tables import Row, Share, Table

JUDGING = (
    "A merge is right if the commonest gold chain is the same on both its sides. "
    "Merges between unlabelled mentions are not judged."
)


def error_tables(comparison: Comparison, label: str, limit: int) -> list[Table]:
    verdicts = [verdict for outcome in comparison.outcomes[label] for verdict in judge_merges(outcome)]
    return [
        _rules(comparison, label, verdicts),
        _false_merges(comparison, label, verdicts, limit),
        _missed_merges(comparison, label, limit),
    ]


def precision_cells(verdicts: Sequence[Verdict]) -> Row:
    right = sum(verdict.right for verdict in verdicts)
    return {
        "Merges judged": len(verdicts),
        "Merge precision": 100 * right / len(verdicts) if verdicts else None,
    }


def confidence_cells(comparison: Comparison, label: str) -> Row:
    """How well low confidence points to the mentions that are in the wrong chain."""
    cases = [case for outcome in comparison.outcomes[label] for case in memberships(outcome)]
    area = auroc(cases)
    wrong = sum(is_wrong for _, is_wrong in cases)
    return {"Mentions": len(cases), "Wrong": wrong, "AUROC": None if area is None else Share(area)}


def confidence_table(comparison: Comparison) -> Table:
    rows: list[Row] = [
        {"Method": label, **confidence_cells(comparison, label)} for label in comparison.outcomes
    ]
    how = (
        "A mention is wrong if it is not in the commonest gold chain of its predicted chain. AUROC is the "
        "chance that a wrong mention has less confidence than a right one; guessing gives 0.50."
    )
    return comparison.table("confidence", "Confidence", rows, how)


def _rules(comparison: Comparison, label: str, verdicts: Sequence[Verdict]) -> Table:
    rows: list[Row] = []
    for group in chains_of((verdict, (verdict.merge.sieve, verdict.merge.rule)) for verdict in verdicts):
        merge, misplaced = group[0].merge, sum(v.misplaced for v in group if not v.right)
        rows.append(
            {"Sieve": merge.sieve, "Rule": merge.rule, **precision_cells(group), "Misplaced": misplaced}
        )
    rows.sort(key=lambda row: (str(row["Sieve"])[:1].isupper(), str(row["Sieve"]), str(row["Rule"])))
    return comparison.table("rules", f"Rules of {label}", rows, JUDGING)


def _false_merges(comparison: Comparison, label: str, verdicts: Sequence[Verdict], limit: int) -> Table:
    rows: list[Row] = []
    for verdict in sorted((v for v in verdicts if not v.right), key=lambda v: -v.misplaced)[:limit]:
        merge = verdict.merge
        row: Row = {"Misplaced": verdict.misplaced, "Sieve": merge.sieve, "Rule": merge.rule}
        row |= {"Score": Share(merge.score), "Document": verdict.smaller[0].doc}
        row |= {"Mention": verdict.smaller[0].text, "Its gold chain": _short(verdict.smaller[1])}
        row |= {"Joined to": verdict.larger[0].text, "That gold chain": _short(verdict.larger[1])}
        rows.append(row)
    how = '"Misplaced" counts the mentions that the merge brought into a chain of another gold label.'
    return comparison.table("false-merges", f"Worst false merges of {label}", rows, how)


def _missed_merges(comparison: Comparison, label: str, limit: int) -> Table:
    misses = [miss for outcome in comparison.outcomes[label] for miss in missed_merges(outcome)]
    rows: list[Row] = [
        {
            "Apart": len(miss.apart),
            "Cause": "not merged" if miss.found else "not found",
            "Gold chain": _short(miss.chain),
            "Document": miss.apart[0].doc,
            "Mentions": examples(miss.apart),
            "Main part": len(miss.main),
            "Its mentions": examples(miss.main),
        }
        for miss in sorted(misses, key=lambda miss: -len(miss.apart))[:limit]
    ]
    how = '"Apart" counts mentions that lie outside the predicted chain which holds most of their gold chain.'
    return comparison.table("missed-merges", f"Largest missed merges of {label}", rows, how)


def _short(chain: str) -> str:
    return chain.partition("/")[2] or chain or "(unlabelled)"
