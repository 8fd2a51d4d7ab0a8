"""What clustering in blocks costs the default method in accuracy."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from unittest.mock import patch

from benchmark_tools import Bench
from xcoref.methods.default.identity import linkage
from xcoref.methods.default.refined import families

from xcoref.cascade import strategies
from xcoref.config import Settings
from xcoref.evaluation.protocol import Protocol, load_corpus, make_units
from xcoref.evaluation.scoring import measure, pooled
from xcoref.evaluation.systems import Runner, System

SCALES = {"No blocks": 10**6, "Default": 1, "A quarter of the size": 0.25}
_LIMITS = ((strategies, "EXACT_ROWS"), (families, "_BLOCK"), (linkage, "BLOCK"))
_CASES = (
    (Protocol("newswcl50"), "newswcl50", "concept"),
    (Protocol("newswcl50", mentions="found"), "newswcl50", "concept"),
    (Protocol("ecb+"), "ecb-plus", "identity"),
)
_ARTICLES = 200


def block_scores(bench: Bench) -> Iterator[list[str]]:
    runner = Runner()
    for protocol, name, granularity in _CASES:
        corpus = load_corpus(protocol, bench.corpus(name))
        merged = tuple(replace(document, topic="all") for document in corpus.documents[:_ARTICLES])
        units = make_units(replace(corpus, documents=merged), protocol)
        row = [f"{protocol.title}, {len(merged)} articles", f"`{granularity}`", protocol.headline]
        for scale in SCALES.values():
            with ExitStack() as changed:
                for module, limit in _LIMITS:
                    changed.enter_context(patch.object(module, limit, int(scale * getattr(module, limit))))
                outcomes = runner.run(System("xcoref", Settings(granularity=granularity)), units, protocol)
            row.append(f"{100 * pooled(measure(outcomes, protocol).values()).headline(protocol):.1f}")
        yield row
