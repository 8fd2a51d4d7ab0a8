"""A result packed for the report. assets/data.js unpacks it; the page counts, since corrections change it."""

from __future__ import annotations

import json
import math
from collections.abc import Hashable
from typing import Any

from xcoref.records.intake import flagged, left_out, set_aside
from xcoref.records.result import Result
from xcoref.records.wording import TYPE_LABELS, count_words, spelling, wording
from xcoref.writing.tables import columns_of


class _Numbering(dict[Any, int]):
    """Gives each new key the next number, so that what repeats is stored once."""

    def __missing__(self, key: Hashable) -> int:
        self[key] = number = len(self)
        return number


def report_data(result: Result) -> dict[str, Any]:
    docs = {article.id: n for n, article in enumerate(result.articles)}
    outlets, groups = columns_of(result.articles, "outlet"), columns_of(result.articles, "group")
    forms, wordings, rules = _Numbering(), _Numbering(), _Numbering()
    chains = []
    for chain in result.chains:
        mentions: list[float] = []
        for m in chain.mentions:
            mentions += (m.id, docs[m.doc], m.start, m.end - m.start)
            mentions += (m.start - m.sentence_span[0], m.sentence_span[1] - m.end)
            mentions += (forms[m.text, m.head, m.modifiers, m.pronoun], _number(m.confidence))
        name_key = wordings[wording(chain.name)]
        chains.append(
            (chain.id, chain.name, name_key, chain.type, chain.page, int(chain.corrected), mentions)
        )
    merges: list[float] = []
    for merge in result.merges:
        merges += (
            merge.left,
            merge.right,
            _number(merge.score),
            rules[merge.sieve, merge.rule, merge.reason],
        )
    return {
        "topic": result.topic,
        "articles": [
            {"id": a.id, "title": a.title, "date": a.date, "text": a.text, "words": count_words(a.text)}
            | {"outlet": outlets[a.id], "group": groups[a.id], "source": a.source}
            for a in result.articles
        ],
        "grouped": any(article.group for article in result.articles),
        "outletsNamed": any(article.outlet for article in result.articles),
        "forms": [
            (wordings[wording(text)], spelling(text), head, modifiers, int(pronoun))
            for text, head, modifiers, pronoun in forms
        ],
        "chains": chains,
        "merges": merges,
        "rules": list(rules),
        "types": TYPE_LABELS,
        "intake": [vars(entry) for entry in result.intake],
        "leftOut": len(left_out(result.intake)),
        "setAside": len(set_aside(result.intake)),
        "flagged": len(flagged(result.intake)),
        "warnings": result.warnings,
        "models": dict(result.models),
        # Infinity is a fair threshold, but no browser reads it as JSON.
        "settings": json.loads(json.dumps(dict(result.settings)), parse_constant=str),
        "corrections": _described(result),
    }


def _described(result: Result) -> list[str]:
    if "corrections" not in result.settings:
        return []  # and most runs never import the corrections
    from xcoref.corrections.file import describe

    return [describe(correction) for correction in result.settings["corrections"]]


def _number(value: float) -> float:
    if not math.isfinite(value):
        return 0
    return int(value) if value == int(value) else value
