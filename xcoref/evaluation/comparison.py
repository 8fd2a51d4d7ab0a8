"""The tables of ``xcoref evaluate``: several systems under one protocol."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property

from xcoref.evaluation.concepts import Concepts
from xcoref.evaluation.items import Outcome
from xcoref.evaluation.metrics import Scores
from xcoref.evaluation.protocol import Protocol, Unit
from xcoref.evaluation.scoring import RESAMPLES, Measure, compare, measure, pooled
from xcoref.evaluation.tables import Change, Row, Table
from xcoref.evaluation.trust import DEFINITIONS, Trust, trust

_FEW_UNITS = 20


@dataclass(frozen=True)
class Comparison:
    protocol: Protocol
    units: Sequence[Unit]
    outcomes: Mapping[str, Sequence[Outcome]]  # by row label

    @cached_property
    def measures(self) -> dict[str, dict[str, Measure]]:
        return {label: measure(outcomes, self.protocol) for label, outcomes in self.outcomes.items()}

    def total(self, label: str) -> Measure:
        return pooled(self.measures[label].values())

    def of_type(self, label: str, gold_type: str) -> Measure:
        return pooled(measure(self.outcomes[label], self.protocol, gold_type).values())

    @property
    def can_resample(self) -> bool:
        return self.protocol.scope == "unit" and len(self.units) > 1

    @property
    def has_types(self) -> bool:
        return any(m.type for unit in self.units for m in unit.key)

    def table(self, name: str, what: str, rows: Sequence[Row], *notes: str) -> Table:
        """A table that states the protocol."""
        protocol = self.protocol
        title = f"{what} ({protocol.title})"
        return Table(
            name, title, rows, [*notes, protocol.describe(self.units)], {"protocol": asdict(protocol)}
        )

    def scores(self, heading: str = "Method") -> Table:
        rows: list[Row] = [{heading: label, **self.cells(self.total(label))} for label in self.outcomes]
        scores = [] if self.protocol.concepts_only else [self.total(label).scores for label in self.outcomes]
        return self.table("scores", "Scores", rows, *undefined_muc(scores))

    def trust(self) -> Table:
        rows: list[Row] = [
            {"Method": label, **sum(map(trust, outcomes), Trust()).cells()}
            for label, outcomes in self.outcomes.items()
        ]
        return self.table("trust", "Fused chains, loaded phrases and institutions", rows, DEFINITIONS)

    def by_topic(self) -> Table:
        rows: list[Row] = [
            {self.protocol.unit.capitalize(): unit.name, "Method": label, **self.cells(measures[unit.name])}
            for unit in self.units
            for label, measures in self.measures.items()
        ]
        return self.table("by-topic", f"By {self.protocol.unit}", rows)

    def by_type(self) -> Table:
        rows: list[Row] = []
        for gold_type, _ in Counter(m.type for unit in self.units for m in unit.key if m.type).most_common():
            for label in self.outcomes:
                total = self.of_type(label, gold_type)
                size = total.concepts.chains if self.protocol.concepts_only else total.scores.mentions.key
                counted = "Gold chains" if self.protocol.concepts_only else "Gold mentions"
                cells = {name: cell for name, cell in self.cells(total).items() if name != "Predicted"}
                if size:
                    rows.append({"Gold type": gold_type, counted: int(size), "Method": label, **cells})
        how = "The key keeps one type's mentions; a predicted chain that holds any keeps all its members."
        if self.protocol.concepts_only:
            how = "A gold chain counts under the commonest type of its mentions."
        return self.table("by-type", "By gold type", rows, how)

    def differences(self, baseline: str) -> Table:
        rows: list[Row] = [
            {"Method": label, "Against": baseline, **self.difference(label, baseline)}
            for label in self.outcomes
            if label != baseline
        ]
        return self.table(
            "differences", f"Differences in {self.protocol.headline}", rows, *self.interval_notes
        )

    def difference(self, label: str, baseline: str) -> Row:
        if not self.can_resample:
            a, b = (self.total(name).headline(self.protocol) for name in (label, baseline))
            return {"Change": Change(100 * (a - b))}
        d = compare(
            list(self.measures[label].values()), list(self.measures[baseline].values()), self.protocol
        )
        changes = {"Change": d.pooled, "95% from": d.low, "95% to": d.high}
        one_out = {"One out, least": d.least, "One out, most": d.most}
        return {
            **{name: Change(100 * value) for name, value in changes.items()},
            "Better in": d.better,
            "Worse in": d.worse,
            **{name: Change(100 * value) for name, value in one_out.items()},
        }

    @property
    def interval_notes(self) -> list[str]:
        if not self.can_resample:
            return ["An interval needs two or more scoring units."]
        unit, n = self.protocol.unit, len(self.units)
        rough = "; with so few it is rough, and tends to be too narrow" if n < _FEW_UNITS else ""
        return [
            f"The interval is a paired bootstrap over the {n} {unit}s ({RESAMPLES:,} draws){rough}. "
            f'"Better in" and "Worse in" count {unit}s. "One out" is the change without any one {unit}.'
        ]

    def cells(self, total: Measure) -> Row:
        """The scores that suit the protocol, as percentages."""
        if self.protocol.mentions == "gold":
            return score_cells(total.scores)
        found: Row = {"Predicted": int(total.scores.mentions.response)}
        if not self.protocol.concepts_only:
            found |= score_cells(total.scores, mentions=True)
        return found | concept_cells(total.concepts)


def concept_cells(concepts: Concepts) -> Row:
    values = {"Concept P": concepts.precision, "Concept R": concepts.recall, "Concept F1": concepts.f1}
    return {name: 100 * value for name, value in values.items() if concepts.chains}


def undefined_muc(scores: Sequence[Scores]) -> list[str]:
    """A note if MUC, which counts links, has none to count."""
    sides = {"key": any(not s.muc.key for s in scores), "response": any(not s.muc.response for s in scores)}
    if not (empty := [side for side, is_empty in sides.items() if is_empty]):
        return []
    return [
        f"MUC is undefined, since no chain of the {' or the '.join(empty)} has two mentions. "
        "It counts as 0, as in the reference scorer, and so lowers CoNLL F1."
    ]


def score_cells(scores: Scores, *, mentions: bool = False) -> Row:
    metrics = {"Mentions": scores.mentions} if mentions else {}
    metrics |= {"MUC": scores.muc, "B3": scores.b3, "CEAF-e": scores.ceafe, "LEA": scores.lea}
    cells: Row = {}
    for name, counts in metrics.items():
        cells |= {
            f"{name} R": 100 * counts.recall,
            f"{name} P": 100 * counts.precision,
            f"{name} F1": 100 * counts.f1,
        }
    return cells | {"CoNLL F1": 100 * scores.conll}
