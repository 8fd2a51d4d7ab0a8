"""The study page of an open folder, made once for each state of its stories."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from xcoref.batch.tables import read_intake
from xcoref.records.manifest import read_manifest
from xcoref.records.result import Result
from xcoref.writing.index import overview


class Study:
    def __init__(self, *arguments: Any) -> None:
        self._page = overview(*arguments)
        self.remarks, self.coded = self._page.remarks, self._page.coded

    def files(self) -> dict[str, bytes]:
        return self._page.files

    def page(self, app: Any) -> bytes:
        return self._page.files["index.html"]

    def data(self) -> Any:
        return {}


class StudyCache:
    def __init__(self, path: Path, is_corpus: bool) -> None:
        self._path, self._is_corpus, self._lock = path, is_corpus, threading.Lock()
        self._last: tuple[Mapping[str, Result], Study] | None = None

    def of(self, stories: Mapping[str, Result]) -> Study:
        with self._lock:
            if not self._last or self._last[0] is not stories:
                self._last = stories, self._made(list(stories.values()))
            return self._last[1]

    def _made(self, stories: list[Result]) -> Study:
        if not self._is_corpus:
            return Study(stories[0].topic, stories, {}, None, "report.html")
        receipt = read_manifest(self._path).receipt
        name = receipt.get("name", self._path.name)
        return Study(name, stories, receipt.get("failed", {}), read_intake(self._path / "intake.csv"))
