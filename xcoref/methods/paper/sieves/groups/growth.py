"""How clusters of points begin and grow: cores, bodies, borders and the rest (Zhukova et al., 2021)."""

from __future__ import annotations

import math
from collections import Counter

import numpy as np

from xcoref.methods.paper.sieves.groups.space import Space, sums
from xcoref.methods.paper.sieves.groups.thresholds import GroupThresholds

Clusters = list[list[int]]

_LARGE_TOPIC = 5000  # bags; the overlap that partners need grows with the logarithm of their number


def find_cores(space: Space, bags: int, t: GroupThresholds) -> Clusters:
    """Paths of best partners. Partners share most of their neighbours."""
    rows = np.flatnonzero(space.eligible)
    s = space.s[np.ix_(rows, rows)]
    near = (s > 0).astype(np.float32)
    degree = near.sum(axis=1)
    overlap = near @ near.T / np.maximum(np.maximum.outer(degree, degree), 1)
    least = min(max(round(math.log(bags, _LARGE_TOPIC), 1), t.min_core_overlap), t.max_core_overlap)
    partners = (overlap >= least - 1e-6) & ~space.conflict[np.ix_(rows, rows)]
    np.fill_diagonal(partners, False)
    counts = partners.sum(axis=1)
    cores, used = [], set()
    for point in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist():
        path = []
        while point not in used:
            used.add(point)
            path.append(int(rows[point]))
            options = np.flatnonzero(partners[point])
            point = int(options[np.lexsort((-s[point, options], -overlap[point, options]))[0]])
        if len(path) > 1:
            cores.append(path)
    return cores


def grow_bodies(space: Space, cores: Clusters, t: GroupThresholds) -> Clusters:
    """Add the points that are similar to any point of a core. A core with a name accepts no named points."""
    if not cores:
        return cores
    wanted = sums(space.s >= max(t.body_similarity, 1e-6), cores) > 0
    wanted &= ~np.outer([space.named[core].any() for core in cores], space.named)
    vocabularies: list[Counter[str]] = [Counter() for _ in cores]
    for vocabulary, core in zip(vocabularies, cores, strict=True):
        for n in core:
            vocabulary.update({word.folded: space.points[n].uses for word in space.points[n].words})
    grown = [list(core) for core in cores]
    for n in _leftover(space, cores):
        if rivals := np.flatnonzero(wanted[:, n]).tolist():
            words = [word.folded for word in space.points[n].words]
            grown[max(rivals, key=lambda k: sum(vocabularies[k].get(word, 0) for word in words))].append(n)
    return grown


def attach_borders(space: Space, clusters: Clusters, t: GroupThresholds) -> Clusters:
    """A leftover point joins the cluster in which its several matches are best on average."""
    if not clusters:
        return clusters
    matches = sums(space.s > 0, clusters)
    means = np.where(matches >= t.border_matches, sums(space.s, clusters) / np.maximum(matches, 1), 0)
    grown = [list(cluster) for cluster in clusters]
    for n in _leftover(space, clusters):
        best = int(means[:, n].argmax())
        if means[best, n] > 0 and not space.conflict[n, grown[best]].any():
            grown[best].append(n)
    return grown


def cluster_rest(space: Space, clusters: Clusters, t: GroupThresholds) -> Clusters:
    """The remaining points form connected components."""
    free = np.zeros(len(space), dtype=bool)
    free[_leftover(space, clusters)] = True
    found = list(clusters)
    for start in range(len(space)):
        if free[start]:
            free[start] = False
            found.append([start])
            for n in found[-1]:
                reached = np.flatnonzero(free & (space.s[n] >= max(t.rest_similarity, 1e-6)))
                free[reached] = False
                found[-1] += reached.tolist()
    return found


def _leftover(space: Space, clusters: Clusters) -> list[int]:
    return sorted(set(range(len(space))).difference(*clusters))
