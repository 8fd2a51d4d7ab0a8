from dataclasses import replace

import numpy as np
import pytest

from xcoref.core.config import Settings
from xcoref.methods.configure import build_method
from xcoref.methods.default import clustering
from xcoref.methods.default.evidence import EVIDENCE
from xcoref.methods.default.pairs import products
from xcoref.methods.default.weights import weights

STORY = (
    "Norvik Systems bought the chip maker Altreon on Monday. Ana Ortiz praised the purchase. "
    "Angry workers blocked the factory gates in Peru.",
    "Norvik Systems acquired the chip maker Altreon on Monday. Ms. Ortiz welcomed the purchase. "
    "Angry employees blocked the factory gates in Peru.",
)


def structure(result):
    order = {m.id: n for n, m in enumerate(result.mentions)}
    return sorted(sorted(order[m.id] for m in chain.mentions) for chain in result.chains)


def test_a_weighed_link_names_its_phrases_and_its_strongest_evidence(story):
    result = story(*STORY).result
    text = {m.id: m.text for m in result.mentions}
    links = {
        frozenset((text[m.left], text[m.right])): m for m in result.merges if m.sieve[:2] in ("S4", "S5")
    }
    assert all(0.4 <= link.score <= 1 and link.reason for link in links.values())
    staff = links[frozenset(("Angry workers", "Angry employees"))]
    assert (staff.level, staff.rule) == ("concept", "like-words")
    assert "“Angry workers”" in staff.reason and "the articles say the same of both" in staff.reason


def test_swapping_names_keeps_the_structure(resolve):
    swapped = [
        text.replace("Ana", "Angela").replace("Ortiz", "Merkel").replace("Altreon", "Intel") for text in STORY
    ]
    assert structure(resolve(*swapped)) == structure(resolve(*STORY))


@pytest.mark.parametrize("sieve", ["S4", "S5"])
def test_a_sieve_honours_its_matrix(resolve, tmp_path, sieve):
    matrix = tmp_path / "matrix.csv"
    matrix.write_text("type,person-nes\nperson-nes,1\n")
    assert any(merge.sieve.startswith(sieve) for merge in resolve(*STORY).merges)
    assert not any(
        merge.sieve.startswith(sieve) for merge in resolve(*STORY, matrices={sieve: str(matrix)}).merges
    )


def test_more_chains_than_a_block_holds_still_merge(chains, monkeypatch):
    monkeypatch.setattr(clustering, "BLOCK", 3)
    texts = [f"The [bridge] was {word}." for word in ("old", "long", "shut", "narrow", "busy", "new", "low")]
    assert chains(*texts) == [["bridge"] * 7]


def test_a_text_without_mentions_has_no_chains(resolve):
    assert resolve("Well, yes.").chains == ()


def test_the_files_hold_the_classes_defaults():
    for sieve in build_method(Settings()).sieves:
        assert sieve == replace(type(sieve)(), matrix=sieve.matrix)


def test_every_kind_of_evidence_has_a_weight_and_every_weight_a_kind():
    weighed = {
        name
        for step, table in weights().items()
        if step not in ("description", "confidence", "learned-confidence", "given")
        for name in table
    }
    assert weighed - {"threshold"} == set(EVIDENCE)


def test_identity_gives_the_referents_of_the_concepts(story):
    concepts, identity = story(*STORY).result, story(*STORY, granularity="identity").result
    referents = [
        [m.id for m in referent.mentions] for chain in concepts.chains for referent in chain.referents
    ]
    assert sorted(referents) == structure(identity)
    assert len(concepts.chains) < len(identity.chains)


@pytest.mark.parametrize("count", [3, 30, 200])
def test_the_products_of_bags_are_those_of_their_vectors(count):
    random = np.random.default_rng(count)
    a, b = random.random((2, count, 300)) * (random.random((2, count, 300)) < 1 / np.arange(1, 301))
    ours, theirs = ([{key: w for key, w in enumerate(row) if w} for row in side.tolist()] for side in (a, b))
    assert products(ours, ours) == pytest.approx(a @ a.T, abs=1e-5)
    assert products(ours, theirs) == pytest.approx(a @ b.T, abs=1e-5)
