"""Turns a merge into a link: its rule, a score that says how often such links are right, and its reason."""

from __future__ import annotations

from collections import Counter

from xcoref.clusters import Link
from xcoref.sieves.identity.readings import Reading


def same_word(rule: str, a: Reading, b: Reading, margin: float) -> Link:
    ours, theirs = _word(a), _word(b)
    said = (
        f"both say “{ours}”" if ours.lower() == theirs.lower() else f"“{ours}” and “{theirs}” have one root"
    )
    reason = f"{said}, {_company(a, b) or 'and nothing tells them apart'}"
    return Link(a.mention, b.mention, rule, min(0.7 + margin / 2, 0.9), reason)


def like_words(rule: str, a: Reading, b: Reading, margin: float) -> Link:
    company = _company(a, b) or "in chains with like contexts"
    if a.meaning and b.meaning:
        reason = f"“{_word(a)}” and “{_word(b)}” are used alike, {company}"
    else:
        rule, reason = "like-context", f"the articles say the same of both, {company}"
    return Link(a.mention, b.mention, rule, min(0.5 + margin, 0.85), reason)


def _word(reading: Reading) -> str:
    """The word that matched, as the article has it: of "Monday night", the weekday."""
    return next((t.text for t in reading.mention.tokens if t.text.lower() == reading.key), reading.head.text)


def _company(a: Reading, b: Reading) -> str:
    """The words that the two contexts share most."""
    weights: Counter[str] = Counter()
    for feature, weight in a.context.items():
        if feature in b.context:
            weights[feature[1]] += weight * b.context[feature]  # type: ignore[assignment]
    shared = " and ".join(f"“{key}”" for key, _ in weights.most_common(2))
    return shared and f"near {shared}"
