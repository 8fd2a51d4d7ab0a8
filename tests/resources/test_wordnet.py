import pytest
from hypothesis import given
from hypothesis import strategies as st

from xcoref.core.errors import ResourceError
from xcoref.resources import wordnet as module
from xcoref.resources.wordnet import STOP_WORDS, TABLES, load_wordnet

wordnet = load_wordnet()


def test_the_bundle_is_small_and_carries_its_licence():
    assert sum(path.stat().st_size for path in TABLES.parent.iterdir()) < 3_000_000
    assert "Copyright 2006 by Princeton University" in TABLES.with_name("LICENSE").read_text()


def test_senses_come_in_rank_order_with_their_counts():
    assert wordnet.lexnames("person", "n") == ("noun.Tops", "noun.body", "noun.communication")
    assert wordnet.sense_counts("person", "n") == (6833, 1, 0)
    assert wordnet.synsets("person", "n")[1] == wordnet.synset("person.n.02")


@pytest.mark.parametrize(
    ("form", "base", "pos"),
    [("Children", "child", "n"), ("policies", "policy", "n"), ("fled", "flee", "v"), ("voted", "vote", "v")],
)
def test_inflections_find_their_base(form, base, pos):
    assert wordnet.synsets(form, pos) == wordnet.synsets(base, pos) != ()


def test_a_plural_with_its_own_entry_puts_that_first():
    first, *rest = wordnet.synsets("talks", "n")
    assert "negotiation" in wordnet.lemmas(first)
    assert tuple(rest) == wordnet.synsets("talk", "n")


def test_instances_keep_their_capitals_and_reach_their_classes():
    (tehran,) = wordnet.synsets("TEHRAN", "n")
    assert "Tehran" in wordnet.lemmas(tehran)
    assert wordnet.is_instance(tehran) and not wordnet.is_instance(wordnet.synset("city.n.01"))
    assert wordnet.hypernyms(tehran) == (wordnet.synset("national capital.n.01"),)
    assert {tehran, wordnet.synset("city.n.01"), wordnet.synset("entity.n.01")} <= wordnet.ancestors(tehran)


def test_every_verb_has_finitely_many_ancestors():
    assert all(
        s in wordnet.ancestors(s) for verb in ("restrain", "inhibit") for s in wordnet.synsets(verb, "v")
    )


def test_derivations_and_antonyms():
    assert ("negotiation", "n") in wordnet.derivations("negotiated", "v")
    assert ("mexico", "n") in wordnet.derivations("Mexican", "a")
    assert wordnet.derivations("meet", "v", senses=1) < wordnet.derivations("meet", "v")
    assert wordnet.antonyms("won", "v") == {"lose"}


def test_common_words():
    assert wordnet.is_common_word("Bush") and wordnet.is_common_word("Gates")
    assert not wordnet.is_common_word("Tehran") and not wordnet.is_common_word("Zzyzx")
    assert {"the", "ourselves", "don't"} <= STOP_WORDS and len(STOP_WORDS) == 179


@pytest.mark.parametrize(
    ("word", "weights"),
    [
        ("migrants", (2, 0, 0)),  # one sense: 2 * 1 / 1
        ("lawyer", (2, 0, 0)),
        ("caravan", (0, 0.8 / 3, 0)),  # the first of three senses is a group, but not of people
        ("government", (0, 0, 0)),  # likewise of four: 0.2 is under the threshold
        ("subgroups", (0, 0.25, 0)),
        ("law-maker", (2, 0, 0)),
        ("ex-lawyer", (2, 0, 0)),
        ("lawmakor", (2, 0, 0)),
        ("zzyzx", (0, 0, 0)),
    ],
)
def test_class_weights(word, weights):
    assert wordnet.class_weights(word) == pytest.approx(weights)


def test_an_unknown_plural_with_a_known_stem_is_people():
    assert wordnet.class_weights("caravaners", plural=True) == (0.25, 0, 0)
    assert wordnet.class_weights("caravaners") == wordnet.class_weights("zzyzxers", plural=True) == (0, 0, 0)


@given(st.text(max_size=12), st.sampled_from("nvar"))
def test_any_text_may_be_asked_about(word, pos):
    assert len(wordnet.synsets(word, pos)) == len(wordnet.sense_counts(word, pos))
    assert all(weight == 0 or weight >= 0.25 for weight in wordnet.class_weights(word, plural=True))


@pytest.mark.parametrize("name", ["person.n.00", "person.n.04", "zzyzx.n.01"])
def test_an_unknown_synset_name_is_an_error(name):
    with pytest.raises(KeyError):
        wordnet.synset(name)


def test_damaged_tables_get_a_remedy(tmp_path, monkeypatch):
    (tmp_path / "cut.npz").write_bytes(TABLES.read_bytes()[:1000])
    monkeypatch.setattr(module, "TABLES", tmp_path / "cut.npz")
    with pytest.raises(ResourceError, match="reinstall"):
        load_wordnet.__wrapped__()
