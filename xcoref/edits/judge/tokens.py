"""How many tokens a text is, without the model's tokenizer."""

from __future__ import annotations

import re

# Chat models' tokenizers cut between these pieces first, and seldom join two of them.
_PIECE = re.compile(r"[^\W\d_]+|\d{1,3}|[^\w\s]+")
_TOKEN = re.compile(r"[A-Za-z]{1,9}|\S|\n")


def estimate(text: str) -> int:
    """On the high side: each digit and each mark counts as one token."""
    return len(_TOKEN.findall(text))


def fewest(text: str) -> int:
    """A server that reports fewer tokens than this has not read the whole text."""
    return int(0.7 * len(_PIECE.findall(text)))
