"""Inputs of any size for the benchmark. Each gives its articles' texts."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

_INNER_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]{3,}\b")
_GIVEN = ("Anna", "Omar", "Maria", "Peter", "Grace", "David", "Laura", "James", "Helen", "Robert")
_SYLLABLES = (
    "bar",
    "den",
    "fal",
    "gor",
    "hal",
    "kin",
    "lor",
    "mar",
    "nor",
    "pel",
    "ros",
    "tan",
    "vel",
    "win",
)


def surname(number: int) -> str:
    """An invented name of its own for each number below 38,416."""
    count = len(_SYLLABLES)
    return "".join(_SYLLABLES[number // count**place % count] for place in range(4)).title()


def renamed(texts: Sequence[str], count: int, words: int = 0) -> Iterator[str]:
    """The texts again and again, each round with names of its own, and cut to ``words`` if that is given."""
    for n, text in enumerate(islice(cycle(texts), count)):
        text = " ".join(text.split(" ")[: words or None])
        names, ending = set(_INNER_NAME.findall(text)), surname(n // len(texts)).lower()[:6]
        pieces = re.split(r"(\w+)", text)
        yield "".join(piece + ending if piece in names else piece for piece in pieces)


def people(count: int) -> list[str]:
    """Articles that name 30 people each, in full and then by surname."""
    lines = [
        f"{_GIVEN[n % len(_GIVEN)]} {surname(n)} spoke at the meeting. {surname(n)} opposed the plan."
        for n in range(count)
    ]
    return [" ".join(lines[start : start + 30]) for start in range(0, count, 30)]


def sentences(texts: Sequence[str], count: int) -> list[str]:
    """Articles of three real sentences each."""
    found = sorted({s for text in texts for s in re.findall(r"(?<=\. )[A-Z][^.\n]{60,160}\.", text)})
    chance = random.Random(0)
    return [" ".join(chance.sample(found, 3)) for _ in range(count)]


def one_sentence(clauses: int) -> list[str]:
    return ["; ".join(f"the minister met {_GIVEN[n % 10]} {surname(n)}" for n in range(clauses)) + "."]


def unpunctuated(texts: Sequence[str], characters: int) -> list[str]:
    return [" ".join(re.findall(r"[A-Za-z]+", " ".join(texts)))[:characters]]
