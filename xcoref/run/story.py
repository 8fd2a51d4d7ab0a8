"""A story's life cycle, alone or in a corpus: resume, sieve, judge, edit and save.

A story's manifest holds a receipt with two digests: of all that the sieves were given, and of the edits.
While the first matches, nothing is resolved again. While both do and the files are whole, nothing is done.
"""

from __future__ import annotations

import logging
from contextlib import suppress
from dataclasses import replace
from typing import Any

from xcoref.core.errors import InputError
from xcoref.core.records.result import Result
from xcoref.run.fingerprints import digest_of
from xcoref.run.judging import Judging
from xcoref.run.tasks import Finished, Task, edit_story, package
from xcoref.writing import STORY_FILES, retire_corpus
from xcoref.writing.chains_json import read_result, warn_of_lost_corrections
from xcoref.writing.folder import OutputFolder

log = logging.getLogger(__name__)


class Story:
    """The steps that run in the user's process. ``method`` is the digest of the method and its models."""

    def __init__(
        self, task: Task, folder: OutputFolder | None, method: str, judging: Judging | None = None
    ) -> None:
        if judging:
            judge = judging.of_topic(task.topic.name) if task.in_corpus else judging.judge
            task = replace(task, edits=replace(task.edits, judge=judge))
        self.task, self._folder, self._judging = task, folder, judging
        parses = [(document.tokens, document.entities) for document in task.parses]
        self._sieves = digest_of(method, task.topic, task.mentions, *parses)
        self._edits = digest_of(task.edits)

    def earlier_notes(self) -> dict[str, Any] | None:
        """The notes on the story, if its files are whole and were made from the same."""
        folder, digests = self._folder, (self._sieves, self._edits)
        if not folder or (folder.receipt.get("sieves"), folder.receipt.get("edits")) != digests:
            return None
        if all(map(folder.is_intact, STORY_FILES)):
            return folder.receipt["notes"]
        log.warning("%s: its files were changed or lost; they will be made again", folder.path)
        return None

    def resumed(self) -> Task:
        """The task with the sieves' stored result, if that still holds."""
        folder = self._folder
        if folder and folder.receipt.get("sieves") == self._sieves and folder.is_intact("chains.json"):
            with suppress(InputError):
                stored = read_result(folder.path / "chains.json")
                return replace(self.task, sieved=stored.unedited or stored)
        return self.task

    def finish(self, sieved: Result) -> Result:
        """Judge and edit the sieves' result, and save it if the story has a folder."""
        judgement = self._judging.judged(sieved, self.task, self._folder) if self._judging else None
        result = edit_story(sieved, self.task, judgement)
        if self._folder:
            self.save(package(result, self.task))
        return result

    def save(self, finished: Finished) -> None:
        folder, task = self._folder, self.task
        assert folder
        warn_of_lost_corrections(folder.path, task.edits.corrections)
        keys = {"sieves": self._sieves, "edits": self._edits} if finished.final else {}
        if finished.notes.get("judge", {}).get("failure"):
            keys.pop("edits", None)  # a rerun asks again
        if "judge" not in finished.notes and folder.receipt.get("notes", {}).get("judge"):
            log.warning("%s held a judge's changes, but this run has no judge", folder.path)
        if not task.in_corpus:
            retire_corpus(folder)
        folder.write(finished.files, {**keys, "notes": finished.notes, "in_corpus": task.in_corpus})
