"""An output folder while it is open in the app: its stories in memory, and the user's edits to them.

The folder is the truth. An edit counts once it is written there, and whatever a run, another app or the user
changes there is read again.
"""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from xcoref.app import steps
from xcoref.app.outputs import Outputs
from xcoref.core.errors import InputError, XcorefError
from xcoref.core.records.document import Topic
from xcoref.core.records.result import Result
from xcoref.edits.corrections import Correction, share_out
from xcoref.edits.corrections.apply import corrections_of
from xcoref.edits.corrections.history import by_identity, combine
from xcoref.run.edits import carried_over, grew_from, with_saved_corrections
from xcoref.run.saved import (
    SavedEdits,
    article_keys,
    codebook_from,
    read_saved,
    rows_of,
    set_aside,
    write_saved,
)
from xcoref.run.tasks import Edits, Task, edit_story
from xcoref.study.coding import apply_codebook, codebook_of
from xcoref.writing import open_stories
from xcoref.writing.folder import OutputFolder
from xcoref.writing.study_page import Study

_STEPS_KEPT = 200


class Outdated(XcorefError):
    """An edit was made on a page that no longer shows what the folder holds."""


class Workspace:
    """Hold ``lock`` while reading more than one of its attributes."""

    def __init__(self, path: Path) -> None:
        self.path, self.outputs = path, Outputs(path, self.refresh)
        self.lock = self.outputs.lock
        self._read()

    @property
    def is_corpus(self) -> bool:
        return self.outputs.is_corpus

    def name_of(self, story: str) -> str:
        """A single story needs no name."""
        if not self.is_corpus:
            return next(iter(self.stories))
        if story not in self.stories:
            raise InputError(f"the study has no story “{story}”; a new run may have renamed it")
        return story

    def story(self, name: str) -> Result:
        return self.stories[self.name_of(name)]

    def study(self) -> Study:
        return self.outputs.study.of(self.stories)

    def shares(self, edits: Edits) -> dict[str, Sequence[Correction]]:
        """Each story's corrections, as a run would share them out."""
        if not (self.is_corpus and edits.corrections):
            return dict.fromkeys(self.stories, edits.corrections)
        return dict(share_out(edits.corrections, self._topics))

    def refresh(self) -> None:
        """Read the folder again if something else has changed it."""
        with self.lock:
            if self.outputs.changed_elsewhere():
                self._read()

    @contextmanager
    def editing(self, revision: str) -> Iterator[OutputFolder]:
        """Hold the folder for one step, which was made on a page that shows ``revision``."""
        with self.outputs.held() as folder:
            if revision != self.revision:
                raise Outdated("the result was changed elsewhere, and this page now shows it; try again")
            yield folder

    def do(self, folder: OutputFolder, edits: Edits, label: str) -> None:
        step = steps.step_between(self.edits, edits, label)
        if step["before"] != step["after"]:
            self._save(folder, edits, [*self.saved.done, step][-_STEPS_KEPT:], [])

    def undo(self, folder: OutputFolder) -> str:
        if not self.saved.done:
            raise InputError("there is nothing to undo")
        *done, step = self.saved.done
        self._save(folder, steps.undone(self.edits, step), done, [*self.saved.undone, step])
        return str(step["label"])

    def redo(self, folder: OutputFolder) -> str:
        if not self.saved.undone:
            raise InputError("there is nothing to redo")
        *undone, step = self.saved.undone
        self._save(folder, steps.redone(self.edits, step), [*self.saved.done, step], undone)
        return str(step["label"])

    def keep_codebook(self) -> None:
        """Save the codebook that the run was given, so that later runs need not name it."""
        with self.editing(self.revision) as folder:
            self._save(folder, self.edits, self.saved.done, self.saved.undone, with_codebook=True)

    def _read(self) -> None:
        stamp = self.outputs.stamp()
        found, folder = open_stories(self.path), OutputFolder(self.path)
        saved = read_saved(folder)
        stories = dict(zip(found.names, found.as_stored(), strict=True))
        topics = [Topic(name, story.articles) for name, story in stories.items()]
        self._foreign = None if not saved or saved.belongs_to(topics) else saved  # made on other articles
        self.saved = saved if saved and not self._foreign else SavedEdits()
        self.stories, self._topics, self.revision = stories, topics, secrets.token_hex(8)
        self._keys: list[str] = []
        self.outputs.start(stories, found.is_corpus, stamp)
        self.edits = self._in_force(folder.receipt.get("unwritten"))
        if self.saved.articles:  # a kill, or a change by hand, leaves the saved edits ahead of the results
            self.stories = self._edited(self.edits)
            self.outputs.catch_up(self.stories)

    def _in_force(self, unwritten: Mapping[str, Any] | None) -> Edits:
        """The saved edits, and those that the last run was given besides."""
        saved, shown = self.saved, list[Correction]()
        for story in self.stories.values():
            shown = combine(shown, corrections_of(story)) if corrections_of(story) else shown
        ahead = "corrections" in (saved.files if unwritten else saved.by_hand)
        corrections = with_saved_corrections(() if ahead else shown, saved)
        codebook = codebook_of(next(iter(self.stories.values())))
        if unwritten:
            codebook = codebook_from(unwritten["codebook"])
        if "codebook" in saved.by_hand or (saved.origin is not None and not codebook):
            codebook = saved.edits.codebook
        return Edits(corrections, codebook=codebook, replies=saved.edits.replies)

    def _stories_of(self, replies: Iterable[Mapping[str, str]]) -> set[str]:
        """A single story goes by its folder's name, which may have changed since a reply was pasted."""
        return {reply["story"] if self.is_corpus else self.name_of("") for reply in replies}

    def _edited(self, edits: Edits) -> dict[str, Result]:
        """The stories with ``edits``. One that has other edits is made again from the sieves' result."""
        shares, rows, stories = self.shares(edits), rows_of(edits.codebook), dict(self.stories)
        old, new = self.edits.replies, edits.replies
        answered = self._stories_of(new.values())
        changed = self._stories_of(r for key, r in {**old, **new}.items() if old.get(key) != new.get(key))
        for name, story in self.stories.items():
            rejudge = name in changed or (name in answered and not story.judgement)
            is_corrected = not rejudge and corrections_of(story) == list(shares[name])
            if is_corrected and story.settings.get("codebook", []) == rows:
                continue
            if is_corrected and self.is_corpus and story.unedited and edits.codebook:
                stories[name] = apply_codebook(story, edits.codebook)  # quicker, as most codes stay
            else:
                own = Edits(shares[name], codebook=edits.codebook, replies=new if rejudge else {})
                task = Task(Topic(name, story.articles), edits=own, in_corpus=self.is_corpus)
                stories[name] = edit_story(
                    story.unedited or story, task, None if rejudge else story.judgement
                )
        return stories

    def _save(
        self,
        folder: OutputFolder,
        edits: Edits,
        done: Sequence[steps.Step],
        undone: Sequence[steps.Step],
        with_codebook: bool = False,
    ) -> None:
        """Memory changes only after the folder has."""
        self.outputs.study.abandon()
        stories = self._edited(edits)
        saved, kinds = self.saved, []
        if self._foreign:
            set_aside(folder, self._foreign)
            self._foreign = None
        if list(edits.corrections) != list(saved.edits.corrections):
            kinds.append("corrections")
        changes: dict[str, Any] = {"edits": replace(edits, codebook=saved.edits.codebook)}
        if with_codebook or rows_of(edits.codebook) != rows_of(self.edits.codebook):
            kinds.append("codebook")
            changes = {"edits": edits, "origin": self._origin(folder)}
        deleted = {*saved.deleted, *by_identity(self.edits.corrections)} - {*by_identity(edits.corrections)}
        self._keys = self._keys or article_keys(self._topics)
        saved = replace(
            saved, articles=self._keys, deleted=sorted(deleted), done=done, undone=undone, **changes
        )
        self.saved = write_saved(
            folder, saved, kinds, *self.outputs.with_step(folder, stories, edits.codebook)
        )
        self.stories, self.edits, self.revision = stories, edits, secrets.token_hex(8)
        self.outputs.after_step(folder, stories)

    def _origin(self, folder: OutputFolder) -> Any:
        """The codebook of the last run, without the changes that were made here."""
        saved, shown = self.saved, rows_of(self.edits.codebook)
        if saved.origin is None:
            return shown
        if not shown or grew_from(shown, saved):
            return carried_over(shown, rows_of(saved.edits.codebook), saved.origin)
        set_aside(folder, saved, ["codebook"])  # the run was given another codebook altogether
        return shown
