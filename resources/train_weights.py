"""Train the weights in xcoref/neural/weights, as docs/reference/model-card.md describes.

    python resources/train_weights.py GUM LITBANK ECB+ --out FOLDER [--install]

Run the same command again to resume. Further flags go to ``xcoref train``.
"""

from __future__ import annotations

import argparse
import shutil
import sys
from pathlib import Path

from xcoref import cli
from xcoref.neural.checkpoint import DESCRIPTION, SHIPPED, WEIGHTS

# GUM is the smallest and hardest corpus, and its style is the default: it comes first and is read most.
FLAGS = ["--recipe", "light", "--weight", "gum=1.5", "--weight", "litbank=0.5", "--seed", "0"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for corpus in ("gum", "litbank", "ecb"):
        parser.add_argument(corpus, help="a folder or zip with the train and dev splits")
    parser.add_argument("--out", type=Path, required=True, help="the run's folder")
    parser.add_argument("--install", action="store_true", help="replace the shipped weights with the result")
    args, further = parser.parse_known_args()
    data = [f"gum={args.gum}", f"litbank={args.litbank}", f"ecb={args.ecb}"]
    status = cli.main(["train", *data, "--out", str(args.out), *FLAGS, *further])
    if status == 0 and args.install:
        for name in (WEIGHTS, DESCRIPTION):
            shutil.copyfile(args.out / name, SHIPPED / name)
    return status


if __name__ == "__main__":
    sys.exit(main())
