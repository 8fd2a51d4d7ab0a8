"""Pairs the opening and closing brackets of one document's mentions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from xcoref.core.errors import InputError


class Bracketed(NamedTuple):
    first: int  # token positions, both included
    last: int
    chain: str
    type: str


class Brackets:
    def __init__(self, source: str) -> None:
        self.source = source
        self._open: dict[str, list[tuple[int, int, str]]] = {}  # in the order in which chains first open
        self._closed: list[Bracketed] = []

    def rank(self, chains: Iterable[str]) -> None:
        for chain in chains:
            self._open.setdefault(chain, [])

    def open(self, chain: str, token: int, line: int, type: str = "") -> None:
        self._open.setdefault(chain, []).append((token, line, type))

    def close(self, chain: str, token: int, line: int) -> None:
        if not self._open.get(chain):
            raise InputError(
                f"{self.source}, line {line}: unbalanced brackets: {chain} closes but never opens"
            )
        first, _, type = self._open[chain].pop()
        self._closed.append(Bracketed(first, token, chain, type))

    def finish(self) -> list[Bracketed]:
        """The mentions, chain by chain."""
        for chain, starts in self._open.items():
            for _, line, _ in starts:
                raise InputError(f"{self.source}, line {line}: unbalanced brackets: {chain} never closes")
        order = {chain: n for n, chain in enumerate(self._open)}
        return sorted(self._closed, key=lambda mention: order[mention.chain])
