"""Regenerate docs/reference/results.md: python evaluation/results.py [DATA]

DATA holds stories/{wide,newswcl50r,gvc}.jsonl, newswcl50/ and ecb-plus/; the last two may be zips. The page's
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

from fit_weights import SAMPLES as FITTED
from results_paper import GROUPS, METHODS, STAGES

from xcoref._version import __version__
from xcoref.atomic import write_text
from xcoref.config import Settings, make_settings
from xcoref.errors import XcorefError
from xcoref.evaluation.comparison import Comparison, concept_cells
from xcoref.evaluation.items import Outcome
from xcoref.evaluation.mistakes import confidence_cells
from xcoref.evaluation.protocol import Protocol, load_corpus, make_units
from xcoref.evaluation.scoring import Measure
from xcoref.evaluation.systems import Runner, System
from xcoref.evaluation.tables import Row, Table, markdown
from xcoref.evaluation.trust import Trust, trust
from xcoref.methods.default.method import ADDITIONS
from xcoref.methods.default.weights import weights
from xcoref.pipeline.process import tune_process

log = logging.getLogger("results")
HERE = Path(__file__).resolve().parent
PAGE = HERE.parent / "docs" / "reference" / "results.md"
MAIN = ("lemma", "xcoref")
WITH_VECTORS = ("tca", "tca-preproc", "paper-interm", "paper")


class Task:
    """One protocol on one corpus. Each system runs on it once, however many tables show it."""

    def __init__(
        self, runner: Runner, protocol: Protocol, path: Path, first: int | None, **options: str
    ) -> None:
        self.runner, self.protocol, self.options = runner, protocol, options
        path = path if path.exists() or path.suffix else path.with_suffix(".zip")
        self.units = make_units(load_corpus(protocol, path), protocol)[:first]
        self._outcomes: dict[str, list[Outcome]] = {}

    def system(self, method: str, name: str = "", **options: Any) -> System:
        return System(name or method, make_settings({**self.options, "method": method, **options}))

    def compare(self, *systems: System | str) -> Comparison:
        outcomes = {}
        for given in systems:
            system = self.system(given) if isinstance(given, str) else given
            if (settings := repr(system.settings)) not in self._outcomes:
                log.info("%4.0f s  %s: %s", time.process_time(), self.protocol.title, system.label)
                self._outcomes[settings] = self.runner.run(system, self.units, self.protocol)
            outcomes[system.name] = self._outcomes[settings]
        return Comparison(self.protocol, self.units, outcomes)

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
            {"Stories": name, **only(task.compare(*MAIN).difference("xcoref", "lemma"), *columns)}
            for name, task in tasks.items()
        ]
    )


def by_type(tasks: Tasks) -> str:
    types = Counter(m.type for task in tasks.values() for unit in task.units for m in unit.key)
    rows: list[Row] = []
    for kind, _ in types.most_common():
        row: Row = {"Type": kind}
        for name, task in tasks.items():
            for method in MAIN:
                concepts = task.compare(method).of_type(method, kind).concepts
                row[f"{name}: concepts"] = concepts.chains
                row[f"{name}: {method}"] = concept_cells(concepts).get("Concept F1")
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


def beside_paper(method: str, vectors: str, ours: Measure | None) -> Row:
    row: Row = {"Method": method, **(f1s(ours) if ours else {})}
    published = METHODS.get((method, "" if method == "lemma" else vectors), [None] * 4)
    names = (f"Published {name}" for name in ("MUC", "B3", "CEAF-e", "CoNLL"))
    return row | dict(zip(names, published, strict=True))


def gold_scores(gold: Task) -> str:
    methods = ("lemma", "EeCDCR", *WITH_VECTORS, "xcoref")
    return table([beside_paper(m, "glove", None if m == "EeCDCR" else gold.total(m)) for m in methods])


def other_vectors(gold: Task, names: Sequence[str]) -> str:
    systems = [gold.system(method, embeddings=name) for name in names for method in WITH_VECTORS]
    gold.runner.check(systems)
    rows: list[Row] = []
    for system in systems:
        vectors, total = system.settings.embeddings, gold.compare(system).total(system.name)
        rows.append({"Vectors": vectors, **beside_paper(system.name, vectors, total)})
    return table(rows)


def stages(gold: Task) -> str:
    rows: list[Row] = []
    for method, published in STAGES.items():
        outcomes = gold.runner.stages(gold.system(method), gold.units, gold.protocol)
        after = Comparison(gold.protocol, gold.units, outcomes)
        totals = [*map(after.total, outcomes), after.of_type(list(outcomes)[4], "GROUP")]
        ours = [100 * total.scores.conll for total in totals]
        columns = "First pass", "S1", "S2", "S3", "S4", "S5", "Groups"
        for side, figures in (("ours", ours), ("published", [*published, GROUPS[method]])):
            rows.append({"Method": f"{method}, {side}", **dict(zip(columns, figures, strict=True))})
    return table(rows)


def identity(tasks: Tasks) -> str:
    return table(
        [
            {"Mentions": name, "Method": method, **f1s(task.total(method))}
            for name, task in tasks.items()
            for method in MAIN
        ]
    )


def additions(task: Task) -> str:
    rows: list[Row] = []
    for name, options in ADDITIONS.items():
        comparison = task.compare("xcoref", task.system("xcoref", name, **options))
        change = only(comparison.difference("xcoref", name), "Change", "Better in", "Worse in")
        figures = sum(map(trust, comparison.outcomes[name]), Trust()).cells()
        without = {f"{column} without it": figures[column] for column in ("Fused %", "Loaded found %")}
        rows.append({"Addition": name, **change, **without})
    return table(rows)


def page(data: Path, first: int | None) -> str:
    runner, stories = Runner(), data / "stories"

    def task(protocol: Protocol, path: Path, **options: str) -> Task:
        return Task(runner, protocol, path, first, **options)

    raw = Protocol("stories", mentions="found")
    wide = {split: task(replace(raw, split=split), stories / "wide.jsonl") for split in ("check", "read")}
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
    runner.check(gold.system("xcoref", **options) for options in ADDITIONS.values())
    parts = {
        "version": __version__,
        "parser": runner.models.parser(Settings()).name,
        "weights": str(sum(len(weights()[name]) for name in FITTED)),
        "wide_sizes": sizes({f"`{name}`": task for name, task in wide.items()}),
        "wide": concept_scores(wide, "Stories", *MAIN),
        "wide_differences": differences(wide),
        "wide_types": by_type(wide),
        "wide_trust": trust_figures(wide),
        "topics": ", ".join(unit.name.partition("_")[0] for unit in gold.units),
        "news_sizes": sizes(news),
        "news": concept_scores(news, "Labels", "lemma", "paper", "xcoref"),
        "mentions": f"{sum(len(unit.key) for unit in gold.units):,}",
        "gold": gold_scores(gold),
        "stages": stages(gold),
        "identity": identity(strict),
        "additions": additions(wide["read"]),
    }
    template = Template((HERE / "results_page.md").read_text(encoding="utf-8"))
    return template.substitute({name: part.strip() for name, part in parts.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("data", metavar="DATA", nargs="?", type=Path, default=HERE.parents[1] / "shared" / "data")
    add("--first", type=int, metavar="N", help="a trial: print the page for each corpus's first N stories")
    add("--vectors", metavar="NAMES", help="print only the paper's methods with these, as word2vec,fasttext")
    args = parser.parse_args()
    if args.first is not None and args.first < 1:
        parser.error("--first must be 1 or more")
    tune_process()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    try:
        if args.vectors:
            gold = Task(Runner(), Protocol("newswcl50"), args.data / "newswcl50", args.first)
            print(other_vectors(gold, args.vectors.split(",")))
        elif args.first:
            print(page(args.data, args.first))
        else:
            write_text(PAGE, page(args.data, None))
            log.info("%4.0f s  wrote %s", time.process_time(), PAGE)
    except XcorefError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
