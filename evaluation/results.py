"""Regenerate docs/reference/results.md: python evaluation/results.py [DATA]

DATA holds stories/{news-dev,wide,newswcl50r,gvc}.jsonl, newsmtsc.jsonl, newswcl50/ and ecb-plus/. The page's
prose, in results_page.md, says how each table was made and never what it shows, so it holds for any figures.
"""

from __future__ import annotations

import argparse
import logging
import sys
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from string import Template
from typing import Any

import results_marks as marks

from xcoref._version import __version__
from xcoref.core.atomic import write_text
from xcoref.core.config import Settings, make_settings
from xcoref.core.errors import XcorefError
from xcoref.evaluation.comparison import Comparison, concept_cells
from xcoref.evaluation.items import Outcome
from xcoref.evaluation.mistakes import confidence_cells
from xcoref.evaluation.protocol import Protocol, load_corpus, make_units
from xcoref.evaluation.scoring import Measure
from xcoref.evaluation.systems import Runner, System
from xcoref.evaluation.tables import Row, Table, markdown
from xcoref.evaluation.trust import Trust, trust
from xcoref.methods.pipeline.process import tune_process
from xcoref.methods.pipeline.story import Pipeline
from xcoref.training.portrayals import read_portrayals

log = logging.getLogger("results")
HERE = Path(__file__).resolve().parent
PAGE = HERE.parent / "docs" / "reference" / "results.md"
NEWS_PORTRAYALS = HERE.parent / "resources" / "news-portrayals.jsonl"
# The rows of the tables, each with its settings.
SYSTEMS: dict[str, dict[str, Any]] = {
    "lemma": {"method": "lemma"},
    "paper": {"method": "paper"},
    "rules": {"evidence": "rules"},
    "default (trained)": {},
    "xcore backbone (trained)": {"backbone": "xcore"},
}
DEFAULT = "default (trained)"
MAIN = ("lemma", "rules", DEFAULT)


class Task:
    """One protocol on one corpus. Each system runs on it once, however many tables show it."""

    def __init__(
        self, runner: Runner, protocol: Protocol, path: Path, first: int | None, **options: str
    ) -> None:
        self.runner, self.protocol, self.options = runner, protocol, options
        path = path if path.exists() or path.suffix else path.with_suffix(".zip")
        self.all_units = make_units(load_corpus(protocol, path), protocol)
        self.units = self.all_units[:first]
        self._outcomes: dict[str, list[Outcome]] = {}

    def compare(self, *names: str) -> Comparison:
        for name in names:
            if name not in self._outcomes:
                log.info("%4.0f s  %s: %s", time.process_time(), self.protocol.title, name)
                system = System(name, make_settings(self.options | SYSTEMS[name]))
                self._outcomes[name] = self.runner.run(system, self.units, self.protocol)
        return Comparison(self.protocol, self.units, {name: self._outcomes[name] for name in names})

    def total(self, method: str) -> Measure:
        return self.compare(method).total(method)


Tasks = Mapping[str, Task]


def table(rows: Sequence[Row]) -> str:
    return markdown(Table("", "", rows))


def only(row: Row, *columns: str) -> Row:
    return {column: row.get(column) for column in columns}


def f1s(total: Measure) -> Row:
    scores = total.scores
    values = {"MUC": scores.muc.f1, "B3": scores.b3.f1, "CEAF-e": scores.ceafe.f1, "CoNLL": scores.conll}
    return {name: 100 * value for name, value in values.items()}


def sizes(tasks: Tasks) -> str:
    sentences = []
    for name, task in tasks.items():
        articles, concepts = sum(len(u.documents) for u in task.units), task.total("lemma").concepts.chains
        sentences.append(f"{name} has {len(task.units)} stories, {articles} articles and {concepts} concepts")
    return "; ".join(sentences) + "."


def concept_scores(tasks: Tasks, heading: str, *methods: str) -> str:
    return table(
        [
            {heading: name, "Method": method, **concept_cells(task.total(method).concepts)}
            for name, task in tasks.items()
            for method in methods
        ]
    )


def differences(tasks: Tasks) -> str:
    columns = "Change", "95% from", "95% to", "Better in", "Worse in"
    return table(
        [
            {"Stories": name, **only(task.compare(*MAIN).difference(DEFAULT, "lemma"), *columns)}
            for name, task in tasks.items()
        ]
    )


def by_type(tasks: Tasks) -> str:
    types = Counter(m.type for task in tasks.values() for unit in task.units for m in unit.key)
    rows: list[Row] = []
    for kind, _ in types.most_common():
        row: Row = {"Type": kind}
        for name, task in tasks.items():
            for method in ("lemma", DEFAULT):
                concepts = task.compare(method).of_type(method, kind).concepts
                row[f"{name}: concepts"] = concepts.chains
                row[f"{name}: {method.split()[0]}"] = concept_cells(concepts).get("Concept F1")
        rows.append(row)
    return table(rows)


def trust_figures(tasks: Tasks) -> str:
    def share(part: int, whole: int) -> str:
        return f"{100 * part / whole:.1f}% ({part}/{whole})" if whole else ""

    rows: list[Row] = []
    for name, task in tasks.items():
        for method in MAIN:
            comparison = task.compare(method)
            counts = sum(map(trust, comparison.outcomes[method]), Trust())
            f1 = counts.cells()["Institutions F1"]
            rows.append(
                {
                    "Stories": name,
                    "Method": method,
                    "Fused": share(counts.fused, counts.chains),
                    "Loaded found": share(counts.loaded_found, counts.loaded),
                    "Institutions F1": "" if f1 is None else f"{f1:.1f} ({counts.institutions})",
                    "AUROC": confidence_cells(comparison, method)["AUROC"],
                }
            )
    return table(rows)


def gold_scores(tasks: Tasks) -> str:
    return table(
        [
            {"Mentions": name, "Method": method, **f1s(task.total(method))}
            for name, task in tasks.items()
            for method in MAIN
        ]
    )


def page(data: Path, first: int | None) -> str:
    runner, stories = Runner(), data / "stories"

    def task(protocol: Protocol, path: Path, **options: str) -> Task:
        return Task(runner, protocol, path, first, **options)

    raw = Protocol("stories", mentions="found")
    modelled = {name: task(raw, stories / f"{name}.jsonl") for name in ("wide", "news-dev")}
    news = {
        "NewsWCL50": task(Protocol("newswcl50", mentions="found"), data / "newswcl50"),
        "NewsWCL50r": task(raw, stories / "newswcl50r.jsonl"),
    }
    gold = task(Protocol("newswcl50"), data / "newswcl50")
    ecb = Protocol("ecb+", "dev", singletons=False, unit="subtopic")
    strict = {
        f"ECB+ {kind}": task(replace(ecb, kind=kind), data / "ecb-plus", granularity="identity")
        for kind in ("events", "entities")
    }
    gvc = Protocol("stories", singletons=False)
    strict["GVC events"] = task(gvc, stories / "gvc.jsonl", granularity="identity")
    learned, rules = (Pipeline(Settings(evidence=one), runner.models) for one in ("learned", "rules"))
    dev = modelled["news-dev"].units
    results = {one.settings.evidence: [one.run(unit.topic) for unit in dev] for one in (learned, rules)}
    splits, wide = ("dev", "dev-multi"), modelled["wide"].units
    portrayed = read_portrayals(
        NEWS_PORTRAYALS, "dev", [u for one in modelled.values() for u in one.all_units]
    )
    whole = [*results["learned"], *(learned.run(unit.topic) for unit in wide)]
    parts = {
        "version": __version__,
        "models": ", ".join(results["learned"][0].models[name] for name in ("parser", "encoder")),
        "modelled_sizes": sizes({f"`{name}`": task for name, task in modelled.items()}),
        "modelled": concept_scores(modelled, "Stories", *MAIN),
        "differences": differences(modelled),
        "types": by_type(modelled),
        "trust": trust_figures(modelled),
        "topics": ", ".join(unit.name.partition("_")[0] for unit in gold.units),
        "news_sizes": sizes(news),
        "news": concept_scores(news, "Labels", *SYSTEMS),
        "gold": gold_scores({"NewsWCL50": gold}),
        "identity": gold_scores(strict),
        "found": table(
            [{"Evidence": name, **marks.found_mentions(dev, one)} for name, one in results.items()]
        ),
        "tone": table(marks.tone(dev, results["learned"])),
        "portrayal": table([marks.portrayal(learned, data / "newsmtsc.jsonl", one, first) for one in splits]),
        "portrayal_in_news": table(marks.portrayal_in_news(portrayed, [*dev, *wide], whole)),
        "leanings": table(marks.leanings(learned)),
        "mirrored": table(marks.mirrored(learned)),
    }
    template = Template((HERE / "results_page.md").read_text(encoding="utf-8"))
    return template.substitute({name: part.strip() for name, part in parts.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("data", metavar="DATA", nargs="?", type=Path, default=HERE.parents[1] / "shared" / "data")
    add("--first", type=int, metavar="N", help="a trial: print the page for each corpus's first N stories")
    args = parser.parse_args()
    if args.first is not None and args.first < 1:
        parser.error("--first must be 1 or more")
    tune_process()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    try:
        if args.first:
            print(page(args.data, args.first))
        else:
            write_text(PAGE, page(args.data, None))
            log.info("%4.0f s  wrote %s", time.process_time(), PAGE)
    except XcorefError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
