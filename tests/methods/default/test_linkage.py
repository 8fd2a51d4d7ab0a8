"""Average linkage over sparse scores, against the plain definition."""

from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xcoref.core.records.candidates import make_candidates
from xcoref.core.records.document import Span
from xcoref.core.records.evidence import PairScores, Reading
from xcoref.methods.cascade.partition import Partition
from xcoref.methods.default.constraints import Constraints
from xcoref.methods.default.linkage import Linkage, suggestions


@pytest.fixture(scope="module")
def partition(parse):
    (document,) = parse(" ".join(["bridges"] * 9))

    def partition(count, marks=lambda mention: ()):
        spans = [Span(document.id, token.start, token.end) for token in document.tokens[:count]]
        return Partition(make_candidates([document], spans), lambda mention: Constraints(marks(mention)))

    return partition


def reading(scores, blocks):
    left, right = np.array(list(scores), np.int64).reshape(-1, 2).T
    values = np.array(list(scores.values()), np.float64)
    return Reading(PairScores(left, right, values, values), np.array(blocks), None, None, None)


def linked(chains, scores, bar, blocks=None):
    linkage = Linkage(chains, reading(scores, blocks or [[0]] * len(chains.mentions)))
    chains.apply("S", linkage.links(bar(1, 1), lambda a, b: linkage.mean(a, b) >= bar(len(a), len(b))))
    return sorted(sorted(mention.id for mention in chain.mentions) for chain in chains)


@given(st.integers(2, 9), st.integers(0, 10**6))
def test_the_likeliest_pair_of_chains_merges_first(partition, count, seed):
    random = np.random.default_rng(seed)
    scores = {pair: random.random() for pair in combinations(range(count), 2) if random.random() < 0.6}

    def bar(*sizes):
        return 0.2 + 0.1 * min(sizes)

    def mean(a, b):
        return np.mean([scores.get(tuple(sorted(pair)), 0) for pair in product(a, b)])

    expected = [[n] for n in range(count)]
    while ready := [(mean(*p), *p) for p in combinations(expected, 2) if mean(*p) >= bar(*map(len, p))]:
        _, a, b = max(ready)
        expected = [one for one in expected if one not in (a, b)] + [sorted(a + b)]
    assert linked(partition(count), scores, bar) == sorted(expected)


def test_a_merge_has_the_mean_for_its_score_and_the_likeliest_pair_for_its_ends(partition):
    chains = partition(3)
    linked(chains, {(0, 1): 0.9, (0, 2): 0.3, (1, 2): 0.7}, lambda *sizes: 0.4)
    assert [({m.left, m.right}, m.score) for m in chains.merges] == [({0, 1}, 0.9), ({1, 2}, 0.5)]


def test_a_pair_that_was_never_scored_does_not_count_against_a_merge(partition):
    scores, blocks = {(0, 1): 0.9, (1, 2): 0.6}, [[0, 2], [0, 3], [1, 3]]
    assert linked(partition(3), scores, lambda *sizes: 0.5) == [[0, 1], [2]]
    assert linked(partition(3), scores, lambda *sizes: 0.5, blocks) == [[0, 1, 2]]


def test_no_score_overrules_a_constraint_or_suggests_breaking_one(partition):
    chains = partition(5, lambda mention: [("year", mention.id)] * (mention.id in (0, 3)))
    scores = dict.fromkeys(combinations(range(3), 2), 0.9) | {(0, 3): 0.8, (1, 3): 0.8, (2, 3): 0.8}
    scores |= {(0, 4): 0.3, (1, 4): 0.6}
    assert linked(chains, scores, lambda *sizes: 0.5) == [[0, 1, 2], [3], [4]]
    assert [vars(one) for one in suggestions(chains, reading(scores, [[0]] * 5))] == [
        {"left": 1, "right": 4, "probability": 0.3}
    ]
