"""Opens what a run left in its folder: one story, or the stories of a corpus."""

from __future__ import annotations

import csv
import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from xcoref.core.errors import InputError
from xcoref.core.records.manifest import MANIFEST, parse_manifest, read_manifest
from xcoref.core.records.result import Result
from xcoref.study.codebook import as_codebook
from xcoref.study.coding import apply_codebook
from xcoref.writing.chains_json import read_result
from xcoref.writing.folder import OutputFolder
from xcoref.writing.tables import unguarded

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stories:
    """Iterating loads one story at a time, so a large corpus takes little memory."""

    path: Path
    names: tuple[str, ...]  # a corpus's topic folders
    is_corpus: bool

    def __iter__(self) -> Iterator[Result]:
        return (load(self.path / name if self.is_corpus else self.path) for name in self.names)

    def as_stored(self) -> Iterator[Result]:
        """Without the edits that the app has yet to write into them."""
        return (_stored(self.path / name if self.is_corpus else self.path) for name in self.names)

    def __len__(self) -> int:
        return len(self.names)


def open_stories(path: str | os.PathLike[str]) -> Stories:
    """The stories at ``path``: a story's folder, its chains.json, or the folder of a corpus."""
    path = Path(path)
    _complete(path)
    if path.is_dir() and not (path / "chains.json").exists() and (names := _topics(path)):
        return Stories(path, tuple(names), True)
    return Stories(path, (path.resolve().name if path.is_dir() else path.resolve().parent.name,), False)


def load(path: str | os.PathLike[str]) -> Result:
    """Read one story's result from its folder or its chains.json."""
    story = (Path(path) if os.path.isdir(path) else Path(path).parent).resolve()
    unwritten, result = _unwritten(story), _stored(Path(path))
    if not unwritten:
        return result
    if story.name in unwritten["stories"]:
        raise InputError(
            f"{story}: lacks the latest edits; 'xcoref open {story.parent}' or a run writes them"
        )
    codebook = as_codebook(unwritten["codebook"]) if unwritten["codebook"] else None
    return replace(apply_codebook(result, codebook), unedited=result.unedited or result)


def _unwritten(story: Path) -> Mapping[str, Any] | None:
    """What the app has saved in the story's corpus, but not yet in each story's files."""
    try:
        content = (story.parent / MANIFEST).read_bytes()
    except OSError:
        return None
    receipt = parse_manifest(content).receipt if b'"unwritten"' in content else {}
    return receipt.get("unwritten") if story.name in receipt.get("topics", [story.name]) else None


def _stored(path: Path) -> Result:
    _complete(path)
    if path.is_dir():
        if not (path / "chains.json").exists():
            inside = sorted(path.glob("*/chains.json"))
            remedy = f"name one topic, such as {inside[0].parent}" if inside else "name the --out of a run"
            raise InputError(f"{path}: no chains.json in this folder; {remedy}")
        path /= "chains.json"
    return read_result(path)


def _complete(path: Path) -> None:
    """Finish a save that was killed while it moved its files into place."""
    folder = path if path.is_dir() else path.parent
    if "chains.json" in read_manifest(folder).pending and not (folder / "chains.json").exists():
        with OutputFolder(folder).held(patience=10):
            log.warning("%s: completed a save that had been interrupted", folder)


def _topics(folder: Path) -> Sequence[str]:
    receipt = read_manifest(folder).receipt
    if receipt.get("running"):
        raise InputError(f"{folder}: the run has not finished; wait for it, or give its command again")
    if "topics" in receipt:
        return [str(name) for name in receipt["topics"]]
    try:  # no manifest: the folder is from release 1.0.0, or a copy
        with (folder / "topics.csv").open(encoding="utf-8-sig", newline="") as table:
            names = dict.fromkeys(unguarded(row["topic"] or "") for row in csv.DictReader(table))
    except (OSError, ValueError, KeyError, csv.Error):
        return ()
    return [name for name in names if name and (folder / name / "chains.json").is_file()]
