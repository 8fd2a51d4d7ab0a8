"""The similarities among a set of points."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from xcoref.methods.paper.sieves.common import TYPES, type_cells
from xcoref.methods.paper.sieves.groups.families import NO_FAMILY
from xcoref.methods.paper.sieves.groups.points import Point
from xcoref.methods.paper.sieves.groups.thresholds import GroupThresholds


class Space:
    """``s`` compares bags and ``h`` heads, as in the release. Neither compares a point with itself."""

    def __init__(
        self,
        points: Sequence[Point],
        bags: np.ndarray,
        heads: np.ndarray,
        families: np.ndarray,
        names_matter: bool,
        t: GroupThresholds,
    ) -> None:
        self.points = points
        self.named = families != NO_FAMILY
        self.eligible = np.array([point.eligible for point in points])
        pools = np.array([TYPES.index(point.pool) for point in points])
        barred = (type_cells(t.matrix) == 0)[pools][:, pools]
        self.conflict = barred | (self.named[:, None] & self.named & (families[:, None] != families))

        self.s = bags @ bags.T
        self.s[(self.s < t.min_similarity) | (self.conflict if names_matter else barred)] = 0
        np.fill_diagonal(self.s, 0)

        number: dict[str, int] = {}
        self.head = np.array([number.setdefault(point.head.folded, len(number)) for point in points])
        distinct = heads[np.unique(self.head, return_index=True)[1]]
        self.h = distinct @ distinct.T  # by ``head``
        np.fill_diagonal(self.h, t.same_head_similarity)

    def __len__(self) -> int:
        return len(self.points)


def sums(table: np.ndarray, clusters: Sequence[Sequence[int]]) -> np.ndarray:
    """For each cluster, the sum of its rows of ``table``."""
    return np.array([table[list(rows)].sum(axis=0, dtype=np.float32) for rows in clusters])
