import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xcoref.evaluation.file_scores import score_files
from xcoref.evaluation.metrics import Scores, chains_of, score

partitions = st.dictionaries(st.integers(0, 14), st.integers(0, 5)).map(lambda d: chains_of(d.items()))


def figures(counts):
    return pytest.approx((counts.recall, counts.precision, counts.f1))


def every_figure(scores):
    return [v for c in (scores.muc, scores.b3, scores.ceafe, scores.lea) for v in (c.recall, c.precision)]


def random_chains(rng):
    mentions = rng.sample(range(60), rng.randint(20, 60))
    size = rng.randint(2, 19)
    return chains_of((mention, rng.randrange(size)) for mention in mentions)


def test_every_case_of_the_reference_scorer(shared):
    folder = shared / "data" / "scorer-cases"
    cases = json.loads((folder / "expected.json").read_text())
    assert len(cases) > 20
    for case in cases:
        (row,) = score_files(folder / case["key"], folder / case["response"]).rows
        for metric, expected in case["recall_precision_f1"].items():
            name = {"muc": "MUC", "bcub": "B3", "ceafe": "CEAF-e"}[metric]
            found = [row[f"{name} {part}"] / 100 for part in ("R", "P", "F1")]
            assert found == pytest.approx(expected, abs=1e-4), (case["response"], metric)


@pytest.mark.parametrize("seed", range(25))
def test_random_clusterings_score_as_in_scorch(seed):
    from scorch import scores as scorch

    rng = random.Random(seed)
    key, response = random_chains(rng), random_chains(rng)
    ours, sets = score(key, response), (list(map(set, key)), list(map(set, response)))
    assert scorch.muc(*sets) == figures(ours.muc)
    assert scorch.b_cubed(*sets) == figures(ours.b3)
    assert scorch.ceaf_e(*sets) == figures(ours.ceafe)
    assert scorch.conll2012(*sets) == pytest.approx(ours.conll)


@pytest.mark.parametrize("seed", range(10))
def test_lea_without_singletons_is_that_of_coreference_eval(seed):
    from corefeval.metrics._lea import lea

    rng = random.Random(seed)
    key, response = ([tuple(c) for c in random_chains(rng) if len(c) > 1] for _ in range(2))
    ours = score(key, response).lea
    assert lea(key, {m: c for c in response for m in c}) == pytest.approx((ours.recalled, ours.key))
    assert lea(response, {m: c for c in key for m in c}) == pytest.approx((ours.correct, ours.response))


def test_lea_weighs_each_chain_by_its_size():
    lea = score(["abc", "defg"], ["ab", "cd", "fghi"]).lea
    assert (lea.recall, lea.precision) == pytest.approx(((3 / 3 + 4 / 6) / 7, (2 + 0 + 4 / 6) / 8))


def test_lea_resolves_a_singleton_only_by_a_singleton():
    assert score(["a", "b", "c"], ["a", "bc"]).lea.recall == pytest.approx(1 / 3)


def test_singletons_leave_both_sides():
    scores = score(["ab", "c", "d"], ["ab", "cd", "e"], singletons=False)
    assert (scores.b3.recall, scores.b3.precision) == (1, 0.5)


def test_a_repeated_mention_is_refused():
    with pytest.raises(ValueError, match="twice"):
        score(["ab", "bc"], ["ab"])


def test_nothing_scores_zero():
    assert score([], []).conll == score(["ab"], []).conll == 0


@given(partitions, partitions, partitions, partitions)
def test_counts_add_over_topics(key, response, other_key, other_response):
    def shifted(chains):
        return [[m + 100 for m in chain] for chain in chains]

    added = sum([score(key, response), score(other_key, other_response)], Scores())
    joined = score(key + shifted(other_key), response + shifted(other_response))
    assert every_figure(added) == pytest.approx(every_figure(joined))


@given(partitions, partitions)
def test_swapping_sides_swaps_recall_and_precision(key, response):
    forward, backward = every_figure(score(key, response)), every_figure(score(response, key))
    assert forward[0::2] == pytest.approx(backward[1::2])
    assert all(0 <= value <= 1 + 1e-9 for value in forward)
