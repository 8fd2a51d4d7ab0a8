from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage

from xcoref.core.records.candidates import Candidate
from xcoref.methods.cascade.graphs import components
from xcoref.methods.cascade.partition import Link, Partition
from xcoref.methods.cascade.strategies import absorb, average_linkage, blocks


def clusters(n, joins):
    return components(range(n), ((join.left, join.right) for join in joins))


def clumps(seed, n, centres, noise):
    random = np.random.default_rng(seed)
    return random.normal(size=(centres, 16))[random.integers(centres, size=n)] + noise * random.normal(
        size=(n, 16)
    )


@given(st.integers(0, 1000), st.integers(2, 60), st.sampled_from([0.1, 0.4, 0.7, 1.2]))
def test_average_linkage_equals_scipys_on_repeated_rows(seed, n, distance):
    vectors = clumps(seed, n, 5, 0.8)
    weights = np.random.default_rng(seed).integers(1, 4, size=n)
    labels = fcluster(linkage(np.repeat(vectors, weights, axis=0), "average", "cosine"), distance, "distance")
    labels = labels[np.cumsum(weights) - 1]
    expected = sorted(np.flatnonzero(labels == label).tolist() for label in set(labels))
    joins = average_linkage(vectors, distance, weights=weights.tolist())
    assert clusters(n, joins) == expected
    assert len(joins) == n - len(expected)


def test_blocks_give_the_same_clusters_when_these_are_clear(monkeypatch):
    vectors = clumps(0, 600, 20, 0.1)
    exact = clusters(600, average_linkage(vectors, 0.1))
    monkeypatch.setattr("xcoref.methods.cascade.strategies.EXACT_ROWS", 64)
    assert clusters(600, average_linkage(vectors, 0.1)) == exact


def test_barred_labels_stay_apart_even_through_a_third():
    allowed = np.array([[1, 1, 0], [1, 1, 1], [0, 1, 1]], dtype=bool)
    assert clusters(3, average_linkage(np.ones((3, 2)), 0.5, labels=[0, 1, 2], allowed=allowed)) == [
        [0, 1],
        [2],
    ]


def test_no_rows_and_rows_of_zeros():
    assert average_linkage(np.zeros((0, 4)), 0.4) == average_linkage(np.zeros((3, 4)), 0.4) == []


@pytest.mark.parametrize("vectors", [clumps(1, 100, 4, 0.5), np.ones((100, 3))])
def test_blocks_partition_the_rows_within_the_limit(vectors):
    found = blocks(vectors, 16)
    assert sorted(np.concatenate(found)) == list(range(100))
    assert max(map(len, found)) <= 16


@pytest.mark.parametrize(
    ("follow", "expected"),
    [("none", [[0, 1], [2, 4], [3]]), ("one", [[0, 1, 2], [3], [4]]), ("all", [[0, 1, 2, 3, 4]])],
)
def test_absorption_follows_matches_as_far_as_asked(follow, expected):
    mentions = [Candidate(n, None, 0, 0, 0, 0, None) for n in range(5)]
    profile = SimpleNamespace(absorb=lambda other: None, conflicts=lambda other: False)
    chains = Partition(mentions, lambda mention: profile)
    neighbours = {0: [1], 1: [0, 2, 3], 2: [1, 4], 3: [1], 4: [2]}

    def matches(cluster, free):
        return [Link(mentions[cluster.id], mentions[n], "test") for n in neighbours[cluster.id]]

    chains.apply("test", absorb(chains, list(chains), matches, follow))
    assert sorted(sorted(m.id for m in chain.mentions) for chain in chains) == expected
