"""``xcoref evaluate``: methods side by side on a labelled corpus."""

from __future__ import annotations

import argparse
import itertools
import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from xcoref.cli.options import add_settings, chosen_settings
from xcoref.cli.protocol_options import (
    add_embeddings,
    add_list,
    add_protocol,
    chosen_mentions,
    chosen_units,
    positive,
)
from xcoref.cli.table_options import add_output, check_output, show
from xcoref.core.config import CHOICES, Settings, make_settings
from xcoref.core.errors import InputError
from xcoref.methods.pipeline.process import tune_process

if TYPE_CHECKING:
    from xcoref.evaluation.comparison import Comparison
    from xcoref.evaluation.systems import Runner, System
    from xcoref.evaluation.tables import Table

log = logging.getLogger(__name__)
# The settings that take several values, each with the way that a row's name shows it.
_COMPARED = {
    "method": "",
    "embeddings": "{}",
    "backbone": "{} backbone",
    "granularity": "{}",
    "evidence": "{}",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_protocol(parser)
    group = parser.add_argument_group("what to compare", "Each takes several values, separated by commas.")
    for name in filter(CHOICES.get, _COMPARED):
        summary = f"{', '.join(CHOICES[name])} (default: {getattr(Settings, name)})"
        add_list(group, f"--{name}", CHOICES[name], summary)
    add_embeddings(group, "glove")
    group.add_argument("--config", metavar="FILE", action="append", help="a TOML file; repeat it to compare")
    group = parser.add_argument_group("more tables")
    add_list(group, "--by", ("topic", "type"), "breakdowns: topic, type")
    parser.set_defaults(by=[])
    group.add_argument("--errors", metavar="N", type=positive, help="each rule's precision, and N errors")
    group = parser.add_argument_group("experiments with --method xcore")
    summary = "across contexts: clusters (default), append, antecedents"
    add_list(group, "--merging", ("clusters", "append", "antecedents"), summary)
    add = group.add_argument
    add("--splits", metavar="N", type=positive, help="cut each document into N contexts")
    add("--oracle", choices=("clusters",), help="start from each context's gold chains, and only merge")
    add("--style", metavar="NAME", help="the annotation style (default: the corpus's, if the model has it)")
    add_settings(parser, without=[*_COMPARED, "config"])
    add_output(parser)


def run(args: argparse.Namespace) -> int:
    tune_process()
    from xcoref.evaluation.comparison import Comparison
    from xcoref.evaluation.systems import Runner

    systems = _systems(args)
    if "topic" in args.by and args.scope == "corpus":
        raise InputError("--by topic needs --scope unit: one key for the whole corpus has no topics")
    check_output(args, "evaluation", [args.path, *(args.config or ())])
    protocols = chosen_units(args)
    if "type" in args.by and not any(m.type for _, units in protocols for unit in units for m in unit.key):
        raise InputError(f"{args.path}: its labels have no types, so --by type cannot be used")
    runner = Runner()
    runner.check(systems)
    tables = []
    for protocol, units in protocols:
        outcomes = {}
        for system in systems:
            log.info("%s: %s", protocol.title, system.label)
            outcomes[system.label] = runner.run(system, units, protocol)
        tables += _tables(Comparison(protocol, units, outcomes), systems, runner, args)
    show(tables, args, "evaluation")
    return 0


def _tables(
    comparison: Comparison, systems: Sequence[System], runner: Runner, args: argparse.Namespace
) -> list[Table]:
    from xcoref.evaluation.mistakes import confidence_table, error_tables

    tables = [comparison.scores()]
    if comparison.protocol.corpus == "stories" and comparison.protocol.mentions == "found":
        tables.append(comparison.trust())
    if len(systems) > 1:
        tables.append(comparison.differences(systems[0].label))
    if "topic" in args.by:
        tables.append(comparison.by_topic())
    if "type" in args.by or (comparison.protocol.corpus == "stories" and comparison.has_types):
        tables.append(comparison.by_type())
    if args.errors:
        tables += [
            table for system in systems for table in error_tables(comparison, system.label, args.errors)
        ]
        tables.append(confidence_table(comparison))
    return [runner.annotated(table, systems, comparison.protocol) for table in tables]


def _systems(args: argparse.Namespace) -> list[System]:
    """A row for each configuration and each combination of the compared values, unless it repeats one."""
    from xcoref.evaluation.systems import with_own_sieves

    paths = list(dict.fromkeys(args.config or ()))
    stems = [Path(path).stem for path in paths]
    names = [""] if len(paths) < 2 else stems if len(set(stems)) == len(stems) else paths
    systems: dict[str, System] = {}
    for path, name in zip(paths or [None], names, strict=True):
        flags = argparse.Namespace(**vars(args) | {"config": path})
        base = make_settings(chosen_settings(flags, without=_COMPARED))
        for system in with_own_sieves(list(_variations(base, name, args))):
            systems.setdefault(system.name, system)
    varies_xcore = args.merging or args.splits or args.oracle or args.style
    if varies_xcore and all(system.settings.method != "xcore" for system in systems.values()):
        raise InputError("--merging, --splits, --oracle and --style are for --method xcore")
    if args.oracle and chosen_mentions(args) != ["gold"]:
        raise InputError("--oracle clusters needs --mentions gold")
    return list(systems.values())


def _variations(base: Settings, configuration: str, args: argparse.Namespace) -> Iterator[System]:
    """A row's name has only the values that can matter to its method."""
    from xcoref.evaluation.systems import Experiment, System

    values = {name: list(dict.fromkeys(getattr(args, name) or [getattr(base, name)])) for name in _COMPARED}
    for *combination, merging in itertools.product(*values.values(), args.merging or ["clusters"]):
        chosen = dict(zip(values, combination, strict=True))
        method = chosen["method"]
        experiment = Experiment(args.style, merging, args.splits or 1, bool(args.oracle))
        varied = [
            _COMPARED[name].format(value)
            for name, value in chosen.items()
            if len(values[name]) > 1 and (name != "evidence" or method == "xcoref")
        ]
        parts = [method, configuration, *{"lemma": [], "xcore": experiment.differences}.get(method, varied)]
        yield System(", ".join(filter(None, parts)), replace(base, **chosen), experiment)
