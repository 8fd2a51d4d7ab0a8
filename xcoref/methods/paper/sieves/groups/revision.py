"""How clusters of points are corrected between the steps of their growth: merging and moving."""

from __future__ import annotations

import numpy as np

from xcoref.methods.paper.sieves.groups.growth import Clusters
from xcoref.methods.paper.sieves.groups.space import Space, sums
from xcoref.methods.paper.sieves.groups.thresholds import GroupThresholds

_BAG_SHARE_OF_FIT = 0.4  # the heads have the rest


def merge_alike(space: Space, clusters: Clusters, t: GroupThresholds) -> Clusters:
    """Merge clusters that are about as similar to one another as to themselves."""
    if len(clusters) < 2:
        return clusters
    m = _cluster_similarity(space, clusters, t)
    lists = []
    for a in range(len(clusters)):
        ranked = [b for b in np.argsort(-m[a], kind="stable")[: t.merge_partners + 1].tolist() if b != a]
        lists.append({a, *(b for b in ranked[: t.merge_partners] if m[a, b] > t.merge_share * m[a, a])})
    proposals = [sorted({a} | set.intersection(*(lists[b] for b in own))) for a, own in enumerate(lists)]

    def mean(members: list[int]) -> float:
        return float(np.mean([m[a, b] for a in members for b in members if a < b]))

    merged = dict(enumerate(clusters))
    settled: set[int] = set()
    for proposal in sorted((p for p in proposals if len(p) > 1), key=lambda p: -mean(p)):
        if len(members := [a for a in proposal if a not in settled]) > 1:
            settled.update(members)
            merged[members[0]] = clusters[members[0]] + [n for a in members[1:] for n in merged.pop(a)]
    return list(merged.values())


def move_misfits(space: Space, clusters: Clusters, t: GroupThresholds) -> Clusters:
    """Move a point to the cluster that it fits better than its own, and as well as that cluster's members."""
    large = [cluster for cluster in clusters if len(cluster) > 1]
    if len(large) < 2:
        return clusters
    inside = np.zeros((len(large), len(space)), dtype=bool)
    for k, cluster in enumerate(large):
        inside[k, cluster] = True
    others = inside.sum(axis=1, keepdims=True) - inside
    by_bag = sums(space.s, large) / others
    by_head = sums(space.h, [space.head[cluster].tolist() for cluster in large])[:, space.head]
    by_head = (by_head - t.same_head_similarity * inside) / others
    fit = np.where(space.named, by_bag, _BAG_SHARE_OF_FIT * by_bag + (1 - _BAG_SHARE_OF_FIT) * by_head)
    internal = np.array([fit[k, cluster].mean() for k, cluster in enumerate(large)])
    better = (fit >= (fit * inside).sum(axis=0) + t.move_gain) & (fit >= internal[:, None]) & ~inside

    moved = [list(cluster) for cluster in large]
    for k, cluster in enumerate(large):
        for n in np.array(cluster)[better[:, cluster].any(axis=0)].tolist():
            for target in sorted(np.flatnonzero(better[:, n]).tolist(), key=lambda b: -fit[b, n]):
                if min(len(moved[k]), len(moved[target])) > 1 and not space.conflict[n, moved[target]].any():
                    moved[k].remove(n)
                    moved[target].append(n)
                    break
    replacements = iter(moved)
    return [next(replacements) if len(cluster) > 1 else cluster for cluster in clusters]


def _cluster_similarity(space: Space, clusters: Clusters, t: GroupThresholds) -> np.ndarray:
    """M: half the mean similarity of the bags, and half that of the distinct heads."""

    def means(table: np.ndarray, members: Clusters) -> np.ndarray:
        sizes = [len(rows) for rows in members]
        return sums(sums(table, members).T, members) / np.outer(sizes, sizes)

    heads = [np.unique(space.head[cluster]).tolist() for cluster in clusters]
    m = 0.5 * means(space.s, clusters) + 0.5 * means(space.h, heads)
    m[(m < t.min_merge_similarity) | (means(space.conflict, clusters) > 0)] = 0
    return m
