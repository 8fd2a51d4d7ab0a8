"""Keeps the results and tables of an open folder in step with its edits.

A single story's files are written together with the edit. A corpus has too many for that. Its receipt says
what is ``unwritten``, so that readers make up for it. Its tables are withdrawn rather than left stale, and a
thread writes them again.
"""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from xcoref.app.study import StudyCache
from xcoref.core.errors import XcorefError
from xcoref.core.records.manifest import MANIFEST, read_manifest
from xcoref.core.records.result import Result
from xcoref.edits.corrections.apply import corrections_of
from xcoref.run.saved import JOURNAL, rows_of
from xcoref.run.tables import all_mentions
from xcoref.study.codebook import Codebook
from xcoref.writing import render
from xcoref.writing.folder import OutputFolder
from xcoref.writing.report_data import report_data
from xcoref.writing.study_page import Abandoned

log = logging.getLogger(__name__)

StoriesByName = Mapping[str, Result]

_WATCHED = (MANIFEST, JOURNAL, "corrections*.json", "codebook*.csv", "chains.json", "*/chains.json")
_SMALL = 30  # a corpus of up to so many articles is written before the page is answered
_PAUSE = 1.0  # seconds without an edit before the thread begins


class Outputs:
    """``refresh`` reads the folder again if something else has changed it."""

    def __init__(self, path: Path, refresh: Callable[[], None]) -> None:
        self.path, self._refresh, self.lock = path, refresh, threading.RLock()
        self.problem = ""  # why the files are not up to date
        self._folder: OutputFolder | None = None
        self._timer: threading.Timer | None = None
        self._flushing = threading.Lock()
        self._payload: tuple[Result, dict[str, Any]] | None = None

    def start(self, stories: StoriesByName, is_corpus: bool, stamp: Any) -> None:
        """Take the stories that were read while the folder had ``stamp``."""
        self.is_corpus, self._stamp = is_corpus, stamp
        self._stories, self._written = stories, dict(stories)
        self._tables_due = "unwritten" in read_manifest(self.path).receipt
        self.study = StudyCache(self.path, is_corpus)

    def payload(self, story: Result) -> dict[str, Any]:
        """The data of a story's page. After an edit, its file and the answer to the page both need them."""
        if not self._payload or self._payload[0] is not story:
            self._payload = story, report_data(story, self.is_corpus)
        return self._payload[1]

    def stamp(self) -> Any:
        found = set()
        for path in (path for pattern in _WATCHED for path in self.path.glob(pattern)):
            with suppress(OSError):
                status = path.stat()
                found.add((path, status.st_ino, status.st_mtime_ns, status.st_size))
        return found

    def changed_elsewhere(self) -> bool:
        return self.stamp() != self._stamp

    @contextmanager
    def held(self) -> Iterator[OutputFolder]:
        """Hold the folder against runs, other apps and other threads, with memory up to date."""
        with self.lock:
            if self._folder:
                yield self._folder
                return
            with OutputFolder(self.path).held(patience=1) as folder:
                self._refresh()
                self._folder = folder
                try:
                    yield folder
                    self._stamp = self.stamp()  # after a failure, whatever did change is read again
                finally:
                    self._folder = None

    def with_step(
        self, folder: OutputFolder, stories: StoriesByName, codebook: Codebook | None
    ) -> tuple[dict[str, bytes], dict[str, Any]]:
        """The files and the receipt that are written together with an edit."""
        if not self.is_corpus:
            (story,) = stories.values()
            return render(story, False, self.payload(story)), _story_receipt(folder, story)
        receipt = {key: value for key, value in folder.receipt.items() if key != "sources"}
        return {}, receipt | {
            "unwritten": {"codebook": rows_of(codebook), "stories": self._corrected(stories)}
        }

    def after_step(self, folder: OutputFolder, stories: StoriesByName) -> None:
        """The edit is saved by now, so a failure here only delays the other files."""
        self._stories = stories
        if not self.is_corpus:
            self._written = dict(stories)
            return
        self._tables_due = True
        with self._noting_failure():
            folder.withdraw(("mentions.csv", "concepts.csv"))
            for name in self._due():
                OutputFolder(self.path / name).withdraw(["mentions.csv"])
            if corrected := self._corrected(stories):
                for name in corrected:
                    self._write_story(name, render(stories[name], True, self.payload(stories[name])))
                unwritten = {**folder.receipt["unwritten"], "stories": []}
                folder.write({}, {**folder.receipt, "unwritten": unwritten})
            if sum(len(story.articles) for story in stories.values()) <= _SMALL:
                self._write_all()
        self._flush_later()

    def catch_up(self, stories: StoriesByName) -> None:
        self._stories = stories
        self._tables_due |= self.is_corpus and bool(self._due())
        self._flush_later()

    def flush(self) -> None:
        """Write all that is due. The caller must not hold ``lock``."""
        with self._flushing:
            self._write_all()

    def close(self) -> None:
        with self._noting_failure():
            self.flush()
        if self._timer:
            self._timer.cancel()

    def _due(self) -> list[str]:
        return [name for name, story in self._stories.items() if story is not self._written[name]]

    def _corrected(self, stories: StoriesByName) -> list[str]:
        """The stories whose files lack more than a new codebook."""
        pairs = ((name, story, self._written[name]) for name, story in stories.items())
        return [
            n for n, a, b in pairs if corrections_of(a) != corrections_of(b) or a.judgement != b.judgement
        ]

    def _flush_later(self, delay: float = _PAUSE) -> None:
        def flush() -> None:
            with self._noting_failure():
                return self.flush()
            self._flush_later(5 * _PAUSE)

        if self._timer:
            self._timer.cancel()
        if self._tables_due or self._due():
            self._timer = threading.Timer(delay, flush)
            self._timer.daemon = True
            self._timer.start()

    def _write_all(self) -> None:
        """Files are made without the lock, so that an edit need not wait, and dropped if one came between."""
        while True:
            self.study.wait()  # the user is waiting for that, and not for these files
            with self.lock:
                if self._tables_due and not self._due():
                    self._note_damaged()
                stories, due, study = self._stories, self._due(), self.study
                if not (due or self._tables_due):
                    self.problem = ""
                    return
            if due:
                files = render(stories[due[0]], self.is_corpus)
                with self.held():
                    if self._stories.get(due[0]) is stories[due[0]]:
                        self._write_story(due[0], files)
                continue
            page = study.of(stories)
            try:
                files = page.files() | {"mentions.csv": b"".join(all_mentions(self.path, list(stories)))}
            except (FileNotFoundError, Abandoned):  # a new edit came
                continue
            with self.held() as folder:
                if self._stories is stories:
                    warnings = {
                        name: list(story.warnings) for name, story in stories.items() if story.warnings
                    }
                    receipt = {k: v for k, v in folder.receipt.items() if k not in ("unwritten", "sources")}
                    folder.write(
                        files, receipt | {"codebook": page.remarks, "coded": page.coded, "warnings": warnings}
                    )
                    self._tables_due = False

    def _note_damaged(self) -> None:
        """The corpus's mentions.csv is made of its stories', which the user may have changed or deleted."""
        for name, story in self._stories.items():
            folder = OutputFolder(self.path / name)
            is_there = (folder.path / "mentions.csv").exists()
            if not (folder.is_intact("mentions.csv") if folder.receipt else is_there):
                self._written[name] = replace(story)

    def _write_story(self, name: str, files: Mapping[str, bytes]) -> None:
        story = self._stories[name]
        with OutputFolder(self.path / name).held(patience=1) if self.is_corpus else self.held() as folder:
            folder.write(files, _story_receipt(folder, story))
        self._written[name] = story

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except (XcorefError, OSError) as error:
            problem = f"your edits are saved, but the tables are not written yet: {error}"
            if problem != self.problem:
                log.warning("%s", problem)
            self.problem = problem


def _story_receipt(folder: OutputFolder, story: Result) -> dict[str, Any]:
    """A later run uses the sieves' result again, and applies its own edits afresh."""
    outdated = ["edits"] if folder.is_intact("chains.json") else ["edits", "sieves"]
    receipt = {key: value for key, value in folder.receipt.items() if key not in outdated}
    return receipt | {"notes": {**receipt.get("notes", {}), "warnings": list(story.warnings)}}
