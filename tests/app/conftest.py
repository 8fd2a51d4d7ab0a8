"""Finished runs of the sample story and the sample study, to copy and to open."""

import shutil
from pathlib import Path

import pytest

import xcoref

EXAMPLES = Path(__file__).parents[2] / "examples"


class Folder:
    """An output folder, with the call that made it."""

    def __init__(self, resolver, path, is_corpus):
        self.resolver, self.path, self.is_corpus = resolver, path, is_corpus
        self.options = {"codebook": EXAMPLES / "study" / "codebook.csv"} if is_corpus else {}

    def run(self, source=None, **options):
        if self.is_corpus:
            source = source or EXAMPLES / "study" / "articles.csv"
            return list(self.resolver.resolve_corpus(source, self.path, jobs=1, **options))
        return [self.resolver.resolve(source or EXAMPLES / "news", out=self.path, **options)]

    def elsewhere(self, path):
        return Folder(self.resolver, path, self.is_corpus)

    def copy(self, path):
        return self.elsewhere(shutil.copytree(self.path, path))

    def load(self):
        loaded = xcoref.load(self.path)
        return list(loaded) if self.is_corpus else [loaded]

    def files(self):
        found = (path for path in self.path.rglob("*") if path.is_file() and not path.name.startswith("."))
        return {path.relative_to(self.path).as_posix(): path.read_bytes() for path in found}


@pytest.fixture(scope="session")
def examples():
    return EXAMPLES


@pytest.fixture(scope="session")
def finished(models, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("xcoref.methods.pipeline.story.Models", lambda: models)
        resolver = xcoref.Resolver(evidence="rules")
    folders = {
        kind: Folder(resolver, tmp_path_factory.mktemp(kind), kind == "study") for kind in ("story", "study")
    }
    for folder in folders.values():
        folder.run(**folder.options)
    return folders


@pytest.fixture
def story(finished, tmp_path):
    return finished["story"].copy(tmp_path / "out")


@pytest.fixture
def study(finished, tmp_path):
    return finished["study"].copy(tmp_path / "study")


@pytest.fixture(params=["story", "study"])
def either(request):
    return request.getfixturevalue(request.param)
