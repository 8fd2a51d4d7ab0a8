"""``xcoref convert``: a published xCoRe checkpoint to a folder that ``--checkpoint`` accepts."""

from __future__ import annotations

import argparse
from pathlib import Path

from xcoref.core.config import Settings
from xcoref.neural import require_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="CHECKPOINT", help="a hub name such as sapienzanlp/xcore-ecb, or its weights.ckpt")
    add("--out", required=True, type=Path, metavar="FOLDER", help="a new folder for the converted checkpoint")
    add("--encoder", default="", metavar="NAME", help="where the tokenizer comes from (default: as stored)")
    add("--offline", action="store_true", help="use no network")


def run(args: argparse.Namespace) -> int:
    require_extra()
    from xcoref.neural.conversion import convert

    convert(args.source, args.out, encoder=args.encoder, offline=Settings(offline=args.offline).offline)
    print(f"Converted. Use it with: xcoref run --topic ARTICLES --method xcore --checkpoint {args.out}")
    print("Assume that the published weights are under CC BY-NC-SA 4.0, like their code: no commercial use.")
    return 0
