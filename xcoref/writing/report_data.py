"""A result packed for the story's page. assets/story/data.js unpacks it, and only counts what it is given."""

from __future__ import annotations

import json
import math
from functools import cache, lru_cache
from typing import Any

from xcoref.core.records.chains import Mention
from xcoref.core.records.intake import flagged, left_out, set_aside
from xcoref.core.records.result import Result
from xcoref.core.records.wording import TYPE_LABELS, count_words, spelling, wording
from xcoref.edits.corrections.review import review
from xcoref.study.labels import label_parts
from xcoref.study.methods import methods_paragraph
from xcoref.study.sources import Sources
from xcoref.writing.page import Numbering
from xcoref.writing.tables import columns_of

_UNSHOWN_SETTINGS = ("corrections", "codebook")


def report_data(result: Result, in_corpus: bool = False) -> dict[str, Any]:
    outlets, groups = columns_of(result.articles, "outlet"), columns_of(result.articles, "group")
    judgement, rules = result.judgement, Numbering()
    sieved = result.unedited if judgement and judgement.placements else None
    settings = {key: value for key, value in result.settings.items() if key not in _UNSHOWN_SETTINGS}
    return {
        "topic": result.topic,
        "inCorpus": in_corpus,
        "articles": [
            {"id": a.id, "title": a.title, "date": a.date, "text": a.text, "words": count_words(a.text)}
            | {"outlet": outlets[a.id], "group": groups[a.id]}
            for a in result.articles
        ],
        "grouped": any(article.group for article in result.articles),
        "outletsNamed": any(article.outlet for article in result.articles),
        **_mentions(result),
        "layout": _layout(result, rules),
        "sieved": sieved and _layout(sieved, rules),
        "rules": list(rules),
        "suggestions": [(s.left, s.right, _share(s.probability)) for s in result.suggestions],
        "judge": judgement
        and {"model": judgement.model, "placements": [vars(one) for one in judgement.placements]},
        **review(result),
        "methods": methods_paragraph([result]),
        "types": TYPE_LABELS,
        "intake": [vars(entry) for entry in result.intake],
        "leftOut": len(left_out(result.intake)),
        "setAside": len(set_aside(result.intake)),
        "flagged": len(flagged(result.intake)),
        "warnings": result.warnings,
        "models": dict(result.models),
        # Infinity is a fair threshold, but no browser reads it as JSON.
        "settings": json.loads(json.dumps(settings), parse_constant=str),
    }


def _mentions(result: Result) -> dict[str, Any]:
    """Each mention's place, the numbers of its form and of its facts, and its probabilities."""
    docs = {article.id: n for n, article in enumerate(result.articles)}
    words, forms, facts = Numbering({"": 0}), Numbering(), Numbering()
    name, rows = cache(Sources([result]).name), []
    for m in result.mentions:
        start, end = m.sentence_span
        place = m.id, docs[m.doc], m.start, m.end - m.start, m.start - start, end - m.end
        form = forms[int(m.pronoun), *map(words.__getitem__, _form(m))]
        speaker = m.speaker and name(result.topic, m.speaker)
        fact = facts[m.voice, m.quoted, m.scare_quoted, m.reported, speaker, m.applied, m.tone, m.portrayal]
        measured = [m.reported_probability, m.tone_probability, m.portrayal_probability]
        while measured and measured[-1] is None:
            measured.pop()
        rows.append((*place, form, fact, *[None if p is None else _share(p) for p in measured]))
    return {"mentions": rows, "words": list(words), "forms": list(forms), "facts": list(facts)}


def _form(mention: Mention) -> tuple[str, ...]:
    modifiers, noun, label = label_parts(mention)
    return spelling(mention.text), wording(mention.text), label, noun, *modifiers


def _layout(result: Result, rules: Numbering) -> dict[str, Any]:
    """How one version of the result groups the mentions. Only a chain with several referents lists them."""
    chains = []
    for chain in result.chains:
        referents = Numbering()
        members = [
            value
            for m in chain.mentions
            for value in (m.id, _share(m.confidence), referents[m.referent, m.referent_name])
        ]
        several = list(referents) if len(referents) > 1 else []
        chains.append((chain.id, chain.name, chain.type, chain.page, int(chain.corrected), members, several))
    merges = [(m.left, m.right, _share(m.score), rules[m.sieve, m.rule, m.reason]) for m in result.merges]
    return {"chains": chains, "merges": merges}


@lru_cache(maxsize=1 << 14)
def _share(value: float) -> int:
    """In thousandths, rounded down so that nothing uncertain becomes certain."""
    return math.floor(round(1000 * value, 6)) if math.isfinite(value) else 0
