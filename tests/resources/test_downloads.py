"""Fetching models, from a server on loopback and from a stand-in conda client."""

import errno
import gzip
import hashlib
import io
import json
import os
import subprocess
import sys
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain, repeat
from unittest.mock import Mock

import numpy as np
import pytest

from xcoref.core.errors import ResourceError
from xcoref.resources import downloads, spacy_model, store, vector_gensim
from xcoref.resources.embeddings import load_embeddings

INSIDE = "en_core_web_lg/en_core_web_lg-3.8.0"
NAME = "word2vec-google-news-300"
VECTORS = gzip.compress(b"2 3\ncat 3 4 0\ndog 0 0 1\n")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, wanted = self.server, self.headers.get("Range")
        server.requests.append((self.path, wanted))
        if server.busy:
            self.send_response(503)
            self.send_header("Retry-After", server.busy.pop())
            return self.end_headers()
        if self.path not in server.files:
            return self.send_error(404)
        start = int(wanted[6:-1]) if wanted and server.resumes else 0
        body = server.files[self.path][start:]
        if start and not body:
            return self.send_error(416)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        server.breaks -= 1
        self.wfile.write(body if server.breaks < 0 else body[: next(server.sizes)])

    def do_CONNECT(self):
        self.send_error(407)

    def log_message(self, *args):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.breaks, server.resumes = {}, [], 0, True
        server.busy = []  # the Retry-After of each refusal to come
        server.sizes = repeat(1 << 16)  # of the replies that break off
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def bare_machine(tmp_path, monkeypatch, server):
    """No model, no conda client, and the model's makers on loopback."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("XCOREF_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("GENSIM_DATA_DIR", str(tmp_path / "gensim-data"))
    monkeypatch.setattr(spacy_model, "find_spec", lambda name: None)
    monkeypatch.setattr(spacy_model, "MAKERS_URL", f"{server.url}/model.whl")
    monkeypatch.setattr(spacy_model, "_SHA256", hashlib.sha256(wheel()).hexdigest())
    monkeypatch.setattr(downloads, "_RETRY", downloads._RETRY.new(backoff_factor=0))


@cache
def wheel(version="3.8.0"):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("en_core_web_lg/__init__.py", "raise SystemExit('the model ran')")
        archive.writestr(f"{INSIDE}/meta.json", json.dumps({"version": version}))
        archive.writestr("padding", bytes(200_000))
        for part in spacy_model._PARTS:
            archive.writestr(f"{INSIDE}/{part}", part)
    return buffer.getvalue()


@pytest.fixture
def conda(tmp_path):
    if os.name == "nt":
        pytest.skip("the stand-in client is a script")

    def install(code):
        (tmp_path / "bin" / "mamba").write_text(f"#!{sys.executable}\nimport os, sys, zipfile\n{code}")
        (tmp_path / "bin" / "mamba").chmod(0o755)

    return install


@pytest.mark.parametrize("resumes", [True, False])
def test_a_broken_download_is_completed(server, tmp_path, resumes):
    server.files["/f"], server.breaks, server.resumes = os.urandom(400_000), 1, resumes
    downloads.download(f"{server.url}/f", tmp_path / "f", "f")
    assert (tmp_path / "f").read_bytes() == server.files["/f"]
    assert [bool(wanted) for _, wanted in server.requests] == [False, True]


def test_a_busy_server_is_asked_again_and_cannot_ask_for_a_long_wait(server, tmp_path, waits):
    server.files["/f"], server.busy = b"whole", ["soon", "86400"]
    downloads.download(f"{server.url}/f", tmp_path / "f", "f")
    assert ((tmp_path / "f").read_bytes(), len(server.requests), waits) == (b"whole", 3, [120])


def test_a_download_that_advances_survives_any_number_of_breaks(server, tmp_path):
    server.files["/f"], server.breaks = os.urandom(2_000_000), 99
    downloads.download(f"{server.url}/f", tmp_path / "f", "f")
    assert (tmp_path / "f").read_bytes() == server.files["/f"]
    assert len(server.requests) == 31


def test_the_next_run_goes_on_where_the_last_one_stopped(server):
    server.files["/model.whl"], server.breaks, server.sizes = wheel(), 99, chain([1 << 17], repeat(0))
    with pytest.raises(ResourceError, match="kept for the next try.*connection broke"):
        spacy_model.model_path()
    server.breaks, server.requests[:] = 0, []
    assert spacy_model.model_path().is_dir()
    assert server.requests == [("/model.whl", f"bytes={1 << 17}-")]
    assert not list(store.cache_dir().rglob("*.download"))


def test_a_download_that_was_whole_but_not_unpacked_is_used(server, tmp_path):
    server.files["/f"] = b"whole"
    (tmp_path / "f").write_bytes(b"whole")
    downloads.download(
        f"{server.url}/f", tmp_path / "f", "f", checksum=f"md5:{hashlib.md5(b'whole').hexdigest()}"
    )
    assert (tmp_path / "f").read_bytes() == b"whole"


def test_a_proxy_that_refuses_is_named_without_its_password(server, tmp_path, monkeypatch):
    monkeypatch.setenv("https_proxy", server.url.replace("//", "//me:secret@"))
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.delenv("NO_PROXY", raising=False)
    with pytest.raises(ResourceError, match="the proxy refused.*HTTPS_PROXY") as caught:
        downloads.download(server.url.replace("http", "https"), tmp_path / "f", "f")
    assert "secret" not in str(caught.value)


def test_a_failed_handshake_names_the_certificate_setting(server, tmp_path):
    with pytest.raises(ResourceError, match="certificate.*REQUESTS_CA_BUNDLE"):
        downloads.download(server.url.replace("http", "https"), tmp_path / "f", "f")


def test_the_makers_model_is_fetched_once_without_its_python(server, tmp_path):
    server.files["/model.whl"] = wheel()
    path = spacy_model.model_path()
    assert (path / "parser" / "model").read_text() == "parser/model"
    assert spacy_model.model_path(offline=True) == path
    assert len(server.requests) == 1
    assert not [file for file in tmp_path.rglob("*") if file.suffix in (".py", ".whl")]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (None, "HTTP status 404"),
        (b"<html>Sign in</html>", "sign in"),
        (wheel("3.7.0"), "sha256 checksum is wrong"),
    ],
    ids=["missing", "no zip", "other version"],
)
def test_a_failed_fetch_leaves_no_model_and_can_be_repeated(server, tmp_path, body, cause):
    server.files = {"/model.whl": body} if body else {}
    with pytest.raises(ResourceError, match=f"{cause}.*xcoref download"):
        spacy_model.model_path()
    assert not any(path.is_dir() for path in (tmp_path / "cache" / "models").iterdir())
    server.files, server.breaks = {"/model.whl": wheel()}, 0
    assert spacy_model.model_path().is_dir()


def test_a_conda_client_is_preferred(server, tmp_path, conda):
    (tmp_path / "package.zip").write_bytes(wheel())
    conda(
        "assert sys.argv[-3:] == ['--channel', 'conda-forge', 'spacy-model-en_core_web_lg=3.8.0']\n"
        f"package = zipfile.ZipFile({str(tmp_path / 'package.zip')!r})\n"
        "package.extractall(os.environ['CONDA_PKGS_DIRS'] + '/model/site-packages')"
    )
    assert (spacy_model.model_path() / "tokenizer").read_text() == "tokenizer"
    assert server.requests == []


def test_a_failing_conda_client_is_reported_and_the_makers_are_tried(server, conda, caplog):
    conda("sys.exit('nothing provides it')")
    server.files["/model.whl"] = wheel()
    assert spacy_model.model_path().is_dir()
    assert "mamba could not fetch spacy-model-en_core_web_lg (nothing provides it)" in caplog.text


@pytest.mark.parametrize(("version", "used"), [("3.8.0", True), ("3.7.1", False)])
def test_an_installed_model_is_used_if_it_has_the_version(tmp_path, monkeypatch, version, used):
    from importlib.machinery import PathFinder

    zipfile.ZipFile(io.BytesIO(wheel(version))).extractall(tmp_path)
    monkeypatch.setattr(spacy_model, "find_spec", lambda name: PathFinder.find_spec(name, [str(tmp_path)]))
    assert spacy_model.find_model() == (tmp_path / INSIDE if used else None)


def test_vectors_are_mapped_once_and_a_lack_of_memory_is_called_that(tmp_path, monkeypatch):
    for name in ("a", "b"):
        (tmp_path / name / "vocab").mkdir(parents=True)
        with (tmp_path / name / "vocab" / "vectors").open("wb") as file:
            np.save(file, np.ones((2, 3)))
    mapped = spacy_model._map_vectors(tmp_path / "a")
    monkeypatch.setattr(np, "load", Mock(side_effect=OSError(errno.ENOMEM, "Cannot allocate memory")))
    assert spacy_model._map_vectors(tmp_path / "a") is mapped
    with pytest.raises(ResourceError, match="not enough memory"):
        spacy_model._map_vectors(tmp_path / "b")


def test_a_damaged_model_names_the_remedy(server):
    server.files["/model.whl"] = wheel()
    for load in (spacy_model.load_spacy, lambda: load_embeddings("glove")):
        with pytest.raises(ResourceError, match=r"\A.*damaged.*delete that folder.*\Z"):
            load()


@pytest.mark.parametrize("name", ["glove", "word2vec"])
def test_offline_nothing_is_fetched(server, name):
    with pytest.raises(ResourceError, match="offline; run 'xcoref download"):
        load_embeddings(name, offline=True)
    assert server.requests == []


def test_of_many_who_ask_at_once_one_builds(tmp_path):
    (tmp_path / ".m.part").mkdir()
    (tmp_path / ".m.part" / "left by a killed process").touch()
    builds = []

    def build(draft):
        builds.append(draft)
        time.sleep(0.1)
        (draft / "whole").touch()

    with ThreadPoolExecutor(4) as pool:
        seen = list(pool.map(lambda _: os.listdir(store.ensure_folder(tmp_path / "m", build)), range(4)))
    assert (len(builds), seen) == (1, [["whole"]] * 4)


def test_a_cache_that_cannot_be_written(tmp_path):
    (tmp_path / "cache").write_text("a file")
    with pytest.raises(ResourceError, match="cannot write.*XCOREF_CACHE"):
        spacy_model.model_path()


def test_spacy_starts_without_torch_and_torch_still_works():
    pytest.importorskip("torch")
    code = (
        "import sys; from xcoref.resources import spacy_model as m; m.keep_torch_out(); m.import_spacy();"
        "print('spacy' in sys.modules, 'torch' in sys.modules); import torch; print(int(torch.ones(2).sum()))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["True", "False", "2"]


def test_spacy_starts_without_its_commands_and_they_still_work():
    code = (
        "import sys; from xcoref.resources import spacy_model as m; m.keep_torch_out(); m.import_spacy();"
        "print('spacy.cli' in sys.modules); import spacy; print(spacy.info()['spacy_version'][:3])"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["False", "3.8"]


@pytest.fixture
def gensim_data(server, tmp_path, monkeypatch):
    entry = {"checksum": hashlib.md5(VECTORS).hexdigest(), "parts": 1}
    server.files["/list.json"] = json.dumps({"corpora": {}, "models": {NAME: entry}}).encode()
    server.files[f"/{NAME}/{NAME}.gz"] = VECTORS
    monkeypatch.setattr(vector_gensim, "CATALOGUE_URL", f"{server.url}/list.json")
    monkeypatch.setattr(vector_gensim, "TABLES_URL", server.url)
    return server


def test_a_gensim_table_is_fetched_once_and_its_loader_never(gensim_data, tmp_path, monkeypatch, capsys):
    vectors = load_embeddings("word2vec")
    monkeypatch.setitem(sys.modules, "gensim", None)  # a converted table does without it
    assert vectors.vector("cat").tolist() == pytest.approx([0.6, 0.8, 0])
    assert vectors.name.startswith(f"{NAME} (")
    assert load_embeddings(NAME, offline=True).name == vectors.name
    assert [path for path, _ in gensim_data.requests] == ["/list.json", f"/{NAME}/{NAME}.gz"]
    assert capsys.readouterr().out == ""
    assert not (tmp_path / "gensim-data").exists()


def test_without_gensim_nothing_is_fetched_and_the_extra_is_named(gensim_data, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    with pytest.raises(ResourceError, match=r"xcoref\[vectors\]"):
        load_embeddings("word2vec")
    assert not gensim_data.requests


def test_a_gensim_table_with_the_wrong_checksum(gensim_data):
    gensim_data.files[f"/{NAME}/{NAME}.gz"] = gzip.compress(b"cat 1 2 3\n")
    with pytest.raises(ResourceError, match="checksum is wrong"):
        load_embeddings("word2vec")


def test_gensims_catalogue_out_of_reach(gensim_data):
    gensim_data.files.clear()
    with pytest.raises(ResourceError, match="cannot look up.*404.*also takes a file"):
        load_embeddings("fasttext")


def test_a_table_that_gensim_fetched_before_is_used(tmp_path):
    (tmp_path / "gensim-data" / NAME).mkdir(parents=True)
    (tmp_path / "gensim-data" / NAME / f"{NAME}.gz").write_bytes(VECTORS)
    assert "dog" in load_embeddings("word2vec", offline=True)
