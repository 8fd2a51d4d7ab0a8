"""The edits that the app keeps in an output folder, which later runs into that folder apply.

``corrections.json`` and ``codebook.csv`` have their usual formats, and may be changed by hand. The journal,
``edit-history.json``, says which files they are and which articles they belong to. It also holds the pasted
replies of a judge, and the steps to undo.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import count
from typing import Any

from xcoref.core.errors import InputError
from xcoref.core.records.document import Topic
from xcoref.core.records.manifest import digest
from xcoref.edits.corrections import read_corrections
from xcoref.edits.corrections.file import dump_corrections
from xcoref.edits.corrections.keys import sentence_keys
from xcoref.run.tasks import Edits
from xcoref.study.codebook import COLUMNS, Codebook, as_codebook
from xcoref.writing.folder import EARLIER, OutputFolder

JOURNAL = "edit-history.json"
FORMAT_VERSION = 1

_KIND = "xcoref edits"
_SUFFIXES = {"corrections": ".json", "codebook": ".csv"}

Rows = Sequence[Mapping[str, str]]  # a codebook's table; empty where there is no codebook


@dataclass(frozen=True)
class SavedEdits:
    edits: Edits = Edits()
    articles: Sequence[str] = ()  # for each article, the keys of some of its sentences
    origin: Rows | None = None  # the codebook that the saved one grew from; None if none is saved
    deleted: Sequence[str] = ()  # the ids of corrections that a run's own file must not bring back
    done: Sequence[Mapping[str, Any]] = ()
    undone: Sequence[Mapping[str, Any]] = ()
    files: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by kind, the name and the digest
    by_hand: frozenset[str] = frozenset()  # the kinds of file that were changed outside the app

    def belongs_to(self, topics: Iterable[Topic]) -> bool:
        """Whether at least half the articles of the smaller set are in the other, if somewhat changed."""
        present = article_keys(topics)
        known = {key for keys in present for key in keys.split()}
        shared = sum(2 * len(known.intersection(keys.split())) >= len(keys.split()) for keys in self.articles)
        return 2 * shared >= min(len(self.articles), len(present)) > 0


def article_keys(topics: Iterable[Topic]) -> list[str]:
    return [" ".join(sentence_keys(article.text)) for topic in topics for article in topic.articles]


def rows_of(codebook: Codebook | None) -> Rows:
    return codebook.rows() if codebook else []


def codebook_from(rows: Rows) -> Codebook | None:
    return as_codebook(rows) if rows else None


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def read_saved(folder: OutputFolder) -> SavedEdits | None:
    """What the folder holds. A file that the user has deleted holds nothing."""
    if not (journal := _read_journal(folder)):
        return None
    try:
        files = {kind: entry for kind, entry in journal["files"].items() if _is_file(folder, entry[0])}
        paths = {kind: folder.path / name for kind, (name, _) in files.items()}
        by_hand = frozenset(k for k, path in paths.items() if digest(path.read_bytes()) != files[k][1])
        corrections = read_corrections(paths["corrections"]) if "corrections" in paths else ()
        codebook = codebook_from(journal["codebook"]) if "codebook" in paths else None
        if "codebook" in by_hand:
            codebook = Codebook.read(paths["codebook"])
        return SavedEdits(
            Edits(corrections, codebook=codebook, replies=dict(journal["replies"])),
            list(journal["articles"]),
            journal["origin"] if "codebook" in paths else None,
            deleted=list(journal["deleted"]),
            done=list(journal["done"]),
            undone=list(journal["undone"]),
            files=files,
            by_hand=by_hand,
        )
    except (LookupError, TypeError, AttributeError):
        raise _damaged(folder) from None


def write_saved(
    folder: OutputFolder,
    saved: SavedEdits,
    kinds: Iterable[str],
    others: Mapping[str, bytes],
    receipt: Mapping[str, Any],
) -> SavedEdits:
    """Write the journal, the files of these ``kinds`` and the ``others``, all or none."""
    _claim(folder, saved)
    files, contents = dict(saved.files), {}
    for kind in kinds:
        name = _name(folder, saved, kind)
        contents[name] = _content(saved.edits, kind)
        files[kind] = [name, digest(contents[name])]
    journal = {
        "format_version": FORMAT_VERSION,
        "kind": _KIND,
        "files": files,
        "codebook": rows_of(saved.edits.codebook),
        "replies": saved.edits.replies,
        **{key: getattr(saved, key) for key in ("articles", "origin", "deleted", "done", "undone")},
    }
    folder.write({**contents, JOURNAL: json.dumps(journal).encode(), **others}, receipt)
    return replace(saved, files=files, by_hand=saved.by_hand.difference(kinds))


def set_aside(folder: OutputFolder, saved: SavedEdits, kinds: Iterable[str] = ()) -> None:
    """Move the files of these kinds, or else all, to where earlier results go."""
    _claim(folder, saved)
    names = [saved.files[kind][0] for kind in kinds] or [*(name for name, _ in saved.files.values()), JOURNAL]
    folder.retire(names, folder.path / EARLIER, "edits")


def _read_journal(folder: OutputFolder) -> dict[str, Any] | None:
    path = folder.path / JOURNAL
    if not _is_file(folder, JOURNAL) or f'"kind": "{_KIND}"'.encode() not in (content := path.read_bytes()):
        return None
    try:
        journal = dict(json.loads(content))
    except (ValueError, TypeError, RecursionError):
        raise _damaged(folder) from None
    if (version := journal.get("format_version")) != FORMAT_VERSION:
        raise InputError(f"{path}: format_version {version!r} is unknown to this release; upgrade xcoref")
    return journal


def _damaged(folder: OutputFolder) -> InputError:
    remedy = "delete it, and run with --corrections and --codebook to apply the files beside it"
    return InputError(f"{folder.path / JOURNAL}: cannot read the saved edits; {remedy}")


def _is_file(folder: OutputFolder, name: str) -> bool:
    path = folder.path / name
    return path.name == name and path.is_file() and not path.is_symlink()


def _claim(folder: OutputFolder, saved: SavedEdits) -> None:
    """A copied folder often lacks its hidden manifest. The journal then tells which files are ours."""
    names = [name for kind, (name, _) in saved.files.items() if kind not in saved.by_hand]
    folder.adopt(name for name in (*names, JOURNAL) if _is_file(folder, name) and saved.files)


def _name(folder: OutputFolder, saved: SavedEdits, kind: str) -> str:
    """The file's name so far, or the first that no file has: the user may keep a corrections.json here."""
    if kind in saved.files and folder.owns(saved.files[kind][0]):
        return saved.files[kind][0]
    names = (kind + f"-{n}" * (n > 1) + _SUFFIXES[kind] for n in count(1))
    return next(name for name in names if not os.path.lexists(folder.path / name))


def _content(edits: Edits, kind: str) -> bytes:
    if kind == "corrections":
        return dump_corrections(edits.corrections, now())
    return edits.codebook.csv_bytes() if edits.codebook else ",".join(COLUMNS).encode() + b"\r\n"
