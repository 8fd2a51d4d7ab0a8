"""``xcoref reproduce``: a paper's tables, our figures beside the published ones."""

from __future__ import annotations

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING

from xcoref.cli.options import add_settings, chosen_settings
from xcoref.cli.protocol_options import add_embeddings, positive
from xcoref.cli.table_options import add_output, check_output, show
from xcoref.core.config import Settings
from xcoref.core.errors import InputError
from xcoref.core.options import SETTINGS
from xcoref.methods.pipeline.process import tune_process

if TYPE_CHECKING:
    from xcoref.evaluation.tables import Table

# The settings that leave a paper's tables their meaning.
_XCOREF = ("backbone", "parser", "linker", "wikipedia_url", "checkpoint", "device", "offline", "cache")
_XCORE = ("parser", "checkpoint", "device", "offline", "cache")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    papers = parser.add_subparsers(title="papers", dest="paper", required=True)
    xcoref = papers.add_parser("xcoref", help="Tables 1 to 3 of the XCoref paper", allow_abbrev=False)
    xcoref.add_argument("path", metavar="PATH", help="NewsWCL50: a folder or a zip")
    add_embeddings(xcoref, "glove, and word2vec and fasttext if they are on this machine")
    xcore = papers.add_parser(
        "xcore", help="the xCoRe paper's tables on ECB+ and LitBank", allow_abbrev=False
    )
    xcore.add_argument("--ecb", metavar="PATH", help="ECB+: a folder or a zip")
    xcore.add_argument("--litbank", metavar="PATH", help="LitBank in CoNLL format: a folder or a zip")
    xcore.add_argument("--split", choices=("dev", "test"), default="test", help="(default: test)")
    xcore.add_argument(
        "--samples", metavar="N", type=positive, default=10, help="draws of ECB+ documents (default: 10)"
    )
    for paper, names in ((xcoref, _XCOREF), (xcore, _XCORE)):
        add_settings(paper, without={"config", *SETTINGS} - set(names))
        add_output(paper)
        paper.set_defaults(config=None)


def run(args: argparse.Namespace) -> int:
    tune_process()
    stem = f"{args.paper}-paper"
    check_output(args, stem, [getattr(args, name, None) for name in ("path", "ecb", "litbank")])
    settings = Settings(**chosen_settings(args, without=["embeddings"]))
    show((_xcoref if args.paper == "xcoref" else _xcore)(args, settings), args, stem)
    return 0


def _xcoref(args: argparse.Namespace, settings: Settings) -> list[Table]:
    from xcoref.evaluation.protocol import load_corpus, make_units
    from xcoref.evaluation.systems import Runner
    from xcoref.evaluation.xcoref_paper import PROTOCOL, vectors_at_hand, xcoref_tables

    units, runner = make_units(load_corpus(PROTOCOL, args.path), PROTOCOL), Runner()
    vectors = list(dict.fromkeys(args.embeddings or vectors_at_hand(runner)))
    return xcoref_tables(runner, settings, vectors, units)


def _xcore(args: argparse.Namespace, settings: Settings) -> list[Table]:
    from xcoref.evaluation.protocol import load_corpus
    from xcoref.evaluation.systems import Runner
    from xcoref.evaluation.xcore_paper import ECB, LITBANK, XcoreExperiments

    paths = {
        replace(p, split=args.split): path for p, path in ((ECB, args.ecb), (LITBANK, args.litbank)) if path
    }
    if not paths:
        raise InputError("give --ecb PATH, --litbank PATH or both")
    corpora = {protocol: load_corpus(protocol, path) for protocol, path in paths.items()}
    runner, tables = Runner(), []
    for protocol, corpus in corpora.items():
        paper = XcoreExperiments(runner, settings, corpus, protocol)
        tables += paper.ecb_tables(args.samples) if protocol.corpus == "ecb+" else paper.litbank_tables()
    return sorted(tables, key=lambda table: table.name)
