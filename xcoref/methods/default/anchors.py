"""What the default method's sieves share."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from xcoref.core.records.candidates import Candidate
from xcoref.methods.cascade.partition import Link, Partition
from xcoref.resources.matrices import TypeMatrix


class Anchors:
    """Joins the mentions that are filed under one key, as far as the matrix and the constraints allow."""

    def __init__(self, chains: Partition, matrix: TypeMatrix) -> None:
        self._chains = chains
        self._matrix = matrix
        self._filed: dict[Hashable, list[Candidate]] = {}

    def seed(self, key: Hashable, mention: Candidate) -> None:
        """File a mention without joining it to anything."""
        filed = self._filed.setdefault(key, [])
        if all(self._chains.of(other) is not self._chains.of(mention) for other in filed):
            filed.append(mention)

    def join(self, key: Hashable, mention: Candidate, rule: str, score: float, reason: str) -> Iterator[Link]:
        chains, own = self._chains, self._chains.of(mention)
        filed = self._filed.setdefault(key, [])
        for anchor in filed:
            other = chains.of(anchor)
            if other is own:
                return
            if self._matrix.allows(other.type, own.type) and chains.may_merge(other, own):
                yield Link(anchor, mention, rule, score, reason)
                return
        filed.append(mention)
