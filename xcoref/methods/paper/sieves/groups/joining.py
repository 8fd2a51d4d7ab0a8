"""The last steps of S4, on whole chains: chains of one name family merge, and take in their country."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.chains import ChainType
from xcoref.methods.cascade.partition import Cluster, Link, Partition
from xcoref.methods.cascade.strategies import unit_rows
from xcoref.methods.paper.phrases import words_of
from xcoref.methods.paper.sieves.common import index, mean_vectors, unit_vectors
from xcoref.methods.paper.sieves.groups.thresholds import GroupThresholds
from xcoref.resources.protocols import Embeddings


def merge_families(
    groups: Mapping[Cluster, ChainType],
    family_of: Mapping[Candidate, int],
    embeddings: Embeddings,
    t: GroupThresholds,
) -> list[Link]:
    """Link similar chains that share a name family. ``groups`` gives the type that each came from."""
    clusters = [cluster for cluster in groups if len(cluster) > 1]
    counts = [words_of(cluster, lambda phrase: (phrase.head, *phrase.modifiers)) for cluster in clusters]
    spread = Counter(word for count in counts for word in count)
    idf = {word: math.log((1 + len(counts)) / (1 + n)) + 1 for word, n in spread.items()}
    bags = [tuple((word, wording.uses * idf[word]) for word, wording in count.items()) for count in counts]
    vectors = unit_rows(mean_vectors(embeddings, bags))
    named = [{family_of[m]: m for m in reversed(c.mentions) if m in family_of} for c in clusters]
    links = []
    for family, rows in index(range(len(clusters)), named.__getitem__).items():
        cosines = vectors[rows] @ vectors[rows].T
        for i, j in zip(*np.nonzero(np.triu(cosines >= t.chain_similarity, 1)), strict=True):
            a, b = rows[i], rows[j]
            if t.matrix.allows(groups[clusters[a]], groups[clusters[b]]):
                score, reason = min(float(cosines[i, j]), 1.0), "similar groups that carry related names"
                links.append(Link(named[a][family], named[b][family], "same-name-family", score, reason))
    return sorted(links, key=lambda link: -link.score)


def absorb_countries(
    chains: Partition,
    groups: Mapping[Cluster, ChainType],
    countries: list[Cluster],
    embeddings: Embeddings,
    t: GroupThresholds,
) -> Iterator[Link]:
    """Each group, largest first, takes in the first country that it names: "Mexican officials", "Mexico"."""
    names = {}
    for country in countries:
        heads = words_of(country, lambda phrase: [phrase.head] if phrase.head.text[0].isupper() else [])
        if frequent := {
            word: wording for word, wording in heads.items() if wording.uses >= t.min_country_uses
        }:
            names[country] = frequent
    countries = list(names)
    vectors = unit_vectors(embeddings, names.values())
    by_head = index(range(len(countries)), lambda k: names[countries[k]])
    taken: set[int] = set()
    for group, pool in groups.items():
        if not t.matrix.allows(pool, ChainType.COUNTRY_NE):
            continue
        heads = words_of(group, lambda phrase: [phrase.head])
        marks = words_of(group, lambda p: (w for w in (*p.compounds, *p.adjectives) if w.text[0].isupper()))
        matching = {k for head in heads for k in by_head.get(head, ())}
        if marks:
            cosines = vectors @ unit_vectors(embeddings, [marks])[0]
            matching.update(np.flatnonzero(cosines >= t.country_similarity).tolist())
        k = min((k for k in matching - taken if chains.may_merge(group, countries[k])), default=None)
        if k is None:
            continue
        taken.add(k)
        own = names[countries[k]]
        if shared := next((head for head in own if head in heads), None):
            yield Link(
                heads[shared].first, own[shared].first, "country-head", 1.0, f"both are called “{shared}”"
            )
        else:
            mark = max(marks, key=lambda word: float(embeddings.vector(word) @ vectors[k]))
            name = max(own, key=lambda word: own[word].uses)
            score, reason = min(float(cosines[k]), 1.0), f"“{mark}” ties the group to the country"
            yield Link(marks[mark].first, own[name].first, "country-of-group", score, reason)
