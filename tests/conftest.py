"""Fixtures for every test. Models come from the user's cache; nothing else there is read or written."""

import os
import re
import shlex
import shutil
import tempfile
import threading
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, configuration, settings

from xcoref.core.config import Settings
from xcoref.core.records.document import Article
from xcoref.methods.pipeline.models import Models
from xcoref.resources import spacy_model, store

ROOT = Path(__file__).resolve().parent.parent

_hypothesis_home = tempfile.TemporaryDirectory(prefix="xcoref-hypothesis-")
configuration.set_hypothesis_home_dir(_hypothesis_home.name)
settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


def pytest_unconfigure():
    _hypothesis_home.cleanup()


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    """An empty XCOREF_CACHE but for the spaCy model and its GloVe index, linked from the user's."""
    from xcoref.resources.embeddings import load_embeddings

    load_embeddings("glove", offline=Settings().offline)
    users, private = store.cache_dir(), tmp_path_factory.mktemp("cache")
    for pattern in (f"models/{spacy_model.MODEL}-*/**/*", f"vectors/glove-{spacy_model.MODEL}-*/*"):
        for file in filter(Path.is_file, users.glob(pattern)):
            _link(file, private / file.relative_to(users))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XCOREF_CACHE", str(private))
        patch.delenv("XCOREF_OFFLINE", raising=False)
        yield


def _link(file, link):
    """File by file, so that a test which clears the cache cannot reach the user's."""
    link.parent.mkdir(parents=True, exist_ok=True)
    try:
        link.symlink_to(file)
    except OSError:  # Windows reserves symbolic links
        os.link(file, link)


@pytest.fixture(scope="session")
def shared():
    """The folder of labelled corpora: XCOREF_SHARED, else ``shared`` beside the checkout."""
    folder = Path(os.environ.get("XCOREF_SHARED") or ROOT.parent / "shared")
    if not (folder / "data").is_dir():
        pytest.skip(f"no corpora in {folder}")
    return folder


@pytest.fixture(scope="session")
def models():
    return Models()


@pytest.fixture(scope="session")
def parse(models):
    """``parse(*texts)`` gives documents with the ids d0, d1..."""

    def parse(*texts):
        return models.parser(Settings()).parse([Article(f"d{i}", text) for i, text in enumerate(texts)])

    return parse


@pytest.fixture(scope="session")
def sample_result(models):
    """The sample story, resolved with the default settings."""
    from xcoref.methods.pipeline.story import Pipeline
    from xcoref.reading import read_topic

    return Pipeline(Settings(), models).run(read_topic(ROOT / "examples" / "news"))


@pytest.fixture(scope="session")
def browser():
    program = os.environ.get("XCOREF_CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        pytest.skip("no chromium on PATH or in XCOREF_CHROMIUM")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def waits(monkeypatch):
    """The seconds that the test's own thread would have slept. Other threads sleep as ever."""
    waits, sleep, own = [], time.sleep, threading.get_ident()
    monkeypatch.setattr(
        time, "sleep", lambda s: waits.append(s) if threading.get_ident() == own else sleep(s)
    )
    return waits


@pytest.fixture
def manual(tmp_path, monkeypatch):
    """``manual(page)`` gives the arguments of each xcoref command on a page, to run beside the examples."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)

    def commands(page):
        lines = re.findall(r"(?m)^(?:\$ )?(?:\.venv/bin/)?xcoref (.+)$", _code(ROOT / page))
        return [shlex.split(line, comments=True) for line in lines]

    return commands


def _code(page):
    return "".join(re.findall(r"(?s)```(?:sh|console)\n(.*?)```", page.read_text(encoding="utf-8")))
