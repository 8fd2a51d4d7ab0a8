import json
import random
import runpy

import pytest

from xcoref.evaluation.concepts import Concepts, concept_scores
from xcoref.evaluation.items import Item


def chain(name, starts, text="word", length=10):
    return [Item("d", start, start + length, text, name) for start in starts]


GOLD = chain("g", range(0, 500, 100))


def test_near_spans_count_and_extra_mentions_lower_precision():
    response = chain("p", [3, 103, 203, 308, 600, 700])
    assert concept_scores(GOLD, response)["g"] == Concepts(1, 3 / 6, 3 / 5, 6 / 11)


def test_pronouns_and_small_gold_chains_are_not_scored():
    key = GOLD + chain("small", [1000, 1100]) + chain("g", [1200], "He")
    response = chain("p", range(0, 500, 100)) + chain("p", [800], "it")
    assert concept_scores(key, response) == {"g": Concepts(1, 1, 1, 1)}


def test_the_country_us_is_no_pronoun():
    assert concept_scores(GOLD, GOLD + chain("g", [900], "US"))["g"].precision == 5 / 6


def test_one_predicted_chain_serves_one_gold_chain():
    key = GOLD + chain("h", range(1000, 1600, 100))
    scores = concept_scores(key, [m._replace(chain="all") for m in key])
    assert (scores["g"].f1, scores["h"].recall) == (0, 1)


@pytest.mark.parametrize("seed", range(5))
def test_equals_the_defining_script(shared, seed):
    chain_scores = runpy.run_path(str(shared / "tools" / "concept_f1.py"))["chain_scores"]
    rows = list(
        map(json.loads, (shared / "data" / "newswcl50-offsets.jsonl").read_text("utf-8").splitlines())
    )
    topic = sorted({row["topic"] for row in rows})[seed]
    key = [Item(*(r[name] for name in Item._fields[:5])) for r in rows if r["topic"] == topic]
    rng = random.Random(seed)
    response = [
        m._replace(
            start=m.start - rng.randrange(12),
            end=m.end + rng.randrange(12),
            text=rng.choice([m.text] * 9 + ["they"]),
            chain=rng.choice([m.chain, m.chain, m.chain + "'", rng.choice(key).chain]),
        )
        for m in rng.choices(key, k=len(key))
    ]
    expected = chain_scores([m._asdict() for m in key], [m._asdict() for m in response])
    found = concept_scores(key, response)
    assert found.keys() == expected.keys()
    for name, scores in found.items():
        assert (scores.precision, scores.recall, scores.f1) == pytest.approx(expected[name])
