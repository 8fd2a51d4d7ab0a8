"""What each sieve adds: the score after it, the score without it, and how often it merges rightly."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from xcoref.core.errors import InputError
from xcoref.evaluation.analysis import judge_merges
from xcoref.evaluation.comparison import Comparison
from xcoref.evaluation.mistakes import JUDGING, precision_cells
from xcoref.evaluation.protocol import Protocol, Unit
from xcoref.evaluation.systems import Runner, System
from xcoref.evaluation.tables import Row, Table
from xcoref.methods.cascade.sieve import sieve_label
from xcoref.methods.configure import build_method

_WHOLE = "all sieves"


@dataclass(frozen=True)
class Ablation:
    system: System
    after: Comparison  # by stage
    without: Comparison  # by the sieve that is left out, and with all

    def stages(self) -> Table:
        rows = self.after.scores("After").rows
        return self.after.table("stages", f"{self.system.label} after each sieve", rows)

    def sieves(self) -> Table:
        """One row a sieve. One that joins referents and then concepts is left out at both levels."""
        protocol = self.after.protocol
        rows: list[Row] = []
        for label in self.left_out:
            # Judged straight after the sieve's last run: a later sieve may take its chains apart.
            last = [stage for stage in self.after.outcomes if f"{stage},".startswith(f"{label},")][-1]
            outcomes = self.after.outcomes[last]
            verdicts = [v for outcome in outcomes for v in judge_merges(outcome) if v.merge.sieve == label]
            merges = sum(merge.sieve == label for outcome in outcomes for merge in outcome.merges)
            row: Row = {"Sieve": label, "Merges": merges, **precision_cells(verdicts)}
            row["Without it"] = 100 * self.without.total(label).headline(protocol)
            rows.append(row | self.without.difference(_WHOLE, label))
        notes = [
            f'"Without it" is the {protocol.headline} of the other sieves. "Change" is what this one adds.',
            JUDGING,
            *self.without.interval_notes,
        ]
        return self.after.table("sieves", f"{self.system.label} without each sieve", rows, *notes)

    @property
    def left_out(self) -> list[str]:
        return [label for label in self.without.outcomes if label != _WHOLE]


def sieves_of(system: System) -> dict[str, str]:
    """The name of each sieve by its label."""
    sieves = {sieve_label(sieve): sieve.name for sieve in build_method(system.settings).sieves}
    if not sieves:
        method = system.settings.method
        raise InputError(f"--method {method} runs no sieve here, so there is nothing to leave out")
    return sieves


def ablate(runner: Runner, system: System, units: Sequence[Unit], protocol: Protocol) -> Ablation:
    settings = system.settings
    sieves = sieves_of(system)
    stages = runner.stages(system, units, protocol)
    without = {_WHOLE: list(stages.values())[-1]}
    for label, name in sieves.items():
        fewer = replace(system, settings=replace(settings, skip_sieves=(*settings.skip_sieves, name)))
        without[label] = runner.run(fewer, units, protocol)
    return Ablation(system, Comparison(protocol, units, stages), Comparison(protocol, units, without))
