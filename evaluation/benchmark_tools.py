"""The benchmark's tools: real articles laid out as users hold them, and timed processes."""

from __future__ import annotations

import compileall
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import xcoref
from xcoref.corpora import GoldDocument, read_ecb, read_newswcl50
from xcoref.records.document import Article
from xcoref.records.wording import count_words
from xcoref.resources.embeddings import load_embeddings
from xcoref.resources.spacy_model import model_path
from xcoref.resources.store import cache_dir

HERE = Path(__file__).resolve().parent


class Timed(NamedTuple):
    seconds: float
    gigabytes: float  # peak resident memory of the largest process
    output: str


class Folder(NamedTuple):
    path: Path
    articles: Sequence[Article]

    @property
    def words(self) -> int:
        return sum(count_words(article.text) for article in self.articles)


class Bench:
    """Runs everything with an empty cache of parses, and the user's models."""

    def __init__(self, data: Path, scratch: Path) -> None:
        self.data, self.scratch, self.out = data, scratch, scratch / "out"
        compileall.compile_dir(Path(xcoref.__file__).parent, quiet=1)  # as pip does when it installs
        load_embeddings("glove")  # fetched and indexed before anything is timed
        self.model, self.cache = model_path(), scratch / "cache"
        self.cache.mkdir()
        for kind in ("models", "vectors"):
            if (cache_dir() / kind).exists():
                (self.cache / kind).symlink_to(cache_dir() / kind)

    def corpus(self, name: str) -> Path:
        return self.data / name if (self.data / name).exists() else self.data / f"{name}.zip"

    @cached_property
    def newswcl50(self) -> list[Folder]:
        units = read_newswcl50(self.corpus("newswcl50")).units()
        return [self.folder(f"news/{n}", _articles(unit)) for n, unit in enumerate(units.values())]

    @cached_property
    def ecb(self) -> list[Article]:
        """Distinct texts, story by story."""
        units = read_ecb(self.corpus("ecb-plus")).units("subtopic").values()
        return list({a.text: a for unit in units for a in _articles(unit)}.values())

    def folder(self, name: str, articles: Sequence[Article]) -> Folder:
        (self.scratch / name).mkdir(parents=True, exist_ok=True)
        for article in articles:
            (self.scratch / name / f"{article.id}.txt").write_bytes(article.text.encode())
        return Folder(self.scratch / name, articles)

    def xcoref(self, *flags: object) -> Timed:
        return self._timed("-m", "xcoref", "run", "--keep", "all", *flags)

    def floor(self, kind: str, topic: Folder) -> Timed:
        texts = self.scratch / "texts.json"
        texts.write_text(json.dumps([article.text for article in topic.articles]))
        return self._timed(HERE / "benchmark_floor.py", kind, self.model, texts)

    def stages(self, method: str, *topics: Folder) -> tuple[dict[str, float], Timed]:
        timed = self._timed(HERE / "benchmark_stages.py", method, *(topic.path for topic in topics))
        return json.loads(timed.output), timed

    def _timed(self, *arguments: object) -> Timed:
        command = [sys.executable, *map(str, arguments)]
        env = os.environ | {"XCOREF_CACHE": str(self.cache)}
        with (self.scratch / "stdout").open("w+") as out, (self.scratch / "stderr").open("w+") as errors:
            started = time.perf_counter()
            process = subprocess.Popen(command, env=env, stdout=out, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
            process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{(self.scratch / 'stderr').read_text()}")
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Timed(seconds, peak / 1e9, (self.scratch / "stdout").read_text())


def _articles(documents: Iterable[GoldDocument]) -> list[Article]:
    return [document.article for document in documents]
