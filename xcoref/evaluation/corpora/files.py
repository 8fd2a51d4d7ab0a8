"""The files of a corpus, wherever they lie: alone, in a folder or in a zip."""

from __future__ import annotations

import io
import json
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from xcoref.core.errors import InputError

SPLITS = ("train", "dev", "test")
_SPLIT_NAMES = {"train": {"train", "training"}, "dev": {"dev", "development", "valid"}, "test": {"test"}}
_ZIP_ERRORS = (OSError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError)


@dataclass(frozen=True)
class CorpusFile:
    path: PurePosixPath  # within the corpus
    source: str  # for messages
    _read: Callable[[], bytes]

    def read(self) -> bytes:
        try:
            return self._read()
        except _ZIP_ERRORS as error:
            raise InputError(f"{self.source}: cannot be read: {error}") from None

    def text(self) -> str:
        try:
            return self.read().decode("utf-8-sig")
        except UnicodeError as error:
            raise InputError(f"{self.source}: not UTF-8 text: {error}") from None

    def lines(self) -> list[str]:
        return re.split(r"\r\n|\n|\r", self.text())

    def json_lines(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each line's number and object. Any other value gives an empty one."""
        for number, line in enumerate(self.lines(), 1):
            if line.strip():
                try:
                    value = json.loads(line)
                except (ValueError, RecursionError) as error:
                    raise InputError(
                        f"{self.source}, line {number}: not JSON: {error}; give one object a line"
                    ) from None
                yield number, value if isinstance(value, dict) else {}


def find_files(path: str | os.PathLike[str], *suffixes: str, inner_zip: str = "") -> list[CorpusFile]:
    """The files whose names end in one of ``suffixes``, in natural order. A lone file may have any name.

    A zip named ``inner_zip`` is opened too, unless it has been unpacked beside itself.
    """
    path = Path(path)
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    if path.is_dir():
        files = list(_visible(_in_folder(path)))
    else:
        lone = CorpusFile(PurePosixPath(path.name), str(path), path.read_bytes)
        if path.suffix.lower() != ".zip":
            return [lone]
        files = list(_visible(_in_zip(lone, PurePosixPath())))
    for file in [file for file in files if file.path.name == inner_zip]:
        if not any(file.path.with_suffix("") in other.path.parents for other in files):
            files += _visible(_in_zip(file, file.path.parent))
    wanted = (file for file in files if file.path.name.lower().endswith(suffixes))
    return sorted(wanted, key=lambda file: natural_order(str(file.path)))


def in_split(files: Sequence[CorpusFile], split: str | None, where: object) -> list[CorpusFile]:
    """The files of a split, known by a folder (``dev/``) or by a part of their names (``-dev.conllu``)."""
    if split in (None, "all"):
        return list(files)
    chosen = [file for file in files if _split_of(file) == split]
    if not chosen:
        present = [name for name in SPLITS if any(_split_of(file) == name for file in files)]
        raise InputError(f"{where}: no {split} split; choose from {', '.join([*present, 'all'])}")
    return chosen


def natural_order(name: str) -> list[str | int]:
    """A sort key that puts topic 2 before topic 10."""
    return [int(part) if n % 2 else part for n, part in enumerate(re.split(r"([0-9]+)", name))]


def _split_of(file: CorpusFile) -> str:
    # Folders first: a novel in train/ may have "test" in its title.
    for word in [*reversed(file.path.parts[:-1]), *reversed(re.split(r"[-.]", file.path.name))]:
        for split, names in _SPLIT_NAMES.items():
            if word.lower() in names:
                return split
    return ""


def _in_folder(folder: Path) -> Iterator[CorpusFile]:
    for file in folder.rglob("*"):
        if file.is_file():
            yield CorpusFile(PurePosixPath(file.relative_to(folder).as_posix()), str(file), file.read_bytes)


def _in_zip(file: CorpusFile, parent: PurePosixPath) -> Iterator[CorpusFile]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.read()))
    except _ZIP_ERRORS as error:
        raise InputError(f"{file.source}: not a readable zip: {error}; download it again") from None
    for member in archive.infolist():
        if not member.is_dir():
            name = member.filename
            yield CorpusFile(parent / name, f"{file.source}:{name}", partial(archive.read, member))


def _visible(files: Iterable[CorpusFile]) -> Iterator[CorpusFile]:
    return (f for f in files if not any(part.startswith((".", "__MACOSX")) for part in f.path.parts))
