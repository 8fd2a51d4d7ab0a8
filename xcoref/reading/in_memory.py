"""Articles that a program hands over: texts, dictionaries, ``Article`` records, paths, or a data frame."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from xcoref.core.errors import InputError
from xcoref.core.records.document import Article
from xcoref.reading.fields import as_text
from xcoref.reading.files import list_files
from xcoref.reading.formats import SUFFIXES, read_file
from xcoref.reading.json_articles import read_records
from xcoref.reading.records import Draft, Options, Unreadable
from xcoref.reading.tables import read_frame
from xcoref.reading.text import headline


def read_objects(source: Any, options: Options) -> list[list[Draft]]:
    """The drafts, in batches that each share one way of writing dates."""
    try:
        if hasattr(source, "itertuples"):
            return [_numbered(read_frame(source, options), "row")]
        if isinstance(source, Mapping):
            drafts = [_draft(item, f"key {key!r}", options) for key, item in source.items()]
            return [[replace(draft, id=str(key)) for key, draft in zip(source, drafts, strict=True)]]
        if isinstance(source, bytes) or not isinstance(source, Iterable):
            raise InputError(
                f"a topic is a path, a list of texts or a DataFrame, not {type(source).__name__}"
            )
        items = list(source)
        if _are_paths(items):
            return [
                read_file(file, options) for item in sorted(items, key=str) for file in _files(Path(item))
            ]
        ids = Counter(item.id for item in items if isinstance(item, Article))
        if repeated := [name for name, count in ids.items() if count > 1]:
            raise InputError(f"two articles have the id {repeated[0]!r}; give each its own")
        return [_numbered([_draft(item, f"item {n}", options) for n, item in enumerate(items, 1)], "text")]
    except Unreadable as error:
        raise InputError(f"the {type(source).__name__} {error}") from None


def _are_paths(items: list[Any]) -> bool:
    """A list of file names, as ``glob`` returns it, is not a list of very short articles."""
    named = all(
        isinstance(item, os.PathLike) or (isinstance(item, str) and Path(item).suffix.lower() in SUFFIXES)
        for item in items
    )
    return named and any(isinstance(item, os.PathLike) or os.path.isfile(item) for item in items)


def _files(path: Path) -> Iterable[Any]:
    folder = path if os.path.isdir(path) or path.suffix.lower() == ".zip" else path.parent
    return [replace(file, name=(folder / file.name).as_posix()) for file in list_files(path)]


def _draft(item: Any, place: str, options: Options) -> Draft:
    if isinstance(item, Article):
        described = item.title, item.outlet, item.date, item.group, dict(item.meta), item.id
        return Draft(item.text, *described, place=item.source or place)
    if isinstance(item, str):
        return Draft(item, headline(item), place=place)
    if isinstance(item, Mapping):
        try:
            return read_records([(place, item)], options)[0]
        except Unreadable as error:
            return Draft(place=place).mark("failed", str(error))
    if not as_text(item):  # None, or a data frame's missing value
        return Draft(place=place)
    raise InputError(f"{place} of the topic is of type {type(item).__name__}; give texts, or only paths")


def _numbered(drafts: list[Draft], stem: str) -> list[Draft]:
    for n, draft in enumerate(drafts, 1):
        draft.id = draft.id or f"{stem}-{n}"
    return drafts
