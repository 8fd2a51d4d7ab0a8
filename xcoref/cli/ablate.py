"""``xcoref ablate``: the score after each sieve, and with each sieve left out."""

from __future__ import annotations

import argparse
import logging

from xcoref.cli.options import add_settings, chosen_settings
from xcoref.cli.protocol_options import add_protocol, chosen_units
from xcoref.cli.table_options import add_output, check_output, output_file, show
from xcoref.config import make_settings
from xcoref.errors import ResourceError

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "With --out, a plot is saved beside the tables."
    add_protocol(parser)
    add_settings(parser)
    add_output(parser)


def run(args: argparse.Namespace) -> int:
    from xcoref.pipeline.process import tune_process

    tune_process()
    from xcoref.atomic import write_bytes
    from xcoref.evaluation.ablation import ablate
    from xcoref.evaluation.plot import plot_ablations
    from xcoref.evaluation.systems import Runner, System

    settings = make_settings(chosen_settings(args))
    system = System(settings.method, settings)
    check_output(args)
    protocols = chosen_units(args)
    runner = Runner()
    runner.check([system])
    ablations, tables = [], []
    for protocol, units in protocols:
        log.info("%s: %s", protocol.title, system.label)
        ablations.append(ablation := ablate(runner, system, units, protocol))
        tables += [runner.annotated(ablation.stages(), [system], protocol), ablation.sieves()]
    show(tables, args, "ablation")
    if args.tables:
        try:
            write_bytes(path := output_file(args, "ablation", ".png"), plot_ablations(ablations))
            log.info("wrote %s", path)
        except ResourceError as error:
            log.warning("the tables are saved, but %s", error)
    return 0
