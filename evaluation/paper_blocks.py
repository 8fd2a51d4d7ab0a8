"""What clustering in blocks costs ``--method paper``: the table in docs/reference/paper-method.md.

Each corpus is resolved as one topic, with exact clustering, the default blocks, and far smaller ones.
"""

from __future__ import annotations

import argparse
from dataclasses import replace
from pathlib import Path

from xcoref.core.config import Settings
from xcoref.evaluation.protocol import Protocol, load_corpus, make_units
from xcoref.evaluation.scoring import measure, pooled
from xcoref.evaluation.systems import Runner, System
from xcoref.methods.cascade import strategies
from xcoref.methods.paper.sieves.groups import sieve

# The most rows of S5, and points of S4, in one block.
LIMITS = {"Exact": (10**9, 10**9), "Default": (strategies.EXACT_ROWS, sieve.MAX_POINTS), "Small": (256, 375)}
CASES = (
    (Protocol("newswcl50"), "newswcl50"),
    (Protocol("newswcl50", mentions="found"), "newswcl50"),
    (Protocol("ecb+"), "ecb-plus.zip"),
)
ARTICLES = 500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with newswcl50/ and ecb-plus.zip")
    data = parser.parse_args().data
    runner, system = Runner(), System("paper", Settings(method="paper"))
    print("| One topic | Score |", " | ".join(LIMITS), "|\n|---|---|---|---|---|")
    for protocol, name in CASES:
        corpus = load_corpus(protocol, data / name)
        documents = tuple(replace(document, topic="all") for document in corpus.documents[:ARTICLES])
        units = make_units(replace(corpus, documents=documents), protocol)
        scores = []
        for limits in LIMITS.values():
            strategies.EXACT_ROWS, sieve.MAX_POINTS = limits
            outcomes = runner.run(system, units, protocol)
            scores.append(f"{100 * pooled(measure(outcomes, protocol).values()).headline(protocol):.1f}")
        print(f"| {protocol.title}, {len(documents)} articles | {protocol.headline} | {' | '.join(scores)} |")


if __name__ == "__main__":
    main()
