"""``xcoref train``: train the learned evidence on labelled stories, or xCoRe on labelled corpora."""

from __future__ import annotations

import argparse
import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from xcoref.core.config import CHOICES, Settings, unknown
from xcoref.core.errors import InputError
from xcoref.neural import require_extra
from xcoref.neural.config import RECIPES, ModelConfig

_XCORE_ONLY = ("dev", "weight", "recipe", "encoder", "layers", "window", "patience", "states")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, whole, real = parser.add_argument, _positive(int), _positive(float)
    data = "stories (*.jsonl) train the learned evidence; CoNLL, CoNLL-U or ECB+ data train xCoRe"
    add("data", nargs="+", metavar="[STYLE=]PATH", help=f"a file, folder or zip: {data}")
    add(
        "--out",
        required=True,
        type=Path,
        metavar="FOLDER",
        help="for the weights; repeat a command to resume xCoRe's training",
    )
    add(
        "--dev",
        action="append",
        default=[],
        metavar="[STYLE=]PATH",
        help="validation data (default: dev split)",
    )
    add("--weight", action="append", default=[], metavar="STYLE=N", help="passes over a corpus in each epoch")
    add("--recipe", choices=RECIPES, help="light (default) suits a CPU; paper needs a GPU")
    add("--encoder", metavar="NAME", help="a Hugging Face encoder, by hub name or folder")
    add("--layers", type=_layers, action="extend", metavar="1,5,8", help="the encoder layers to read")
    start = "a folder of weights, 'shipped' (default for the evidence) or 'scratch' (default for xCoRe)"
    add("--start-from", metavar="FOLDER", help=start)
    portrayal = "labelled mentions, to train the evidence's portrayal too; can be repeated"
    add("--portrayal", action="append", default=[], metavar="FILE", help=portrayal)
    add("--window", type=whole, metavar="N", help="subwords in a context (default: 4000)")
    add("--epochs", type=whole, metavar="N", help="the most epochs")
    add("--patience", type=whole, metavar="N", help="stop after so many epochs without a gain (default: 5)")
    add("--learning-rate", type=real, metavar="RATE", help="of the heads and the adapter")
    add("--seed", type=int, metavar="N", help="default: 0")
    add("--states", type=Path, metavar="FOLDER", help="keep the frozen encoder's states here, for later runs")
    add("--device", choices=CHOICES["device"], default="auto", help="default: auto")
    add("--offline", action="store_true", help="use no network")


def run(args: argparse.Namespace) -> int:
    from xcoref.training.sources import holds_stories

    if args.out.exists() and not args.out.is_dir():
        raise InputError(f"{args.out}: --out must be a folder")
    return _train_evidence(args) if any(map(holds_stories, args.data)) else _train_xcore(args)


def _train_evidence(args: argparse.Namespace) -> int:
    for name in _XCORE_ONLY:
        if getattr(args, name):
            raise InputError(f"--{name} is for training xCoRe, but stories train the learned evidence")
    from xcoref.methods.pipeline.story import Pipeline
    from xcoref.training.evidence import SCRATCH, TUNING, train_evidence
    from xcoref.training.portrayals import read_portrayals
    from xcoref.training.stories import read_units

    scratch = args.start_from == "scratch"
    start = "" if args.start_from in (None, "shipped", "scratch") else args.start_from
    pipeline = Pipeline(Settings(weights=start, device=args.device, offline=args.offline))
    units = [unit for path in args.data for unit in read_units(path)]
    portrayed = [read_portrayals(path, "train", units) for path in args.portrayal]
    plan = replace(SCRATCH if scratch else TUNING, **_given(args, "epochs", "learning_rate", "seed"))
    train_evidence(units, portrayed, args.out, pipeline, plan, scratch=scratch)
    print(f"Score it on other stories with: xcoref evaluate stories FILE --weights {args.out}")
    print(f"Use it with: xcoref run --topic ARTICLES --weights {args.out}")
    return 0


def _train_xcore(args: argparse.Namespace) -> int:
    require_extra()
    from xcoref.training.sources import read_sources

    if args.portrayal:
        raise InputError(
            "--portrayal goes with a file of labelled stories, which trains the learned evidence"
        )
    if args.start_from == "scratch":
        args.start_from = None
    if args.start_from and (args.encoder or args.layers):
        raise InputError("--start-from fixes the encoder; leave out --encoder and --layers")
    sources, held = read_sources(args.data, args.dev)
    weights = _weights(args.weight, [source.style for source in sources])

    from xcoref.neural.checkpoint import find_checkpoint
    from xcoref.training.runs import train

    offline = Settings(offline=args.offline).offline
    config, schedule = RECIPES[args.recipe or "light"]
    start = None
    if args.start_from:
        start = find_checkpoint("" if args.start_from == "shipped" else args.start_from, offline=offline)
        if start.layout != "xcoref":
            raise InputError(f"{args.start_from}: converted checkpoints can be run, but not trained")
        config = start.config
    progress = train(
        sources,
        held,
        args.out,
        _model(config, args),
        replace(schedule, **_given(args, "epochs", "patience", "learning_rate", "seed")),
        weights=weights,
        start=start,
        states=args.states,
        device=args.device,
        offline=offline,
    )
    scores = ", ".join(f"{style} {f1:.1f}" for style, f1 in progress.scores[progress.best - 1].items())
    print(f"Best of {len(progress.scores)} epochs: {progress.best}, with CoNLL F1 {scores}.")
    print(f"Use it with: xcoref run --topic ARTICLES --method xcore --checkpoint {args.out}")
    return 0


def _model(config: ModelConfig, args: argparse.Namespace) -> ModelConfig:
    if args.encoder and args.encoder != config.encoder:
        folder = Path(args.encoder).expanduser()
        # The recipe's layers were chosen for its own encoder.
        config = replace(
            config, encoder=str(folder.resolve()) if folder.is_dir() else args.encoder, layers=()
        )
    if args.layers:
        config = replace(config, layers=tuple(dict.fromkeys(args.layers)))
    return replace(config, **_given(args, "window"))


def _given(args: argparse.Namespace, *names: str) -> dict[str, Any]:
    return {name: getattr(args, name) for name in names if getattr(args, name) is not None}


def _weights(given: list[str], styles: list[str]) -> dict[str, float]:
    weights = {}
    for text in given:
        style, _, number = text.partition("=")
        if style not in styles:
            raise InputError(f"--weight {text}: {unknown('style', style, styles)}")
        try:
            weights[style] = _positive(float)(number)
        except (ValueError, argparse.ArgumentTypeError):
            raise InputError(f"--weight {text}: write STYLE=N with a positive number") from None
    return weights


def _positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < (value := kind(text)) < math.inf:
            raise argparse.ArgumentTypeError(f"must be positive, not {text}")
        return value

    return number


def _layers(text: str) -> tuple[int, ...]:
    try:
        return tuple(map(int, text.split(",")))
    except ValueError:
        raise argparse.ArgumentTypeError(f"write layer numbers such as 1,5,8, not {text}") from None
