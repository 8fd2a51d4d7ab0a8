"""``xcoref ablate``: the score after each sieve, and with each sieve left out."""

from __future__ import annotations

import argparse
import itertools
import logging
from dataclasses import replace

from xcoref.cli.options import add_settings, chosen_settings
from xcoref.cli.protocol_options import add_list, add_protocol, chosen_units
from xcoref.cli.table_options import add_output, check_output, output_file, show
from xcoref.core.config import CHOICES, make_settings
from xcoref.methods.pipeline.process import tune_process

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "With --out, a plot is saved beside the tables."
    add_protocol(parser)
    add_list(parser, "--method", CHOICES["method"], "one or more methods that run sieves (default: xcoref)")
    add_settings(parser, without=["method"])
    add_output(parser)


def run(args: argparse.Namespace) -> int:
    tune_process()
    from xcoref.evaluation.ablation import ablate, sieves_of
    from xcoref.evaluation.plot import plot_ablations
    from xcoref.evaluation.systems import Runner, System, with_own_sieves
    from xcoref.writing.folder import write_files

    settings = make_settings(chosen_settings(args, without=["method"]))
    methods = dict.fromkeys(args.method or [settings.method])
    systems = with_own_sieves([System(method, replace(settings, method=method)) for method in methods])
    for system in systems:
        sieves_of(system)
    check_output(args, "ablation", [args.path, args.config], ".png")
    protocols = chosen_units(args)
    runner = Runner()
    runner.check(systems)
    ablations, tables = [], []
    for (protocol, units), system in itertools.product(protocols, systems):
        log.info("%s: %s", protocol.title, system.label)
        ablations.append(ablation := ablate(runner, system, units, protocol))
        tables += [runner.annotated(t, [system], protocol) for t in (ablation.stages(), ablation.sieves())]
    show(tables, args, "ablation")
    if args.tables:
        path = output_file(args, "ablation", ".png")
        write_files({path: plot_ablations(ablations)})
        log.info("wrote %s", path)
    return 0
