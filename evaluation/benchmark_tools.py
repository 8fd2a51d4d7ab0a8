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
from xcoref.core.records.wording import count_words
from xcoref.evaluation.corpora import read_newswcl50
from xcoref.resources.embeddings import load_embeddings
from xcoref.resources.spacy_model import model_path
from xcoref.resources.store import cache_dir

HERE = Path(__file__).resolve().parent


class Timed(NamedTuple):
    seconds: float  # of processor time, workers included
    wall: float
    gigabytes: float  # peak resident memory of the largest process
    output: str


class Folder(NamedTuple):
    path: Path
    texts: Sequence[str]

    @property
    def words(self) -> int:
        return sum(map(count_words, self.texts))


class Bench:
    """Runs everything with an empty cache of parses, and the user's models."""

    def __init__(self, data: Path, scratch: Path, rounds: int = 3) -> None:
        self.rounds = rounds
        self.data, self.scratch, self._runs = data, scratch, 0
        compileall.compile_dir(Path(xcoref.__file__).parent, quiet=1)  # as pip does when it installs
        load_embeddings("glove")  # fetched and indexed before anything is timed
        self.model, self.cache = model_path(), scratch / "cache"
        self.cache.mkdir(parents=True)
        for kind in ("models", "vectors"):
            if (cache_dir() / kind).exists():
                (self.cache / kind).symlink_to(cache_dir() / kind)

    def corpus(self, name: str) -> Path:
        return self.data / name if (self.data / name).exists() else self.data / f"{name}.zip"

    @cached_property
    def newswcl50(self) -> list[Folder]:
        units = read_newswcl50(self.corpus("newswcl50")).units().values()
        return [self.folder(f"news/{n}", [d.article.text for d in unit]) for n, unit in enumerate(units)]

    @cached_property
    def wide(self) -> list[list[str]]:
        """The texts of each story."""
        lines = (self.data / "stories" / "wide.jsonl").read_bytes().splitlines()
        return [list(json.loads(line)["docs"].values()) for line in lines]

    @property
    def texts(self) -> list[str]:
        return [text for story in self.wide for text in story]

    def folder(self, name: str, texts: Sequence[str]) -> Folder:
        """A story in which each article is an outlet of its own."""
        (self.scratch / name).mkdir(parents=True, exist_ok=True)
        for n, text in enumerate(texts):
            (self.scratch / name / f"outlet-{n}.txt").write_bytes(text.encode())
        return Folder(self.scratch / name, texts)

    def folders(self, name: str, stories: Iterable[Sequence[str]]) -> Path:
        for n, story in enumerate(stories):
            self.folder(f"{name}/{n}", story)
        return self.scratch / name

    def xcoref(self, *flags: object) -> Timed:
        """``xcoref run``, into a new folder that ``out`` then names."""
        self._runs += 1
        self.out = self.scratch / f"out-{self._runs}"
        return self._timed("-m", "xcoref", "run", "--keep", "all", "--out", self.out, *flags)

    def floor(self, texts: Sequence[str]) -> Timed:
        (self.scratch / "texts.json").write_text(json.dumps(texts))
        return self._timed(HERE / "benchmark_floor.py", self.model, self.scratch / "texts.json")

    def stages(
        self, stories: Sequence[Folder], formats: str = "", evidence: str = "learned"
    ) -> list[dict[str, dict[str, float]]]:
        paths = (story.path for story in stories)
        return json.loads(self._timed(HERE / "benchmark_stages.py", evidence, formats, *paths).output)

    def _timed(self, *arguments: object) -> Timed:
        command = [sys.executable, *map(str, arguments)]
        # One thread on both sides of a ratio: an idle thread's spinning counts as processor time.
        env = os.environ | {
            "XCOREF_CACHE": str(self.cache),
            "OMP_NUM_THREADS": "1",
            "OPENBLAS_NUM_THREADS": "1",
        }
        with (self.scratch / "stdout").open("w+") as out, (self.scratch / "stderr").open("w+") as errors:
            started = time.perf_counter()
            process = subprocess.Popen(command, env=env, stdout=out, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - started
            process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{(self.scratch / 'stderr').read_text()}")
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Timed(usage.ru_utime + usage.ru_stime, wall, peak / 1e9, (self.scratch / "stdout").read_text())
