"""The output folder of a corpus: what may be written where, and what becomes of topics that are gone."""

from __future__ import annotations

import logging
import os
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

from xcoref.core.errors import InputError
from xcoref.core.records.recognition import RECEIPT_V1, written_by_xcoref
from xcoref.core.records.wording import plural
from xcoref.edits.corrections import Correction
from xcoref.writing import CORPUS_FILES, STORY_FILES
from xcoref.writing.chains_json import warn_of_lost_corrections
from xcoref.writing.folder import EARLIER, OutputFolder

log = logging.getLogger(__name__)


def check_corpus_folder(out: Path, source: Any, inputs: Collection[Any]) -> None:
    """What can be refused before the articles are read."""
    if isinstance(source, str | os.PathLike) and out.resolve() == Path(source).resolve():
        raise InputError(f"{out}: the results cannot go into the corpus's own folder; choose another --out")
    OutputFolder(out).check(CORPUS_FILES, inputs)
    if os.path.lexists(out / EARLIER) and not (out / EARLIER).is_dir():
        raise InputError(
            f"{out / EARLIER}: xcoref needs this name for a folder; move it or choose another --out"
        )


def check_topic_folders(out: Path, topics: Iterable[str], source: Any, inputs: Collection[Any]) -> None:
    articles = Path(source).resolve() if isinstance(source, str | os.PathLike) else None
    for topic in topics:
        if articles and articles.is_dir() and articles.is_relative_to((out / topic).resolve()):
            raise InputError(
                f"{out / topic}: holds the articles, so the results of the topic {topic!r} cannot go there; "
                "choose another --out"
            )
        OutputFolder(out / topic).check(STORY_FILES, inputs)


def retire_all_but(out: OutputFolder, topics: Collection[str], corrections: Sequence[Correction]) -> None:
    """Move aside the results that the corpus no longer has, lest a script count them too."""
    names, archive = {topic.casefold() for topic in topics}, out.path / EARLIER
    others = [p for p in sorted(out.path.iterdir()) if p.name.casefold() not in names and not p.is_symlink()]
    stale = [folder for folder in map(OutputFolder, filter(os.path.isdir, others)) if _was_a_topic(folder)]
    for folder in stale:
        warn_of_lost_corrections(folder.path, corrections)  # a story that grew may go by a new name
        folder.retire(STORY_FILES, archive, folder.path.name)
    if stale:
        log.warning(
            "moved the results of %s no longer in the corpus to %s", plural(len(stale), "topic"), archive
        )


def retire_single_story(out: OutputFolder) -> None:
    """A story that was run into the same folder would be taken for the corpus, and shares a file's name."""
    if written_by_xcoref(out.path / "chains.json"):
        out.retire(STORY_FILES, out.path / EARLIER, "story")
        log.warning("moved the result of a single story from %s to %s", out.path, out.path / EARLIER)


def _was_a_topic(folder: OutputFolder) -> bool:
    from_v1 = os.path.exists(folder.path / RECEIPT_V1) and written_by_xcoref(folder.path / "chains.json")
    return folder.receipt.get("in_corpus", from_v1) and os.path.exists(folder.path / "chains.json")
