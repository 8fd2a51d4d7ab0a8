"""The files of a topic: those in its folders and zips, without the clutter around them."""

from __future__ import annotations

import io
import os
import re
import stat
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from xcoref.core.records.file_names import readable_name
from xcoref.core.records.manifest import MANIFEST
from xcoref.core.records.recognition import earlier_results
from xcoref.reading import archives, limits
from xcoref.reading.records import NotArticles, Unreadable

_SYSTEM = frozenset({"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "$recycle.bin", "icon\r"})
_DOCUMENTATION = re.compile(
    r"(readme(?![a-z]).*|read[ _-]me(?:[ _-]\w+)?"
    r"|licen[cs]e|copying|changelog|codebook|corrections( \(\d+\))?)(\.\w+)?",
    re.IGNORECASE,
)
_PAGE_PARTS = re.compile(r"(.+)(_files|-Dateien|_fichiers|_archivos)")
_RESULT = "is a result of an earlier run"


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
        files = _set_aside_non_articles(list(_walk(path, "", frozenset())))
        return [member for file in files for member in _unpack(file, file.name + "/")]
    file = _on_disk(path, readable_name(path.name))
    return [_refused(file.name, NotArticles(_RESULT))] if _results([file]) else _unpack(file, "")


def is_clutter(name: str) -> bool:
    """Hidden files, Office's lock files, editors' backups and what file managers leave."""
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _SYSTEM


def is_documentation(name: str) -> bool:
    """A README, the saved corrections or the like."""
    return bool(_DOCUMENTATION.fullmatch(name))


def users_files(folder: Path, deep: bool = True) -> tuple[list[Path], bool]:
    """The files in a folder that xcoref did not write, and whether there are any that it did."""
    files = list(_walk(folder, "", frozenset(), deep))
    others = [file.path for file in _set_aside_non_articles(files) if file.path]
    return others, bool(_results(files))


def _results(files: list[File]) -> set[str]:
    return earlier_results({file.name: partial(_open, file) for file in files})


def _open(file: File) -> BinaryIO:
    try:
        return file.path.open("rb") if file.path else io.BytesIO(file.read(limits.COLLECTION_BYTES))
    except Unreadable:
        return io.BytesIO()  # reading it as an article will say why


def _is_listed(name: str) -> bool:
    return name == MANIFEST or not is_clutter(name)


def _refused(name: str, error: Unreadable) -> File:
    def load() -> bytes:
        raise error

    return File(name, 0, load)


def _on_disk(path: Path, name: str) -> File:
    try:
        status = path.stat()
    except OSError as error:
        return _refused(name, Unreadable(f"cannot be opened: {error.strerror}"))
    if not stat.S_ISREG(status.st_mode):
        return _refused(name, NotArticles("is not a regular file"))
    return File(name, status.st_size, path.read_bytes, path)


def _walk(folder: Path, prefix: str, above: frozenset[Path], deep: bool = True) -> Iterator[File]:
    real = folder.resolve()
    if real in above:  # a link back to a folder that is being read
        return
    try:
        names = sorted(name for name in os.listdir(folder) if _is_listed(name))
    except OSError as error:
        yield _refused(prefix or folder.name, Unreadable(f"cannot be opened: {error.strerror}"))
        return
    for name in names:
        if not os.path.isdir(folder / name):
            yield _on_disk(folder / name, prefix + readable_name(name))
        elif deep:
            yield from _walk(folder / name, f"{prefix}{readable_name(name)}/", above | {real})


def _set_aside_non_articles(files: list[File], root: str = "") -> list[File]:
    """Set aside earlier results, the images and frames of saved pages, and READMEs."""
    results = _results(files)
    files = [file for file in files if file.name.rpartition("/")[2] != MANIFEST]
    entries: dict[str, set[str]] = {}
    for file in files:
        folder, _, name = file.name.rpartition("/")
        entries.setdefault(folder, set()).add(name)
    with_others = {str(up) for f in files if f.name not in results for up in PurePosixPath(f.name).parents}
    root, sifted = root.rstrip("/"), {}
    for n, file in enumerate(files):
        folder, _, name = file.name.rpartition("/")
        if parts := _page_parts(folder, root, entries):
            sifted[parts] = _refused(parts, NotArticles("holds the images and scripts of a saved page"))
        elif file.name in results:
            # A folder that holds nothing else is listed once.
            above = map(str, reversed(PurePosixPath(file.name).parents[:-1]))
            top = next((f"{up}/" for up in above if len(up) > len(root) and up not in with_others), None)
            reason = "holds the results of an earlier run" if top else _RESULT
            sifted[top or file.name] = _refused(top or file.name, NotArticles(reason))
        elif is_documentation(name):
            sifted[file.name] = _refused(file.name, NotArticles("is no article, by its name; else rename it"))
        else:
            sifted[f"{file.name}\0{n}"] = file  # a zip can hold one name twice
    return sorted(sifted.values(), key=lambda file: file.name)


def _page_parts(folder: str, root: str, entries: dict[str, set[str]]) -> str | None:
    """The folder, this or one above it, that a browser saved beside a page."""
    found = None
    while len(folder) > len(root):
        parent, _, name = folder.rpartition("/")
        page = _PAGE_PARTS.fullmatch(name)
        if page and entries.get(parent, set()) & {page[1] + ".html", page[1] + ".htm"}:
            found = folder + "/"
        folder = parent
    return found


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
    named = [(name, member) for name, member in named if name and all(map(_is_listed, name.split("/")))]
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
        for member in _set_aside_non_articles(members, prefix)
        for inner in _unpack(member, member.name + "/", depth + 1, budget)
    ]
