"""An output folder. xcoref replaces, moves or deletes only the files that it wrote there itself.

Files change together. The drafts are written first, and the manifest then lists them as pending. The old
files all go before the first new one comes, so a kill never leaves old beside new, and whoever next opens
the folder completes the change.
"""

from __future__ import annotations

import logging
import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from xcoref.core import atomic
from xcoref.core.errors import InputError, XcorefError
from xcoref.core.records.manifest import MANIFEST, digest, file_digest, read_manifest
from xcoref.core.records.recognition import RECEIPT_V1, written_by_xcoref

log = logging.getLogger(__name__)

EARLIER = "_earlier"  # where results go that a corpus no longer has
Content = bytes | Iterable[bytes]  # a large file comes in pieces

_LOCK = ".xcoref.lock"
_NEW, _OLD = ".xcoref-new-", ".xcoref-old-"
_LEFT_BY_A_KILL = re.compile(r"\.xcoref-(new|old)-[0-9a-f]{32}|\.(xcoref-)?[0-9a-f]{12}\.part(\.\w+)?")
_PATIENCE = 60  # seconds that a short write waits for another


class FolderBusy(InputError):
    """Another run holds the folder."""


class OutputFolder:
    """Call ``check`` before any work, and ``write`` or ``retire`` inside ``held``."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self._manifest = read_manifest(self.path)

    @property
    def receipt(self) -> Mapping[str, Any]:
        return {} if self._manifest.pending else self._manifest.receipt

    def is_intact(self, name: str) -> bool:
        """Whether the file is exactly as xcoref last wrote it."""
        path = self.path / name
        return (
            name in self._manifest.files
            and path.is_file()
            and file_digest(path) == self._manifest.files[name]
        )

    def check(self, names: Iterable[str], inputs: Iterable[Any] = ()) -> None:
        """Raise InputError unless these files can be written with no loss. Creates nothing."""
        try:
            existing = next(p for p in (self.path, *self.path.absolute().parents) if os.path.lexists(p))
            with tempfile.TemporaryFile(dir=existing):
                pass
            given = [p for p in inputs if isinstance(p, str | os.PathLike) and os.path.isfile(p)]
            for name in names:
                if os.path.lexists(path := self.path / name):
                    self._check_file(path, given)
        except NotADirectoryError:
            raise InputError(
                f"{self.path}: cannot write results here: not a folder; choose another --out"
            ) from None
        except OSError as error:
            raise InputError(
                f"{error.filename if error.filename and os.path.lexists(error.filename) else self.path}: "
                f"cannot write results here: {error.strerror}; choose another --out"
            ) from None

    def _check_file(self, path: Path, inputs: Iterable[Any]) -> None:
        if path.is_dir():
            raise InputError(f"{path}: a folder is in the way of this file; choose another --out")
        if path.exists() and any(path.samefile(given) for given in inputs):
            raise InputError(f"{path}: the output would replace its own input; choose another --out")
        if not self.owns(path.name):
            raise InputError(
                f"{path}: xcoref did not write this file and will not replace it; "
                "move it or choose another --out"
            )

    def owns(self, name: str) -> bool:
        path = self.path / name
        if path.is_symlink() or not path.is_file():
            return False
        return name in self._manifest.files or name in self._manifest.pending or written_by_xcoref(path)

    @contextmanager
    def held(self, patience: float = 0) -> Iterator[OutputFolder]:
        """Hold the folder against other runs. The system frees the lock if the process is killed."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.path / _LOCK, timeout=patience)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout:
            raise FolderBusy(
                f"{self.path}: another run is writing here; wait for it or choose another --out"
            ) from None
        except OSError as error:
            raise InputError(f"{self.path}: cannot write results here: {error.strerror}") from None
        try:
            self.recover()
            yield self
        finally:
            lock.release()

    def recover(self) -> None:
        """Complete the change that a kill interrupted, and sweep the drafts of one that had not begun."""
        self._manifest = read_manifest(self.path)
        with _explained(self.path):
            if self._manifest.pending:
                self._replace_with_drafts()
            self._sweep()

    def write(self, files: Mapping[str, Content], receipt: Mapping[str, Any] | None = None) -> None:
        """Replace all the files or none. An output that the user has edited is kept under another name."""
        self.check(files)
        is_new = not self.path.exists()
        try:
            pending = {}
            for name, content in files.items():
                with _explained(self.path / name):
                    self.path.mkdir(parents=True, exist_ok=True)
                    pending[name] = self._draft(name, content)
            with _explained(self.path):
                self._keep_edited(pending)
                self._manifest.pending = pending
                earlier = self._manifest.receipt
                self._manifest.receipt = earlier if receipt is None else dict(receipt)
                self._save_manifest()
                try:
                    self._replace_with_drafts()
                except _NothingChanged as refusal:
                    self._manifest.pending, self._manifest.receipt = {}, earlier
                    self._save_manifest()
                    raise refusal.error from None
        finally:
            self._manifest = read_manifest(self.path)
            if not self._manifest.pending:
                with suppress(OSError):
                    self._sweep()
                    if is_new:
                        self.path.rmdir()  # only an empty folder goes

    def adopt(self, names: Iterable[str]) -> None:
        """Count as ours the files that the user handed over to be filled."""
        self._manifest.files |= {name: file_digest(self.path / name) for name in names}

    def withdraw(self, names: Iterable[str]) -> None:
        """Delete files that are out of date and will be written again, unless the user has edited them."""
        for name in filter(self.is_intact, names):
            with _explained(self.path / name):
                (self.path / name).unlink()

    def retire(self, names: Iterable[str], archive: Path, label: str) -> None:
        """Move xcoref's own files among ``names`` into a new folder of ``archive``. Other files stay."""
        if not (ours := [name for name in names if self.owns(name)]):
            return
        with _explained(self.path):
            places = (archive / (label + f"-{n}" * (n > 1)) for n in count(1))
            place = OutputFolder(next(place for place in places if not os.path.lexists(place)))
            place.path.mkdir(parents=True)
            place._manifest.files = {name: self._manifest.files.pop(name, "") for name in ours}
            place._save_manifest()
            for name in reversed(ours):
                (self.path / name).rename(place.path / name)
            if self._manifest.files or self._manifest.kept:
                self._save_manifest()
            else:
                for name in (MANIFEST, RECEIPT_V1, _LOCK):
                    (self.path / name).unlink(missing_ok=True)
                with suppress(OSError):
                    self.path.rmdir()  # only an empty folder goes

    def _hidden(self, prefix: str, name: str) -> Path:
        return self.path / (prefix + digest(os.fsencode(name)))  # of a fixed length, however long the name

    def _draft(self, name: str, content: Content) -> str:
        draft, target = self._hidden(_NEW, name), self.path / name
        with draft.open("wb") as stream:
            if target.is_file():
                draft.chmod(target.stat().st_mode & 0o777 | 0o200)  # a private file stays private
            stream.writelines([content] if isinstance(content, bytes) else content)
            stream.flush()
            os.fsync(stream.fileno())  # a full disk may show only now
        return file_digest(draft)

    def _keep_edited(self, pending: Mapping[str, str]) -> None:
        """Give another name to each file that is neither as xcoref left it nor equal to its successor."""
        files, edited = self._manifest.files, []
        for name, new in pending.items():
            if (path := self.path / name).is_file() and (present := file_digest(path)) != files.get(name):
                if present == new:
                    files[name] = present
                else:
                    edited.append(path)
        for path in edited:
            copies = (path.with_stem(f"{path.stem}.kept" + f"-{n}" * (n > 1)) for n in count(1))
            copy = next(copy for copy in copies if not os.path.lexists(copy))
            path.rename(copy)
            self._manifest.kept.append(copy.name)
            how = "was edited" if files.pop(path.name, None) else "may have been edited"
            log.warning("%s %s since xcoref wrote it; it is kept as %s", path, how, copy.name)

    def _replace_with_drafts(self) -> None:
        pending = self._manifest.pending
        waiting = {name: new for name, new in pending.items() if self._hidden(_NEW, name).exists()}
        self._keep_edited(waiting)  # after a kill, the user may have been here
        moved: list[str] = []
        try:
            for name in reversed(waiting):
                if (self.path / name).is_file():
                    os.replace(self.path / name, self._hidden(_OLD, name))
                    moved.append(name)
        except OSError as error:  # Windows will not move a file that is open in another program
            for name in reversed(moved):
                os.replace(self._hidden(_OLD, name), self.path / name)
            raise _NothingChanged(error) from None
        for name in waiting:
            os.replace(self._hidden(_NEW, name), self.path / name)
        self._manifest.files |= pending
        self._manifest.pending = {}
        self._save_manifest()

    def _save_manifest(self) -> None:
        atomic.write_bytes(self.path / MANIFEST, self._manifest.to_bytes())

    def _sweep(self) -> None:
        for name in filter(_LEFT_BY_A_KILL.fullmatch, os.listdir(self.path) if self.path.is_dir() else ()):
            (self.path / name).unlink()


class _NothingChanged(OSError):
    def __init__(self, error: OSError) -> None:
        super().__init__(error.errno, error.strerror, error.filename)
        self.error = error


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        named = error.filename if error.filename and ".xcoref-" not in str(error.filename) else path
        hint = "; close it if it is open in another program" if isinstance(error, PermissionError) else ""
        raise XcorefError(f"{named}: cannot write: {error.strerror or error}{hint}") from None


def check_files(paths: Iterable[Path], inputs: Iterable[Any] = ()) -> None:
    """Raise InputError, before any work, if ``write_files`` would refuse one of the paths."""
    inputs = list(inputs)
    for path in paths:
        if not (_takes_a_stream(path) or _is_blank(path)):
            OutputFolder(path.parent).check([path.name], inputs)


def write_files(files: Mapping[Path, Content], inputs: Iterable[Any] = ()) -> None:
    """Write files that the user named, such as exports. None may replace one of ``inputs``."""
    check_files(files, inputs)
    folders: dict[Path, dict[str, Content]] = {}
    for path, content in files.items():
        if _takes_a_stream(path):
            # Opened anew, the file behind standard output would lose its place, and with "wb" its content.
            with open(os.dup(1) if path == Path("/dev/stdout") else path, "ab") as stream:
                stream.writelines([content] if isinstance(content, bytes) else content)
        else:
            folders.setdefault(path.parent, {})[path.name] = content
    for path, contents in folders.items():
        with OutputFolder(path).held(_PATIENCE) as folder:
            folder.adopt(name for name in contents if _is_blank(path / name))
            folder.write(contents)


def _takes_a_stream(path: Path) -> bool:
    """A pipe, a device, or standard output even where it leads to a file."""
    if not path.exists() or path.is_dir():
        return False
    return not path.is_file() or (path.is_symlink() and path.as_posix().startswith(("/dev/", "/proc/")))


def _is_blank(path: Path) -> bool:
    """An empty file that a script made to be filled, as ``mktemp`` does."""
    return path.is_file() and not path.is_symlink() and not path.stat().st_size
