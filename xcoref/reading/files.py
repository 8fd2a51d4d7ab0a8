"""The files of a topic: those in its folders and zips, without the clutter around them."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from xcoref.reading import archives, limits
from xcoref.reading.records import NotArticles, Unreadable

EARLIER = "_earlier"  # where a corpus run moves the results of topics that no longer exist
_SYSTEM = frozenset({"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "$recycle.bin", "icon\r"})
_ABOUT = re.compile(
    r"(read[ _-]?me.*|licen[cs]e|copying|changelog|codebook|corrections( \(\d+\))?)(\.\w+)?", re.IGNORECASE
)
_PAGE_PARTS = re.compile(r"(.+)(_files|-Dateien|_fichiers|_archivos)")
_OUTPUT = frozenset({"chains.json", "mentions.csv", "report.html", "topics.csv", "index.html"})


@dataclass(frozen=True)
class File:
    """A file on disk or in a zip, which is read only when ``load`` is called."""

    name: str  # its path inside the topic, with forward slashes
    size: int
    load: Callable[[], bytes]
    path: Path | None = None  # where it lies on disk

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def read(self, limit: int) -> bytes:
        limits.check_size(self.size, limit)
        try:
            return self.load()
        except OSError as error:
            raise Unreadable(f"cannot be opened: {error.strerror}") from None


def list_files(path: Path) -> list[File]:
    """Every file under ``path``, by name. Zips stand for their members. Hidden and system files are left out.

    A file or folder that is passed over or cannot be opened is listed too: its ``load`` raises the reason.
    """
    if path.is_dir():
        files = _sift(list(_walk(path, "", frozenset())))
        return [member for file in files for member in _unpack(file, file.name + "/")]
    return _unpack(_on_disk(path, _printable(path.name)), "")


def is_clutter(name: str) -> bool:
    """Hidden files, Office's lock files, editors' backups and what file managers leave."""
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _SYSTEM


def is_about(name: str) -> bool:
    """A README, the saved corrections or the like."""
    return bool(_ABOUT.fullmatch(name))


def is_output(names: set[str]) -> bool:
    """Whether a folder with these entries was written by an earlier run."""
    return "chains.json" in names or {"topics.csv", "index.html"} <= names


def _refused(name: str, error: Unreadable) -> File:
    def load() -> bytes:
        raise error

    return File(name, 0, load)


def _printable(name: str) -> str:
    return os.fsencode(name).decode("utf-8", "replace")


def _on_disk(path: Path, name: str) -> File:
    try:
        status = path.stat()
    except OSError as error:
        return _refused(name, Unreadable(f"cannot be opened: {error.strerror}"))
    if not stat.S_ISREG(status.st_mode):
        return _refused(name, NotArticles("is not a regular file"))
    return File(name, status.st_size, path.read_bytes, path)


def _walk(folder: Path, prefix: str, above: frozenset[Path]) -> Iterator[File]:
    real = folder.resolve()
    if real in above:  # a link back to a folder that is being read
        return
    try:
        names = sorted(name for name in os.listdir(folder) if not is_clutter(name))
    except OSError as error:
        yield _refused(prefix or folder.name, Unreadable(f"cannot be opened: {error.strerror}"))
        return
    for name in names:
        if os.path.isdir(folder / name):
            yield from _walk(folder / name, f"{prefix}{_printable(name)}/", above | {real})
        else:
            yield _on_disk(folder / name, prefix + _printable(name))


def _sift(files: list[File], root: str = "") -> list[File]:
    """Set aside earlier results, the images and frames of saved pages, and READMEs."""
    entries: dict[str, set[str]] = {}
    for file in files:
        folder, _, name = file.name.rpartition("/")
        entries.setdefault(folder, set()).add(name)
    root, sifted = root.rstrip("/"), {}
    for n, file in enumerate(files):
        folder, _, name = file.name.rpartition("/")
        if aside := _folder_aside(folder, root, entries):
            sifted[aside[0]] = _refused(aside[0], NotArticles(aside[1]))
        elif name in _OUTPUT and is_output(entries[folder]):
            sifted[file.name] = _refused(file.name, NotArticles("is a result of an earlier run"))
        elif is_about(name):
            sifted[file.name] = _refused(file.name, NotArticles("is no article, by its name; else rename it"))
        else:
            sifted[f"{file.name}\0{n}"] = file  # a zip can hold one name twice
    return sorted(sifted.values(), key=lambda file: file.name)


def _folder_aside(folder: str, root: str, entries: dict[str, set[str]]) -> tuple[str, str] | None:
    aside = None
    while len(folder) > len(root):
        parent, _, name = folder.rpartition("/")
        page = _PAGE_PARTS.fullmatch(name)
        exported = name == "export" and is_output(entries.get(parent, set()))
        if exported or is_output(entries.get(folder, set())):
            aside = folder + "/", "holds the results of an earlier run"
        elif page and entries.get(parent, set()) & {page[1] + ".html", page[1] + ".htm"}:
            aside = folder + "/", "holds the images and scripts of a saved page"
        folder = parent
    return aside


def _unpack(file: File, prefix: str, depth: int = 1, budget: list[int] | None = None) -> list[File]:
    """``budget`` holds the bytes unpacked so far, shared by a zip and those inside it."""
    if file.suffix != ".zip":
        return [file]
    budget = [0] if budget is None else budget
    try:
        if depth > limits.ZIP_DEPTH:
            raise Unreadable(f"lies inside {limits.ZIP_DEPTH} other zips; unpack them first")
        archive = archives.open_zip(file.read(limits.COLLECTION_BYTES))
        budget[0] += archives.unpacked_size(archive)
        limits.check_size(budget[0], limits.UNPACKED_BYTES, "unpacks to")
    except Unreadable as error:
        return [_refused(file.name, error)]
    named = [(archives.member_name(member), member) for member in archive.infolist() if not member.is_dir()]
    named = [(name, member) for name, member in named if name and not any(map(is_clutter, name.split("/")))]
    if not named:
        return [_refused(file.name, Unreadable("is an empty zip"))]
    # Zipping a folder puts its name before every member. Without it, the zip reads as the folder does.
    tops = {name.partition("/")[0] + "/" for name, _ in named}
    top = tops.pop() if len(tops) == 1 else ""
    members = [
        File(
            prefix + name.removeprefix(top), member.file_size, partial(archives.read_member, archive, member)
        )
        for name, member in named
    ]
    return [
        inner
        for member in _sift(members, prefix)
        for inner in _unpack(member, member.name + "/", depth + 1, budget)
    ]
