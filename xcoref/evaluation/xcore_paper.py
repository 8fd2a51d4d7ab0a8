"""The ECB+ and LitBank figures in Tables 2 to 5 of the xCoRe paper (Martinelli et al., 2025), beside ours."""

from __future__ import annotations

import logging
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from statistics import mean

from xcoref.core.config import Settings
from xcoref.evaluation.comparison import Comparison
from xcoref.evaluation.corpora import Corpus
from xcoref.evaluation.protocol import Protocol, make_units
from xcoref.evaluation.scoring import measure, pooled
from xcoref.evaluation.systems import Experiment, Runner, System
from xcoref.evaluation.tables import Row, Table

log = logging.getLogger(__name__)

ECB = Protocol("ecb+", mentions="found", singletons=False, kind="entities", text="validated")
LITBANK = Protocol("litbank", mentions="found", unit="document")

Figures = Mapping[str, Sequence[float | None]]  # CoNLL F1 by row, then by column

_MERGINGS = {"xCoRe-append": "append", "xCoRe-m2a": "antecedents", "xCoRe": "clusters"}
_SPLITS = {"Full": 1, "2 splits": 2, "4 splits": 4, "8 splits": 8, "20 splits": 20}
_DOCUMENTS = {"1 doc": 1, "2 docs": 2, "4 docs": 4, "8 docs": 8, "Full": 0}
_ORACLES = {"xCoRe": "found", "gold mentions": "gold", "gold mentions and clusters": "clusters"}
_LITBANK_SPLIT = {
    "xCoRe-append": (78.2, 72.4, 57.3, 39.8, 27.1),
    "xCoRe-m2a": (78.0, 76.4, 75.8, 73.0, 70.3),
    "xCoRe": (78.2, 77.6, 77.1, 74.9, 72.4),
}
_ECB_SAMPLED = {
    "xCoRe-append": (55.7, 29.8, 22.8, 14.2, 11.8),
    "xCoRe-m2a": (54.8, 40.8, 39.1, 36.9, 35.1),
    "xCoRe": (58.9, 50.1, 46.8, 44.4, 40.3),
}
_ECB_SYSTEMS = {
    "Mistral-7B": (None, 20.1),
    "Llama-3x70B": (None, 22.3),
    "CDLM, more context": (None, 82.9),
    "PMCoref, more context": (35.7, 65.3),
    "PMCoref": (33.7, 63.3),
    "xCoRe": (40.3, 73.8),
    "xCoRe, pretrained on LitBank": (42.4, 74.1),
}
_LITBANK_SYSTEMS = {
    "Longdoc": (77.2,),
    "Dual-cache": (77.9,),
    "Hierarchical": (61.5,),
    "seq2seq": (77.3,),
    "Maverick": (78.0,),
    "xCoRe": (78.2,),
    "xCoRe, pretrained on ECB+": (78.0,),
}
_ECB_ORACLES = dict(zip(_ORACLES, [(40.3,), (73.8,), (77.4,)], strict=True))
_LITBANK_ORACLES = dict(zip(_ORACLES, [(78.2, 77.1), (88.2, 85.6), (100.0, 92.3)], strict=True))
_NOTE = (
    "Scores are CoNLL F1. The published ones are on the test split, with a fine-tuned DeBERTa-v3-large. "
    "The shipped weights are a small model over a frozen RoBERTa, trained on GUM, LitBank and ECB+ together, "
    "and chosen on their dev splits."
)


class XcoreExperiments:
    """One corpus under the paper's protocol. Each variation is run once, however many tables show it."""

    def __init__(self, runner: Runner, settings: Settings, corpus: Corpus, protocol: Protocol) -> None:
        self._runner, self._corpus, self._protocol = runner, corpus, protocol
        self._system = System("xcore", replace(settings, method="xcore"))
        self._cached_score = cache(self._run)
        runner.check([self._system])

    def ecb_tables(self, samples: int) -> list[Table]:
        def sampled(merging: str, size: int) -> float:
            return mean(
                self._score(merging=merging, size=size, seed=n) for n in range(samples if size else 1)
            )

        merged = {name: [sampled(way, n) for n in _DOCUMENTS.values()] for name, way in _MERGINGS.items()}
        ours = {"xCoRe": [self._score("found"), self._score("gold")]}
        oracles = {name: [self._score(given)] for name, given in _ORACLES.items()}
        drawn = f"A column of N docs is the mean over seeded draws ({samples}) of N documents a topic."
        return [
            self._table(2, "Merging strategies", list(_DOCUMENTS), merged, _ECB_SAMPLED, drawn),
            self._table(3, "Systems", ["Found mentions", "Gold mentions"], ours, _ECB_SYSTEMS),
            self._table(5, "Oracles", ["Full"], oracles, _ECB_ORACLES),
        ]

    def litbank_tables(self) -> list[Table]:
        merged = {
            name: [self._score(merging=way, splits=n) for n in _SPLITS.values()]
            for name, way in _MERGINGS.items()
        }
        oracles = {name: [self._score(given, splits=n) for n in (1, 4)] for name, given in _ORACLES.items()}
        return [
            self._table(2, "Merging strategies", list(_SPLITS), merged, _LITBANK_SPLIT),
            self._table(4, "Systems", ["Full"], {"xCoRe": [self._score()]}, _LITBANK_SYSTEMS),
            self._table(5, "Oracles", ["Full", "4 splits"], oracles, _LITBANK_ORACLES),
        ]

    def _score(
        self, given: str = "found", merging: str = "clusters", splits: int = 1, size: int = 0, seed: int = 0
    ) -> float:
        """``given`` is "found", "gold" mentions or gold "clusters". ``size`` documents are drawn a topic."""
        return self._cached_score(given, Experiment(None, merging, splits, given == "clusters"), size, seed)

    def _run(self, given: str, experiment: Experiment, size: int, seed: int) -> float:
        protocol = replace(self._protocol, mentions="found" if given == "found" else "gold")
        corpus = self._corpus
        drawn = [f"{size} a topic, draw {seed + 1}"] if size else []
        log.info("%s", ", ".join([protocol.title, *experiment.differences, *drawn]))
        if size:
            rng, topics = random.Random(seed), sorted(corpus.units("topic").items())
            pools = [sorted(documents, key=lambda d: d.article.id) for _, documents in topics]
            corpus = replace(
                corpus, documents=tuple(d for p in pools for d in rng.sample(p, min(size, len(p))))
            )
        system = replace(self._system, experiment=experiment)
        outcomes = self._runner.run(system, make_units(corpus, protocol), protocol)
        return 100 * pooled(measure(outcomes, protocol).values()).scores.conll

    def _table(
        self, number: int, title: str, columns: Sequence[str], ours: Figures, theirs: Figures, *notes: str
    ) -> Table:
        rows: list[Row] = [
            {"Model": name, "Figures": side, **dict(zip(columns, figures[name], strict=True))}
            for name in theirs
            for side, figures in (("ours (supervised)", ours), ("published", theirs))
            if name in figures
        ]
        protocol = self._protocol
        comparison = Comparison(protocol, make_units(self._corpus, protocol), {})
        gold = ["Rows and columns named gold are given the key's mentions instead."] * (number in (3, 5))
        table = comparison.table(f"table-{number}-{protocol.corpus}", "", rows, _NOTE, *notes)
        title = f"Table {number}: {title} ({protocol.corpus}, {protocol.split})"
        table = replace(table, title=title, notes=[*table.notes, *gold])
        return self._runner.annotated(table, [self._system], protocol)
