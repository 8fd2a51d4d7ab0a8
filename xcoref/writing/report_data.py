"""A result packed for the report. assets/data.js unpacks it; the page counts, since corrections change it."""

from __future__ import annotations

import json
import math
from collections.abc import Hashable
from typing import Any

from xcoref.corrections.apply import uncorrected
from xcoref.corrections.history import by_identity
from xcoref.corrections.keys import article_key, mention_keys
from xcoref.records.chains import Mention
from xcoref.records.intake import flagged, left_out, set_aside
from xcoref.records.result import Result
from xcoref.records.wording import TYPE_LABELS, count_words, spelling, wording
from xcoref.study.methods import methods_paragraph
from xcoref.writing.report_terms import Terms, senses
from xcoref.writing.tables import columns_of


class _Numbering(dict[Any, int]):
    """Gives each new key the next number, so that what repeats is stored once."""

    def __missing__(self, key: Hashable) -> int:
        self[key] = number = len(self)
        return number


def report_data(result: Result, in_corpus: bool = False) -> dict[str, Any]:
    """The page gets the chains before the user's corrections, so that it can switch any of them off."""
    base, mentions = uncorrected(result), result.mentions
    docs = {article.id: n for n, article in enumerate(result.articles)}
    outlets, groups = columns_of(result.articles, "outlet"), columns_of(result.articles, "group")
    forms, wordings, rules, speakers = _Numbering(), _Numbering(), _Numbering(), _Numbering({"": 0})
    packed: list[int] = []
    samples: dict[int, Mention] = {}
    in_doc: dict[str, list[Mention]] = {doc: [] for doc in docs}
    for m in mentions:
        form = forms[m.text, m.head, m.head_span[0] - m.start, m.modifiers, m.pronoun, m.kind]
        samples.setdefault(form, m)
        in_doc[m.doc].append(m)
        packed += (m.id, docs[m.doc], m.start, m.end - m.start)
        packed += (m.start - m.sentence_span[0], m.sentence_span[1] - m.end)
        packed += (form, m.quoted + 2 * m.scare_quoted + 4 * m.applied, speakers[m.speaker])
    terms = Terms(result)
    described = [
        (wordings[wording(m.text)], spelling(m.text), *terms.of(m), int(m.pronoun), int(m.kind == "event"))
        for m in samples.values()
    ]
    judgement = result.judgement
    unjudged = result.unedited if judgement and judgement.placements else None
    layouts = [_layout(one, rules) for one in (base, unjudged) if one]
    return {
        "topic": result.topic,
        "inCorpus": in_corpus,
        "articles": [
            {"id": a.id, "title": a.title, "date": a.date, "text": a.text, "words": count_words(a.text)}
            | {"outlet": outlets[a.id], "group": groups[a.id], "source": a.source}
            | {"key": article_key(a.text), "keys": "".join(mention_keys(a.text, in_doc[a.id]))}
            for a in result.articles
        ],
        "grouped": any(article.group for article in result.articles),
        "outletsNamed": any(article.outlet for article in result.articles),
        "mentions": packed,
        "forms": described,
        "senses": {head: senses(head) for _, _, head, *_ in described if senses(head)},
        "wordings": list(wordings),
        "speakers": list(speakers),
        "layouts": layouts,
        "rules": list(rules),
        "judge": judgement
        and {"model": judgement.model, "failure": judgement.failure}
        | {"placements": [vars(placement) for placement in judgement.placements]},
        "methods": methods_paragraph([result]),
        "types": TYPE_LABELS,
        "intake": [vars(entry) for entry in result.intake],
        "leftOut": len(left_out(result.intake)),
        "setAside": len(set_aside(result.intake)),
        "flagged": len(flagged(result.intake)),
        "warnings": result.warnings,
        "models": dict(result.models),
        # Infinity is a fair threshold, but no browser reads it as JSON.
        "settings": json.loads(json.dumps(dict(result.settings)), parse_constant=str),
        "correctionIds": list(by_identity(result.settings.get("corrections", ()))),
        "fixedIds": list(by_identity(base.settings.get("corrections", ()))),
    }


def _layout(result: Result, rules: _Numbering) -> dict[str, Any]:
    """How one version of the result groups the mentions."""
    referents, chains = _Numbering(), []
    for chain in result.chains:
        members: list[float] = []
        for m in chain.mentions:
            members += (m.id, _number(m.confidence), referents[m.referent, m.referent_name])
        chains.append((chain.id, chain.name, chain.type, chain.page, int(chain.corrected), members))
    merges: list[float] = []
    for merge in result.merges:
        merges += (
            merge.left,
            merge.right,
            _number(merge.score),
            rules[merge.sieve, merge.rule, merge.reason],
        )
    return {"chains": chains, "merges": merges, "referents": list(referents)}


def _number(value: float) -> float:
    if not math.isfinite(value):
        return 0
    return int(value) if value == int(value) else value
