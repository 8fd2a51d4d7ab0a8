"""Tables 1 to 3 of the XCoref paper (Zhukova, Hamborg, Donnay and Gipp), ours beside the published."""

from __future__ import annotations

import csv
import logging
import os
from collections.abc import Sequence
from dataclasses import replace

from xcoref.core.config import Settings
from xcoref.core.errors import ResourceError
from xcoref.evaluation.comparison import Comparison, score_cells
from xcoref.evaluation.protocol import Protocol, Unit
from xcoref.evaluation.systems import Runner, System
from xcoref.evaluation.tables import Row, Table
from xcoref.methods.bundled import DATA

log = logging.getLogger(__name__)

PROTOCOL = Protocol("newswcl50")
VECTORS = ("word2vec", "fasttext", "glove")
_TITLES = {"1": "Methods and word vectors", "2": "After each sieve", "3": "Groups of people"}
_STAGES = {
    "paper": ("first pass", "S1", "S2", "S3", "S4", "S5"),
    "paper-interm": ("", "", "", "", "S4 interm", "S5 interm"),  # the earlier ones are shared
}
_NOTES = (
    "The published figures are on all ten topics, with CoreNLP and live Wikipedia. Their rows differ in "
    "their mentions, from 3,717 for paper to 5,058 for lemma; ours all score the same ones. EeCDCR is not "
    "part of xcoref.",
    "ACTOR-G mentions are left out: that is the corpus's name for what the paper calls ACTOR-I.",
)
_GROUPS = "The key keeps the mentions of type GROUP; a predicted chain that holds any keeps all its members."


def vectors_at_hand(runner: Runner) -> list[str]:
    """The default vectors, and those of the paper's others that need no download."""
    found = []
    for name in VECTORS:
        try:
            if name != Settings.embeddings:
                runner.models.embeddings(Settings(embeddings=name, offline=True))
            found.append(name)
        except ResourceError:
            log.info("%s is not on this machine, so we have no rows for it; --embeddings fetches it", name)
    return found


def xcoref_tables(
    runner: Runner, base: Settings, vectors: Sequence[str], units: Sequence[Unit]
) -> list[Table]:
    systems = [System("lemma", replace(base, method="lemma", embeddings=vectors[0]))]
    systems += [
        System(f"{method}, {name}", replace(base, method=method, embeddings=name))
        for method in ("tca", "tca-preproc", *_STAGES)
        for name in vectors
    ]
    runner.check(systems)
    with (DATA / "paper" / "published.csv").open(encoding="utf-8", newline="") as file:
        published = list(csv.DictReader(file))
    ours = [row for system in systems for row in _our_rows(runner, system, units)]
    comparison, tables = Comparison(PROTOCOL, units, {}), []
    for number, title in _TITLES.items():
        theirs = [_published_row(row) for row in published if row["Table"] == number]
        rows = _side_by_side([row for table, row in ours if table == number], theirs)
        table = comparison.table(
            f"table-{number}", f"Table {number}: {title}", rows, *[_GROUPS] * (number == "3")
        )
        tables.append(runner.annotated(replace(table, notes=[*table.notes, *_NOTES]), systems, PROTOCOL))
    return tables


def _our_rows(runner: Runner, system: System, units: Sequence[Unit]) -> list[tuple[str, Row]]:
    """Each row of one method, with the number of its table."""
    log.info("%s: %s", PROTOCOL.title, system.label)
    method, mark = system.settings.method, system.label.removeprefix(system.name)
    stages = Comparison(PROTOCOL, units, runner.stages(system, units, PROTOCOL))
    labels, names = list(stages.outcomes), _STAGES.get(method, ())
    totals = [("1", method, stages.total(labels[-1]))]
    totals += [("2", name, stages.total(label)) for name, label in zip(names, labels, strict=False) if name]
    if names:
        totals.append(("3", names[4], stages.of_type(labels[4], "GROUP")))
    elif method != "tca-preproc":
        totals.append(("3", method, stages.of_type(labels[-1], "GROUP")))
    vectors = "" if method == "lemma" else os.path.basename(system.settings.embeddings)
    return [
        (table, {"Method": name, "Vectors": vectors, "Figures": f"ours{mark}", **score_cells(total.scores)})
        for table, name, total in totals
    ]


def _published_row(row: dict[str, str]) -> Row:
    figures = {name: float(cell) if cell else None for name, cell in list(row.items())[3:]}
    return {"Method": row["Method"], "Vectors": row["Vectors"], "Figures": "published", **figures}


def _side_by_side(ours: Sequence[Row], theirs: Sequence[Row]) -> list[Row]:
    """The paper's columns and order, with each of our rows above the one that it answers."""
    methods = [row["Method"] for row in theirs]

    def place(row: Row) -> tuple[int, int]:
        kinds = (n for n, name in enumerate(VECTORS) if name in str(row["Vectors"]).lower())
        return methods.index(row["Method"]), next(kinds, len(VECTORS))

    return [{column: row[column] for column in theirs[0]} for row in sorted([*ours, *theirs], key=place)]
