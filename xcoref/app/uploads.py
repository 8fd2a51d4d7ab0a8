"""Files that a page sends. They are refused by their stated size, before they are read."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flask import request

from xcoref.core.errors import InputError
from xcoref.core.records.file_names import safe_name
from xcoref.reading import limits


def relative_path(name: str) -> Path:
    """A browser's name for a file, as a path that stays below any folder on any system."""
    parts = [safe_name(re.sub(r'[:*?"<>|]', "-", part)) for part in name.split("/") if part.strip(". ")]
    if not parts:
        raise InputError("a file has no name")
    return Path(*parts)


@contextmanager
def uploaded(field: str) -> Iterator[list[Path]]:
    """A form's files under their own names, for the time being. Errors name them as the user knows them."""
    request.max_content_length = limits.DOCUMENT_BYTES
    with tempfile.TemporaryDirectory(prefix="xcoref-") as folder:
        paths: list[Path] = []
        for file in request.files.getlist(field):
            path = Path(folder, relative_path(file.filename or "").name)
            paths.append(path.with_stem(f"{path.stem} ({len(paths) + 1})") if path in paths else path)
            file.save(paths[-1])
        if not paths:
            raise InputError("choose a file first")
        try:
            yield paths
        except InputError as error:
            raise InputError(without_folder(str(error), Path(folder))) from None


def without_folder(text: str, folder: Path) -> str:
    return re.sub(re.escape(str(folder)) + r"[/\\]?", "", text)
