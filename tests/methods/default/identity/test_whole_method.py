from dataclasses import replace

import pytest
from xcoref.methods.default.identity import linkage
from xcoref.methods.default.identity_method import ADDITIONS, identity_sieves

from xcoref.config import Settings
from xcoref.methods.configure import build_method

STORY = (
    "Norvik Systems bought the chip maker Altreon on Monday. Ana Ortiz praised the purchase. "
    "Angry workers blocked the factory gates in Peru.",
    "Norvik Systems acquired the chip maker Altreon on Monday. Ms. Ortiz welcomed the purchase. "
    "Angry employees blocked the factory gates in Peru.",
)


def structure(result):
    order = {m.id: n for n, m in enumerate(result.mentions)}
    return sorted(sorted(order[m.id] for m in chain.mentions) for chain in result.chains)


def test_every_link_is_explained_by_the_mentions_that_matched(resolve):
    result = resolve(*STORY)
    text = {m.id: m.text for m in result.mentions}
    links = [merge for merge in result.merges if merge.sieve[:2] in ("S4", "S5")]
    assert {"same-head", "like-head", "same-trigger", "like-trigger"} <= {link.rule for link in links}
    assert all(0.5 <= link.score <= 0.9 and link.reason for link in links)
    (staff,) = (link for link in links if link.rule == "like-head")
    assert {text[staff.left], text[staff.right]} == {"Angry workers", "Angry employees"}
    assert "“workers”" in staff.reason
    assert "“blocked”" in staff.reason


def test_swapping_names_keeps_the_structure(resolve):
    swapped = [
        text.replace("Ana", "Angela").replace("Ortiz", "Merkel").replace("Altreon", "Intel") for text in STORY
    ]
    assert structure(resolve(*swapped)) == structure(resolve(*STORY))


def test_no_name_is_looked_up_in_the_vectors(resolve, models, monkeypatch):
    embeddings, asked = models.embeddings(Settings()), set()
    vector = embeddings.vector
    monkeypatch.setattr(embeddings, "vector", lambda word: asked.add(word) or vector(word))
    resolve(*STORY)
    assert "purchase" in asked
    assert not asked & {"norvik", "altreon", "ana", "ortiz", "peru"}


@pytest.mark.parametrize("sieve", ["S4", "S5"])
def test_a_sieve_honours_its_matrix(resolve, tmp_path, sieve):
    matrix = tmp_path / "matrix.csv"
    matrix.write_text("type,person-nes\nperson-nes,1\n")
    assert any(merge.sieve.startswith(sieve) for merge in resolve(*STORY).merges)
    assert not any(
        merge.sieve.startswith(sieve) for merge in resolve(*STORY, matrices={sieve: str(matrix)}).merges
    )


def test_more_chains_than_a_block_holds_still_merge(chains, monkeypatch):
    monkeypatch.setattr(linkage, "BLOCK", 3)
    texts = [f"The [bridge] was {word}." for word in ("old", "long", "shut", "narrow", "busy", "new", "low")]
    assert chains(*texts) == [["bridge"] * 7]


def test_a_text_without_mentions_has_no_chains(resolve):
    assert resolve("Well, yes.").chains == ()


@pytest.mark.parametrize("addition", ADDITIONS)
def test_each_addition_can_be_switched_off(addition):
    assert build_method(Settings(granularity="identity", **ADDITIONS[addition])).sieves != identity_sieves()


def test_the_files_hold_the_classes_defaults():
    for sieve in identity_sieves()[3:]:
        assert sieve == replace(type(sieve)(), matrix=sieve.matrix)
