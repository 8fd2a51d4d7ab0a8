"""Writes that happen whole or not at all, so that a failed run never damages an earlier result."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def write_bytes(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace the file with ``data``. Missing folders are made."""
    with replacing(path) as draft:
        draft.write_bytes(data)


def write_text(path: str | os.PathLike[str], data: str, encoding: str = "utf-8") -> None:
    """Replace the file with ``data``. Line ends are written as given, on every system."""
    write_bytes(path, data.encode(encoding))


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a path to write to. It takes the place of ``path`` when the block ends without an error."""
    target = Path(os.path.realpath(path))  # write through a symbolic link, not over it
    if target.exists() and not (target.is_file() or target.is_dir()):
        yield Path(path)  # a device or a pipe, such as /dev/null, must not be replaced
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    # The suffix stays, because some writers choose their format by it.
    draft = target.with_name(f".xcoref-{os.urandom(6).hex()}.part{target.suffix}")
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if target.is_file():
            draft.chmod(target.stat().st_mode & 0o777)
        os.replace(draft, target)
    except OSError as error:
        if error.errno and error.filename in (None, draft, str(draft)):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None  # name the user's file
        raise
    finally:
        draft.unlink(missing_ok=True)
