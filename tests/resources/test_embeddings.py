"""The GloVe table, and the vectors of words that no table holds."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xcoref.core.errors import ResourceError
from xcoref.resources import spacy_model
from xcoref.resources.embeddings import load_embeddings


@pytest.fixture(scope="module")
def glove():
    return load_embeddings("glove", offline=True)


def cosine(vectors, a, b):
    return float(vectors.vector(a) @ vectors.vector(b))


@pytest.fixture(scope="module")
def stock():
    """The model, loaded spaCy's own way."""
    import spacy

    return spacy.load(spacy_model.model_path())


def test_the_quick_load_parses_as_spacys_own_does(stock):
    text = "Ms. O'Neill's agents didn't say why 1,200 geese (and Zzyzx Corp.) fled São Paulo. Gonna 😀"
    ours, theirs = spacy_model.load_spacy(offline=True)(text), stock(text)
    assert ours.to_json() == theirs.to_json()
    np.testing.assert_array_equal(ours.tensor, theirs.tensor)


def test_glove_is_the_table_that_spacy_reads(glove, stock):
    # spaCy stores "agent", "case" and "ID" under its label numbers, not under their hashes.
    for word in ("the", "Dog", "U.S.", "café", "agent", "case", "ID", "number"):
        expected = stock.vocab.get_vector(word)
        np.testing.assert_allclose(glove.vector(word), expected / np.linalg.norm(expected), atol=1e-6)
    assert (glove.name, glove.dim) == ("glove (en_core_web_lg 3.8.0)", 300)


def test_other_values_are_not_called_glove(monkeypatch, tmp_path):
    (tmp_path / "vocab").mkdir()
    with (tmp_path / "vocab" / "vectors").open("wb") as file:
        np.save(file, np.ones((5000, 3), np.float32))
    monkeypatch.setattr(spacy_model, "find_model", lambda: tmp_path)
    with pytest.raises(ResourceError, match="'the' is not GloVe's"):
        load_embeddings("glove")


def test_another_process_gets_the_same_vector_without_importing_spacy(glove):
    code = (
        "import sys; from xcoref.resources.embeddings import load_embeddings;"
        "print(load_embeddings('glove').vector('Trumpistan').tobytes().hex(), 'spacy' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == [glove.vector("Trumpistan").tobytes().hex(), "False"]


@given(st.text(st.characters(), max_size=60))
def test_every_string_has_a_unit_vector(glove, word):
    vector = glove.vector(word)
    assert (vector.dtype, vector.shape) == (np.float32, (300,))
    assert np.linalg.norm(vector) == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize(
    ("unknown", "known"),
    [
        ("huuuuuuuuuge", "huge"),
        ("presidentialy", "presidential"),
        ("negotiatiors", "negotiators"),
        ("sénator", "senator"),
        ("immi-grants", "immigrants"),
        ("Kushner’s", "Kushner"),
    ],
)
def test_an_unknown_word_lies_near_its_known_spelling(glove, unknown, known):
    assert unknown not in glove
    assert cosine(glove, unknown, known) > 0.5
    assert cosine(glove, unknown, "banana") < 0.3


def test_unknown_words_are_alike_only_if_spelled_alike(glove):
    assert cosine(glove, "xqzvrtlpk", "xqzvrtlpks") > 0.7
    assert cosine(glove, "xqzvrtlpk", "wjhgfmbny") < 0.3
    assert cosine(glove, "xqzvrtlpk", "XQZVRTLPK") == pytest.approx(1)


def test_callers_cannot_spoil_a_vector_and_numpys_generator_is_left_alone(glove):
    before = np.random.get_state()[1].copy()
    with pytest.raises(ValueError, match="read-only"):
        glove.vector("zzyqx")[0] = 1
    np.testing.assert_array_equal(np.random.get_state()[1], before)


def test_spellings_of_one_word(tmp_path, monkeypatch):
    monkeypatch.setenv("XCOREF_CACHE", str(tmp_path))
    (tmp_path / "v").write_text("us 1 0 0\nUS 0 1 0\nNew_York 0 0 1\no'neill -1 0 0\nblank 0 0 0\n")
    vectors = load_embeddings(str(tmp_path / "v"))
    expected = {"us": [1, 0, 0], "US": [0, 1, 0], "new york": [0, 0, 1], "O’Neill": [-1, 0, 0]}
    assert {word: vectors.vector(word).tolist() for word in expected} == expected
    assert "blank" not in vectors
    assert np.linalg.norm(vectors.vector("blank")) == pytest.approx(1)
