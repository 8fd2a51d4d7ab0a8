"""What an earlier run left of one story, and how much of it still holds.

A story's manifest holds a receipt with two digests: of all that the sieves were given, and of the edits.
While the first matches, nothing is resolved again. While both do and the files are whole, nothing is done.
"""

from __future__ import annotations

import logging
from contextlib import suppress
from dataclasses import replace
from typing import Any

from xcoref.batch.fingerprints import digest_of
from xcoref.batch.tasks import Finished, Task
from xcoref.errors import InputError
from xcoref.writing import STORY_FILES
from xcoref.writing.chains_json import read_result, warn_of_lost_corrections
from xcoref.writing.folder import OutputFolder

log = logging.getLogger(__name__)


class Ledger:
    def __init__(self, folder: OutputFolder, method: str, task: Task) -> None:
        self._folder = folder
        parses = [(document.tokens, document.entities) for document in task.parses]
        self._sieves = digest_of(method, task.topic, task.mentions, *parses)
        self._edits = digest_of(task.edits)

    def finished(self) -> dict[str, Any] | None:
        """The notes on the story, if its files are whole and were made from the same."""
        receipt = self._folder.receipt
        if (receipt.get("sieves"), receipt.get("edits")) != (self._sieves, self._edits):
            return None
        if all(map(self._folder.is_intact, STORY_FILES)):
            return receipt["notes"]
        log.warning("%s: its files were changed or lost; they will be made again", self._folder.path)
        return None

    def with_earlier_work(self, task: Task) -> Task:
        """The task with the sieves' stored result, if that still holds."""
        if self._folder.receipt.get("sieves") == self._sieves and self._folder.is_intact("chains.json"):
            with suppress(InputError):
                stored = read_result(self._folder.path / "chains.json")
                return replace(task, sieved=stored.unedited or stored)
        return task

    def record(self, task: Task, finished: Finished, in_corpus: bool = False) -> None:
        warn_of_lost_corrections(self._folder.path, task.edits.corrections)
        keys = {"sieves": self._sieves, "edits": self._edits} if finished.final else {}
        if finished.notes.get("judge", {}).get("failure"):
            keys.pop("edits", None)  # a rerun asks again
        if not task.edits.judge and self._folder.receipt.get("notes", {}).get("judge"):
            log.warning("%s held a judge's changes, but this run has no judge", self._folder.path)
        self._folder.write(finished.files, {**keys, "notes": finished.notes, "in_corpus": in_corpus})
