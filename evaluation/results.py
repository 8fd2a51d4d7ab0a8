"""Regenerate docs/reference/results.md: python evaluation/results.py [DATA]

DATA holds newswcl50/ (or newswcl50.zip) and ecb-plus.zip (or ecb-plus/). The page's prose, in
results_page.md, says how each table was made and never what it shows, so it holds for any figures.
"""

from __future__ import annotations

import argparse
import logging
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from string import Template

from results_paper import TABLE_1, TABLE_2, TABLE_3, Figures

from xcoref._version import __version__
from xcoref.atomic import write_text
from xcoref.config import Settings, make_settings
from xcoref.errors import XcorefError
from xcoref.evaluation.ablation import ablate
from xcoref.evaluation.comparison import Comparison
from xcoref.evaluation.items import Outcome
from xcoref.evaluation.mistakes import confidence_cells
from xcoref.evaluation.protocol import Protocol, load_corpus, make_units
from xcoref.evaluation.scoring import Measure
from xcoref.evaluation.systems import Runner, System
from xcoref.evaluation.tables import Row, Share, Table, markdown
from xcoref.methods.default import identity_method as identity
from xcoref.methods.default import method as default
from xcoref.pipeline.process import tune_process

log = logging.getLogger("results")
HERE = Path(__file__).resolve().parent
PUBLISHED = ("lemma", "tca", "tca-preproc", "paper-interm", "paper")
F1S = ("MUC", "B3", "CEAF-e", "CoNLL")


class Task:
    """One protocol on one corpus. Each system runs on it once, however many tables show it."""

    def __init__(self, runner: Runner, protocol: Protocol, path: Path, **options: str) -> None:
        self.runner, self.protocol, self.options = runner, protocol, options
        self.units = make_units(load_corpus(protocol, path), protocol)
        self._outcomes: dict[str, list[Outcome]] = {}

    def system(self, method: str, name: str = "", **options: object) -> System:
        return System(name or method, make_settings({**self.options, "method": method, **options}))

    def compare(self, systems: Iterable[System]) -> Comparison:
        outcomes = {}
        for system in systems:
            settings = repr(system.settings)
            if settings not in self._outcomes:
                log.info("%s: %s", self.protocol.title, system.label)
                self._outcomes[settings] = self.runner.run(system, self.units, self.protocol)
            outcomes[system.label] = self._outcomes[settings]
        return Comparison(self.protocol, self.units, outcomes)

    def methods(self, *methods: str) -> Comparison:
        return self.compare(map(self.system, methods))

    def scores(self, *methods: str) -> str:
        systems = list(map(self.system, methods))
        return markdown(self.runner.annotated(self.compare(systems).scores(), systems, self.protocol))

    def differences(self, *pairs: tuple[str, str]) -> list[Row]:
        rows: list[Row] = []
        for pair in pairs:
            comparison = self.methods(*pair)
            label, baseline = comparison.outcomes
            rows.append({"Method": label, "Against": baseline, **comparison.difference(label, baseline)})
        return rows


def plain(rows: Sequence[Row]) -> str:
    return markdown(Table("", "", rows))


def beside_paper(figures: Figures, ours: Mapping[tuple[str, str], Measure]) -> str:
    """One row for each method and kind of vectors that either side ran."""
    order = ["lemma", "EeCDCR", *PUBLISHED[1:]]
    rows = []
    for key in sorted({**figures, **ours}, key=lambda key: order.index(key[0])):
        row: Row = {"Method": key[0], "Vectors": key[1]}
        row |= zip((f"Published {name}" for name in F1S), figures.get(key, [None] * 4), strict=True)
        if key in ours:
            scores = ours[key].scores
            values = scores.muc.f1, scores.b3.f1, scores.ceafe.f1, scores.conll
            row |= {f"Our {name}": 100 * value for name, value in zip(F1S, values, strict=True)}
        rows.append(row)
    return plain(rows)


def tables_1_and_3(gold: Task, embeddings: Sequence[str]) -> dict[str, str]:
    whole, groups = {}, {}
    for method in PUBLISHED:
        for vectors in [""] if method == "lemma" else embeddings:
            system = gold.system(method, embeddings=vectors or Settings.embeddings)
            whole[method, vectors] = gold.compare([system]).total(system.label)
            if method.startswith("paper"):
                system = replace(system, settings=replace(system.settings, skip_sieves=("S5",)))
            if method != "tca-preproc":
                groups[method, vectors] = gold.compare([system]).of_type(system.label, "GROUP")
    return {"table_1": beside_paper(TABLE_1, whole), "table_3": beside_paper(TABLE_3, groups)}


def table_2(gold: Task) -> str:
    rows: list[Row] = [{"After": stage} for stage in ("first pass", "S1", "S2", "S3", "S4", "S5")]
    for method, published in TABLE_2.items():
        stages = Comparison(
            gold.protocol, gold.units, gold.runner.stages(gold.system(method), gold.units, gold.protocol)
        )
        for row, figure, stage in zip(rows, published, stages.outcomes, strict=True):
            row |= {f"{method}, published": figure, f"{method}, ours": 100 * stages.total(stage).scores.conll}
    return plain(rows)


def by_topic(gold: Task, found: Task, *methods: str) -> str:
    given, raw = gold.methods(*methods), found.methods(*methods)
    rows: list[Row] = []
    for unit in gold.units:
        for label, measures in given.measures.items():
            scores = measures[unit.name].scores
            row: Row = {"Topic": unit.name, "Method": label, **raw.cells(raw.measures[label][unit.name])}
            rows.append(row | {"Gold: B3 F1": 100 * scores.b3.f1, "Gold: CoNLL F1": 100 * scores.conll})
    return plain(rows)


def by_type(gold: Task, *methods: str) -> str:
    rows: dict[object, Row] = {}
    for row in gold.methods(*methods).by_type().rows:
        first: Row = {name: row[name] for name in ("Gold type", "Gold mentions")}
        rows.setdefault(row["Gold type"], first)[str(row["Method"])] = row["CoNLL F1"]
    return plain(list(rows.values()))


def other_protocols(tasks: Sequence[Task]) -> str:
    """The same chains, scored with singletons and against one key."""
    rows: list[Row] = []
    for task in tasks:
        comparison = task.methods("lemma", "xcoref")
        for label in comparison.outcomes:
            row: Row = {"Mentions": task.protocol.kind, "Method": label}
            row["By subtopic, singletons kept"] = _conll(comparison, label, "unit", singletons=True)
            row["One key, singletons removed"] = _conll(comparison, label, "corpus", singletons=False)
            row["One key, singletons kept"] = _conll(comparison, label, "corpus", singletons=True)
            rows.append(row)
    return plain(rows)


def _conll(comparison: Comparison, label: str, scope: str, *, singletons: bool) -> float:
    protocol = replace(comparison.protocol, scope=scope, singletons=singletons)
    return 100 * replace(comparison, protocol=protocol).total(label).scores.conll


def sieves(task: Task, method: str) -> str:
    system = task.system(method)
    log.info("%s: the sieves of %s", task.protocol.title, system.label)
    ablation = ablate(task.runner, system, task.units, task.protocol)
    each = {row["Sieve"]: row for row in ablation.sieves().rows}
    rows: list[Row] = []
    for stage in ablation.after.outcomes:
        after: Row = {"Sieve": stage, "After it": 100 * ablation.after.total(stage).headline(task.protocol)}
        rows.append(
            after | {name: cell for name, cell in each.get(stage, {}).items() if "One out" not in name}
        )
    return _titled(task, system.label, rows)


def additions(task: Task) -> str:
    whole = task.system("xcoref")
    rows: list[Row] = []
    listed = identity.ADDITIONS if whole.settings.granularity == "identity" else default.ADDITIONS
    for name, options in listed.items():
        without = task.system("xcoref", name, **options)
        comparison = task.compare([whole, without])
        score = 100 * comparison.total(without.label).headline(task.protocol)
        rows.append(
            {"Addition": name, "Without it": score, **comparison.difference(whole.label, without.label)}
        )
    return _titled(task, whole.label, rows)


def _titled(task: Task, label: str, rows: Sequence[Row]) -> str:
    return f"### {label}: {task.protocol.title} ({task.protocol.headline})\n\n{plain(rows)}"


def confidence(tasks: Sequence[Task]) -> str:
    rows: list[Row] = []
    for task in tasks:
        comparison = task.methods("xcoref")
        cells = confidence_cells(comparison, *comparison.outcomes)
        rows.append({"Data": task.protocol.title, **cells, "Guessing": Share(0.5)})
    return plain(rows)


def page(data: Path, embeddings: Sequence[str]) -> str:
    runner = Runner()
    news, ecb = _corpus(data, "newswcl50"), _corpus(data, "ecb-plus")
    gold, found = (Task(runner, Protocol("newswcl50", mentions=m), news) for m in ("gold", "found"))
    strict = Protocol("ecb+", "dev", singletons=False, unit="subtopic")
    events, entities = (
        Task(runner, replace(strict, kind=kind), ecb, granularity="identity", backbone="rules")
        for kind in ("events", "entities")
    )
    tasks = found, gold, events, entities
    runner.check(gold.system(method, embeddings=name) for method in PUBLISHED for name in embeddings)
    main_pairs = ("xcoref", "lemma"), ("xcoref", "paper")
    parts = {
        "version": __version__,
        "parser": runner.models.parser(Settings()).name,
        "topics": ", ".join(unit.name.partition("_")[0] for unit in gold.units),
        "mentions": f"{sum(len(unit.key) for unit in gold.units):,}",
        "found": found.scores("lemma", "paper", "xcoref"),
        "found_differences": plain(found.differences(*main_pairs, ("paper", "lemma"))),
        "gold": gold.scores(*PUBLISHED, "xcoref"),
        "gold_differences": plain(gold.differences(*main_pairs, *(("paper", m) for m in PUBLISHED[:-1]))),
        "by_topic": by_topic(gold, found, "lemma", "paper", "xcoref"),
        "by_type": by_type(gold, "lemma", "paper", "xcoref"),
        "events": events.scores("lemma", "xcoref"),
        "entities": entities.scores("lemma", "xcoref"),
        "ecb_differences": plain(
            [{"Mentions": t.protocol.kind, **t.differences(main_pairs[0])[0]} for t in (events, entities)]
        ),
        "ecb_protocols": other_protocols([events, entities]),
        **tables_1_and_3(gold, embeddings),
        "table_2": table_2(gold),
        "sieves": "\n".join([sieves(found, "xcoref"), sieves(gold, "xcoref"), sieves(gold, "paper")]),
        "additions": "\n".join(map(additions, tasks)),
        "confidence": confidence(tasks),
    }
    template = Template((HERE / "results_page.md").read_text(encoding="utf-8"))
    return template.substitute({name: part.strip() for name, part in parts.items()})


def _corpus(data: Path, name: str) -> Path:
    return data / name if (data / name).exists() else data / f"{name}.zip"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "data", metavar="DATA", nargs="?", type=Path, default=HERE.parents[1] / "shared" / "data"
    )
    parser.add_argument("--out", type=Path, default=HERE.parent / "docs" / "reference" / "results.md")
    parser.add_argument(
        "--embeddings", default="glove", help="for Tables 1 and 3, such as glove,word2vec,fasttext"
    )
    args = parser.parse_args()
    tune_process()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    try:
        write_text(args.out, page(args.data, args.embeddings.split(",")))
    except XcorefError as error:
        sys.exit(f"error: {error}")
    log.info("wrote %s", args.out)


if __name__ == "__main__":
    main()
