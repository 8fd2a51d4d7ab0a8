"""The weights of the evidence, one table for each step. ``evaluation/fit_weights.py`` fits three of them."""

from __future__ import annotations

import math
import tomllib
from functools import cache

from xcoref.methods.bundled import DATA

WEIGHTS_FILE = DATA / "xcoref" / "weights.toml"


@cache
def weights() -> dict[str, dict[str, float]]:
    return tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))


def probability(margin: float) -> float:
    """The score of a merge whose evidence passes its threshold by ``margin``, in log odds."""
    return 0.95 / (1 + math.exp(-margin))
