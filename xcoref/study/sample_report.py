"""The scores of filled checking sheets, as lines of text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

_DISPUTED_SHOWN = 40


def score_lines(scores: Mapping[str, Any]) -> Iterator[str]:
    of_concept = scores["field"] == "concept"
    subject = f"“{scores['concept']}”" if of_concept else f"The {scores['field']} of “{scores['concept']}”"
    yield f"{subject}, seed {scores['seed']}. Intervals are 95%."
    for coder in scores["coders"]:
        yield f"\n{coder['coder']}"
        counts = ("yes" if of_concept else "right") + " for {yes:,} of {answered:,}, drawn from {size:,}"
        yield from (f"  {name:22}{counts.format(**pool)}" for name, pool in coder["pools"].items())
        yield from _of_concept(coder) if of_concept else _of_values(coder)
        if coder["unanswered"]:
            yield f"  {'left out':22}{coder['unanswered']:,} without an answer"
    for pair in scores["agreement"]:
        yield f"\nAgreement of {' and '.join(pair['coders'])}, on {pair['rows']:,} rows"
        why = "every answer is the same" if pair["rows"] else "no row has both answers"
        yield _figure("same answer", pair["observed"], why)
        yield _figure("Cohen's kappa", pair["kappa"], why, ".2f")
        yield _figure("Krippendorff's alpha", pair["alpha"], why, ".2f")
        if disputed := pair["disputed"]:
            more = ", …" * (len(disputed) > _DISPUTED_SHOWN)
            yield f"  {'disputed rows':22}{', '.join(disputed[:_DISPUTED_SHOWN])}{more}"
    if of_concept:
        yield "\nRecall counts only the misses in the pools above, so true recall may be lower."


def _of_concept(coder: Mapping[str, Any]) -> Iterator[str]:
    yield _figure("precision", coder["precision"], "no mention of the concept has an answer")
    for part in ("listed", "found") if "precision_listed" in coder else ():
        yield _figure(f"  of those {part}", coder[f"precision_{part}"], "none has an answer")
    yield _figure("recall", coder["recall"], "it needs answers in every pool, and a yes among them")


def _of_values(coder: Mapping[str, Any]) -> Iterator[str]:
    yield _figure("accuracy", coder["accuracy"], "it needs answers for every value")
    for value, figures in coder["values"].items():
        yield _figure(f"precision, {value}", figures["precision"], "no such row has an answer")
        yield _figure(
            f"recall, {value}", figures["recall"], "it needs answers for every value, and this one among them"
        )


def _figure(name: str, estimate: Mapping[str, float] | None, why_not: str, form: str = ".1%") -> str:
    if estimate is None:
        return f"  {name:22}unknown: {why_not}"
    return f"  {name:22}{estimate['value']:{form}} ({estimate['low']:{form}} to {estimate['high']:{form}})"
