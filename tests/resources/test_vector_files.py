import bz2
import gzip
import lzma
import os
import pickle
import sqlite3
import struct
import sys
import zipfile
from types import SimpleNamespace

import numpy as np
import pytest

from xcoref.core.errors import InputError, ResourceError
from xcoref.resources import vector_files
from xcoref.resources.embeddings import load_embeddings

TABLE = {"cat": (3, 4, 0), "Paris": (0, -1.5, 2), "naïve": (1e-3, 0, 0), "2020": (1, 2, 2), "#": (0, 0, 7)}
TEXT = "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in TABLE.items()).encode()
HEADER = b"5 3\n"


def binary(end=b"\n"):
    return HEADER + b"".join(w.encode() + b" " + struct.pack("<3f", *row) + end for w, row in TABLE.items())


def unit(row):
    return np.array(row) / np.linalg.norm(row)


def assert_is_the_table(vectors):
    assert vectors.dim == 3
    assert "dog" not in vectors
    for word, row in TABLE.items():
        assert word in vectors
        np.testing.assert_allclose(vectors.vector(word), unit(row), atol=1e-6)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XCOREF_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "vectors"


@pytest.fixture
def load(tmp_path):
    def load(data, name="my vectors.dat"):
        (tmp_path / name).write_bytes(data)
        return load_embeddings(str(tmp_path / name))

    return load


GOOD = {
    "glove": TEXT,
    "header": HEADER + TEXT,
    "trailing spaces": (HEADER + TEXT).replace(b"\n", b" \n"),
    "windows": b"\xef\xbb\xbf" + (HEADER + TEXT).replace(b"\n", b"\r\n"),
    "tabs": TEXT.replace(b" ", b"\t"),
    "blank lines, no last newline": b"\n" + TEXT.replace(b"\n", b"\n\n").rstrip(),
    "numberbatch": b"".join(b"/c/en/" + line for line in TEXT.splitlines(keepends=True)),
    "binary": binary(),
    "binary without newlines": binary(b""),
}


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("kind", GOOD)
def test_every_format_gives_the_same_table(load, kind, pack):
    assert_is_the_table(load(pack(GOOD[kind])))


@pytest.mark.parametrize("as_binary", [False, True])
def test_a_file_that_gensim_wrote_across_several_batches(tmp_path, as_binary):
    from gensim.models import KeyedVectors

    written = KeyedVectors(120 if as_binary else 8)
    rows = np.random.default_rng(0).normal(size=(9000, written.vector_size)).astype(np.float32)
    written.add_vectors([f"wörd{i}" for i in range(len(rows))], rows)
    written.save_word2vec_format(tmp_path / "v", binary=as_binary)
    vectors = load_embeddings(str(tmp_path / "v"))
    found = [vectors.vector(word) for word in written.index_to_key]
    np.testing.assert_allclose(found, written.get_normed_vectors(), atol=1e-6)


def test_keys_with_spaces_even_on_the_first_line(load):
    vectors = load(". . . 1 0 0\nweb 2.0 0 1 0\nat\u00a0home 0 0 1\n".encode() + TEXT)
    found = [vectors.vector(key) for key in (". . .", "web 2.0", "at\u00a0home")]
    np.testing.assert_array_equal(found, np.eye(3))


def test_of_two_equal_keys_the_first_counts(load):
    assert_is_the_table(load(TEXT + b"cat 0 0 1\n"))


def test_a_zip_gives_its_largest_member_or_the_named_one(tmp_path):
    with zipfile.ZipFile(tmp_path / "glove.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sub/2d.txt", "cat 1 0\n")
        archive.writestr("3d.txt", TEXT)
    largest = load_embeddings(str(tmp_path / "glove.zip"))
    assert_is_the_table(largest)
    assert largest.name.startswith("glove.zip/3d.txt (")
    assert load_embeddings(str(tmp_path / "glove.zip/sub/2d.txt")).dim == 2
    with pytest.raises(InputError, match=r"holds sub/2d.txt, 3d.txt, not 4d.txt"):
        load_embeddings(str(tmp_path / "glove.zip/4d.txt"))


DAMAGED = [
    (b"", "empty"),
    (b"<html><body>Not found</body></html>\n", "not word vectors"),
    (bytes(range(256)) * 4, "not word vectors"),
    (TEXT + b"dog 1 2\n", "line 6 is not a word with 3 numbers"),
    (TEXT + b"dog 1 two 3\n", "could not convert.*two"),
    (TEXT + b"dog 0.1 0.2 0.3 0.4\n", "line 6 is not a word with 3 numbers"),
    (TEXT + b"dog 1 nan 3\n", "vector 6 holds NaN"),
    (TEXT + b"dog 1 1e99 3\n", "vector 6 holds NaN or infinity"),
    (b"9 3\n" + TEXT, "promises 9 words but it holds 5"),
    (b"5 4\n" + TEXT, "line 2 is not a word with 4 numbers"),
    (b"5 0\n" + TEXT, "line 2 is not a word with 0 numbers"),
    (b"0 3\n", "no vectors"),
    (binary()[:-5], "cut off"),
    (b"999999999 3" + binary()[3:], "promises 999,999,999 words"),
    (gzip.compress(TEXT)[:-12], "damaged or cut off"),
    (gzip.compress(TEXT)[:-8] + bytes(8), "damaged or cut off"),
    (bz2.compress(TEXT)[:20] + bytes(50), "damaged or cut off"),
    (b"PK\x03\x04" + bytes(40), "damaged or cut off"),
    (b"SQLite format 3\0" + bytes(200), "not a complete Magnitude file"),
    (pickle.dumps(TABLE), "a pickle"),
]


@pytest.mark.parametrize(("data", "cause"), DAMAGED, ids=[cause for _, cause in DAMAGED])
def test_a_damaged_file_gets_one_line_and_leaves_no_table(load, cache, data, cause):
    with pytest.raises(InputError, match=rf"\A[^\n]*my vectors.dat: [^\n]*{cause}[^\n]*\Z"):
        load(data)
    assert not any(path.is_dir() for path in cache.iterdir())


def test_a_missing_file_a_folder_and_a_typo(tmp_path):
    with pytest.raises(InputError, match="nowhere.txt.*no such file"):
        load_embeddings(str(tmp_path / "nowhere.txt"))
    with pytest.raises(InputError, match="a folder"):
        load_embeddings(str(tmp_path))
    with pytest.raises(InputError, match="did you mean 'glove'"):
        load_embeddings("GloVe")


def test_a_file_is_converted_once_and_again_when_it_changes(load, tmp_path, cache, monkeypatch):
    first, path = load(TEXT, "v.txt"), tmp_path / "v.txt"
    with monkeypatch.context() as patch:
        patch.delattr(vector_files, "convert")
        assert load_embeddings(str(path)).name == first.name
    path.write_bytes(TEXT.replace(b"cat", b"dog"))
    os.utime(path, ns=(0, 0))
    changed = load_embeddings(str(path))
    assert "dog" in changed
    assert changed.name != first.name
    assert sum(path.is_dir() for path in cache.iterdir()) == 1


def test_a_damaged_or_newer_cached_table_says_what_to_do(load, tmp_path, cache):
    load(TEXT, "v.txt")
    next(cache.glob("*/vectors.f32")).write_bytes(b"cut")
    with pytest.raises(ResourceError, match="damaged; delete the folder"):
        load_embeddings(str(tmp_path / "v.txt"))
    next(cache.glob("*/table.json")).write_text('{"format_version": 99}')
    with pytest.raises(ResourceError, match="upgrade xcoref"):
        load_embeddings(str(tmp_path / "v.txt"))


@pytest.fixture
def magnitude_file(tmp_path, monkeypatch):
    # The converter imports annoy, which needs a compiler, for a neighbour index that is not asked for.
    monkeypatch.setitem(sys.modules, "annoy", SimpleNamespace(AnnoyIndex=None))
    from pymagnitudelight import converter

    # Its only working input goes through gensim 3, so the table is handed to its writer directly.
    table = SimpleNamespace(index2word=list(TABLE), vectors=np.array(list(TABLE.values()), float))
    reader = SimpleNamespace(load_fasttext_format=lambda path: SimpleNamespace(wv=table))
    monkeypatch.setattr(converter, "FastText", reader)
    (tmp_path / "in.bin").touch()
    converter.convert(str(tmp_path / "in.bin"), str(tmp_path / "what?#.magnitude"))
    return tmp_path / "what?#.magnitude"


def test_a_file_that_magnitude_wrote(magnitude_file):
    assert_is_the_table(load_embeddings(str(magnitude_file)))


def test_a_word_like_no_other_gets_exactly_magnitudes_vector(magnitude_file):
    from pymagnitudelight import Magnitude

    ours, theirs = load_embeddings(str(magnitude_file)), Magnitude(str(magnitude_file), eager=False)
    for word in ("zebrafish", "brrrrr", "ü"):
        np.testing.assert_allclose(ours.vector(word), theirs.query(word), atol=1e-6)


def test_a_magnitude_file_with_rows_missing(magnitude_file):
    database = sqlite3.connect(magnitude_file)
    database.executescript("DELETE FROM magnitude WHERE key = 'cat'")
    database.close()
    with pytest.raises(InputError, match="promises 5 words but it holds 4"):
        load_embeddings(str(magnitude_file))


@pytest.fixture(scope="module", params=[{"min_n": 3, "max_n": 6}, {"min_n": 1, "max_n": 2}])
def fasttext_file(request, tmp_path_factory):
    from gensim.models.fasttext import FastText, save_facebook_model

    path = tmp_path_factory.mktemp("fasttext") / "model.bin"
    sentences = [["the", "naïve", "minister", "visited", "Zürich"]] * 3
    model = FastText(sentences, vector_size=6, min_count=1, bucket=500, workers=1, epochs=1, **request.param)
    save_facebook_model(model, str(path))
    return path


def test_a_fasttext_model_composes_words_as_gensim_does(load, fasttext_file):
    from gensim.models.fasttext import load_facebook_vectors

    ours, theirs = load(gzip.compress(fasttext_file.read_bytes())), load_facebook_vectors(fasttext_file)
    assert "Zürich" in ours
    assert "ministers" not in ours
    for word in ("the", "naïve", "Zürich", "ministers", "Ærø😀"):
        np.testing.assert_allclose(ours.vector(word), unit(theirs[word]), atol=1e-5)


@pytest.mark.parametrize("size", [30, 100, 2000], ids=["header", "dictionary", "matrix"])
def test_a_fasttext_model_that_is_cut_off(load, fasttext_file, size):
    with pytest.raises(InputError, match="cut off"):
        load(fasttext_file.read_bytes()[:size])
