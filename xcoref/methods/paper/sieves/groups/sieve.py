"""S4: identification of groups of persons."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from xcoref.core.records.chains import ChainType
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Cluster, Dissolve, Link, Partition
from xcoref.methods.cascade.strategies import blocks, unit_rows
from xcoref.methods.paper.phrases import facts
from xcoref.methods.paper.sieves.common import compared, mean_vectors, unit_vectors
from xcoref.methods.paper.sieves.groups.families import NO_FAMILY, name_families
from xcoref.methods.paper.sieves.groups.growth import (
    Clusters,
    attach_borders,
    cluster_rest,
    find_cores,
    grow_bodies,
)
from xcoref.methods.paper.sieves.groups.joining import absorb_countries, merge_families
from xcoref.methods.paper.sieves.groups.points import Point, make_points, weighted_words
from xcoref.methods.paper.sieves.groups.revision import merge_alike, move_misfits
from xcoref.methods.paper.sieves.groups.space import Space
from xcoref.methods.paper.sieves.groups.thresholds import GroupThresholds

MAX_POINTS = 3000  # more are clustered in blocks of neighbours, to bound the tables of all pairs

_REASONS = {
    "core": "both are typical wordings of one group",
    "body": "one is close to the group's typical wordings",
    "border": "one resembles several of the group's wordings",
    "non-core": "their words are close in meaning",
    "merged-groups": "their groups are alike",
    "better-fit": "one fits this group better than its first",
}


@dataclass(frozen=True, kw_only=True)
class Groups(GroupThresholds):
    """Clusters wordings for people in decreasing similarity: "illegal aliens", "undocumented immigrants"."""

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link | Dissolve]:
        clusters = compared(chains, self.matrix)
        countries = [cluster for cluster in clusters if cluster.type is ChainType.COUNTRY_NE]
        pooled = [cluster for cluster in clusters if cluster.type is not ChainType.COUNTRY_NE]
        pool_of = {mention: cluster.type for cluster in pooled for mention in cluster.mentions}
        pronouns = _pronoun_links(chains, pooled)
        yield from (Dissolve(cluster.mentions[0]) for cluster in pooled)

        singles = ((m, chains.of(m)) for m in chains.mentions if m in pool_of and not m.is_pronoun)
        points = make_points(((m, facts(c).phrase(m), c.type, pool_of[m]) for m, c in singles), self)
        families = name_families(points, context)
        for space in self._spaces(points, families, context):
            yield from _links(space, *self._cluster(space, len(points)))
        yield from pronouns

        def groups() -> dict[Cluster, ChainType]:
            return {
                cluster: pool_of[cluster.mentions[0]] for cluster in chains if cluster.mentions[0] in pool_of
            }

        family_of = {
            m: f for p, f in zip(points, families, strict=True) if f != NO_FAMILY for m in p.mentions
        }
        yield from merge_families(groups(), family_of, context.embeddings, self)
        yield from absorb_countries(chains, groups(), countries, context.embeddings, self)

    def _cluster(self, space: Space, bags: int) -> tuple[Clusters, dict[int, tuple[int, str]]]:
        """The clusters, and for each point the number and rule of the step that put it where it is."""
        clusters = find_cores(space, bags, self)
        placed = {n: (0, "core") for core in clusters for n in core}
        merge, move = ("merged-groups", merge_alike), ("better-fit", move_misfits)
        body, border, rest = ("body", grow_bodies), ("border", attach_borders), ("non-core", cluster_rest)
        for number, (rule, step) in enumerate((merge, move, body, merge, move, border, rest, move), 1):
            before = {n: k for k, cluster in enumerate(clusters) for n in cluster}
            clusters = step(space, clusters, self)
            for cluster in clusters:
                home = before.get(cluster[0])
                placed |= {n: (number, rule) for n in cluster if home is None or before.get(n) != home}
        return clusters, placed

    def _spaces(self, points: list[Point], families: list[int], context: Context) -> Iterator[Space]:
        if not points:
            return
        embeddings = context.embeddings
        names_matter = any(p.eligible and all(word.tag for word in p.words) for p in points)
        weight = self.name_weight if names_matter else 1.0
        bags = unit_rows(mean_vectors(embeddings, [weighted_words(p, embeddings, weight) for p in points]))
        heads = unit_vectors(embeddings, ([point.head.folded] for point in points))
        for rows in blocks(bags, MAX_POINTS):
            part = [points[n] for n in rows]
            yield Space(part, bags[rows], heads[rows], np.array(families)[rows], names_matter, self)


def _links(space: Space, clusters: Clusters, placed: dict[int, tuple[int, str]]) -> Iterator[Link]:
    """Equal bags first. Then each point joins its most similar one among those placed no later."""
    for point in space.points:
        first = point.mentions[0]
        for mention in point.mentions[1:]:
            yield Link(first, mention, "same-words", 1.0, "they have the same key words")
        for mention in point.bare:
            yield Link(
                first, mention, "bare-head", 0.8, f"“{point.head.text}” alone takes its commonest wording"
            )
    for cluster in (cluster for cluster in clusters if len(cluster) > 1):
        s = space.s[np.ix_(cluster, cluster)]
        lateness = 2.0 * np.array([placed[n][0] for n in cluster])
        # Prim's algorithm, step by step: a link's ends are then the points that made the step take them.
        best, source = np.zeros(len(cluster)), np.full(len(cluster), newest := int(lateness.argmin()))
        for _ in cluster[1:]:
            lateness[newest] = np.inf
            source[s[newest] > best] = newest
            best = np.maximum(best, s[newest])
            newest = int((np.where(best > 0, best, -100) - lateness).argmax())
            a, b = cluster[source[newest]], cluster[newest]
            rule = max(placed[a], placed[b])[1]
            ends = space.points[a].mentions[0], space.points[b].mentions[0]
            yield Link(*ends, rule, min(float(best[newest]), 1.0), _REASONS[rule])


def _pronoun_links(chains: Partition, pooled: list[Cluster]) -> list[Link]:
    """A pronoun has no bag to cluster: it stays with the wording that it referred to."""
    merge_of = {merge.right: merge for merge in reversed(chains.merges)}
    links = []
    for cluster in pooled:
        members = sorted(cluster.mentions, key=lambda mention: mention.id)
        last = next(mention for mention in members if not mention.is_pronoun)
        for mention in members:
            if not mention.is_pronoun:
                last = mention
            elif merge := merge_of.get(mention.id):
                links.append(
                    Link(chains.mentions[merge.left], mention, "kept-pronoun", merge.score, merge.reason)
                )
            else:
                links.append(
                    Link(last, mention, "kept-pronoun", 0.5, "the pronoun was in this wording's chain")
                )
    return links
