"""The study page of an open folder, made once for each state of its stories."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from pathlib import Path

from xcoref.core.records.manifest import read_manifest
from xcoref.core.records.result import Result
from xcoref.run.tables import read_intake
from xcoref.writing.study_page import Study


class StudyCache:
    def __init__(self, path: Path, is_corpus: bool) -> None:
        self._path, self._is_corpus, self._lock = path, is_corpus, threading.Lock()
        self._last: tuple[Mapping[str, Result], Study] | None = None

    def of(self, stories: Mapping[str, Result]) -> Study:
        with self._lock:
            if not self._last or self._last[0] is not stories or self._last[1].is_abandoned:
                self._last = stories, self._made(list(stories.values()))
            return self._last[1]

    def abandon(self) -> None:
        """Stop the slow answers that other threads are working out, so that an edit need not share time."""
        if self._last:
            self._last[1].is_abandoned = True

    def wait(self) -> None:
        """Wait until the answer that a page has asked for is worked out."""
        if self._last:
            with self._last[1].reading:
                pass

    def _made(self, stories: list[Result]) -> Study:
        earlier = self._last[1] if self._last else None
        if not self._is_corpus:
            return Study(stories[0].topic, stories, {}, None, report="report.html", earlier=earlier)
        receipt = read_manifest(self._path).receipt
        name, failed = receipt.get("name", self._path.name), receipt.get("failed", {})
        intake = read_intake(self._path / "intake.csv")
        return Study(name, stories, failed, intake, notices=receipt.get("unmatched", ()), earlier=earlier)
