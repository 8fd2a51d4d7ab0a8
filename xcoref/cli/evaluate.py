"""``xcoref evaluate``: methods side by side on a labelled corpus."""

from __future__ import annotations

import argparse
import itertools
import logging
import os
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from xcoref.cli.options import add_settings, chosen_settings
from xcoref.cli.protocol_options import add_protocol, chosen_mentions, chosen_units, some_of
from xcoref.cli.table_options import add_output, check_output, show
from xcoref.config import CHOICES, Settings, make_settings
from xcoref.errors import InputError

if TYPE_CHECKING:
    from xcoref.evaluation.comparison import Comparison
    from xcoref.evaluation.systems import Runner, System
    from xcoref.evaluation.tables import Table

log = logging.getLogger(__name__)
_COMPARED = ("method", "embeddings", "backbone", "granularity")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_protocol(parser)
    add = parser.add_argument_group(
        "what to compare", "Each takes several values, separated by commas."
    ).add_argument
    for name in ("method", "backbone", "granularity"):
        summary = f"{', '.join(CHOICES[name])} (default: {getattr(Settings, name)})"
        add(f"--{name}", metavar="A,B", type=some_of(name, CHOICES[name]), action="extend", help=summary)
    add("--embeddings", metavar="A,B", type=_names, action="extend", help="word vectors (default: glove)")
    add = parser.add_argument_group("more tables").add_argument
    add(
        "--by",
        metavar="topic,type",
        type=some_of("breakdown", ("topic", "type")),
        action="extend",
        default=[],
        help="breakdowns",
    )
    add("--errors", metavar="N", type=_positive, help="each rule's precision, and the N worst errors")
    add = parser.add_argument_group("experiments with --method xcore").add_argument
    merging = some_of("merging", ("clusters", "append", "antecedents"))
    add(
        "--merging",
        metavar="A,B",
        type=merging,
        action="extend",
        help="across contexts: clusters (default), append, antecedents",
    )
    add("--splits", metavar="N", type=_positive, help="cut each document into N contexts")
    add("--oracle", choices=("clusters",), help="start from each context's gold chains, and only merge")
    add("--style", metavar="NAME", help="the annotation style (default: the corpus's, if the model has it)")
    add_settings(parser, without=_COMPARED)
    add_output(parser)


def run(args: argparse.Namespace) -> int:
    from xcoref.pipeline.process import tune_process

    tune_process()
    from xcoref.evaluation.comparison import Comparison
    from xcoref.evaluation.systems import Runner

    systems = _systems(args)
    if "topic" in args.by and args.scope == "corpus":
        raise InputError("--by topic needs --scope unit: one key for the whole corpus has no topics")
    check_output(args, "evaluation", [args.path, args.config])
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

    tables = [runner.annotated(comparison.scores(), systems, comparison.protocol)]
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
    return tables


def _systems(args: argparse.Namespace) -> list[System]:
    """Each combination of the compared values, less those that cannot differ."""
    from xcoref.evaluation.systems import Experiment, System

    base = make_settings(chosen_settings(args, without=_COMPARED))
    methods, tables, backbones, levels = (
        list(dict.fromkeys(getattr(args, n) or [getattr(base, n)])) for n in _COMPARED
    )
    if "xcore" not in methods and (args.merging or args.splits or args.oracle or args.style):
        raise InputError("--merging, --splits, --oracle and --style are for --method xcore")
    if args.oracle and chosen_mentions(args) != ["gold"]:
        raise InputError("--oracle clusters needs --mentions gold")
    systems: dict[str, System] = {}
    for method, embeddings, backbone, level, merging in itertools.product(
        methods, tables, backbones, levels, args.merging or ["clusters"]
    ):
        experiment = Experiment(args.style, merging, args.splits or 1, bool(args.oracle))
        varied = [embeddings] * (len(tables) > 1) + [f"{backbone} backbone"] * (len(backbones) > 1)
        varied += [level] * (len(levels) > 1)
        name = ", ".join([method, *{"lemma": [], "xcore": experiment.differences}.get(method, varied)])
        settings = replace(base, method=method, embeddings=embeddings, backbone=backbone, granularity=level)
        systems.setdefault(name, System(name, settings, experiment))
    return list(systems.values())


def _names(text: str) -> list[str]:
    return [text] if os.path.exists(text) else [name.strip() for name in text.split(",")]


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
