"""Where downloaded and converted models live, and how they get there."""

from __future__ import annotations

import logging
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xcoref.core.errors import ResourceError

if TYPE_CHECKING:
    from tqdm import tqdm

log = logging.getLogger(__name__)


def cache_dir() -> Path:
    """The user's cache: XCOREF_CACHE, else the system's usual place. It may not exist yet."""
    if chosen := os.environ.get("XCOREF_CACHE"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_cache_path

    return user_cache_path("xcoref", appauthor=False)


def ensure_folder(folder: Path, build: Callable[[Path], None]) -> Path:
    """``folder``, which ``build`` fills the first time. It appears complete or not at all.

    Of several processes that ask at once, one builds and the others wait for it.
    """
    if folder.is_dir():
        return folder
    from filelock import FileLock, Timeout

    draft = folder.with_name(f".{folder.name}.part")
    lock = FileLock(folder.with_name(f".{folder.name}.lock"))
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=1)
        except Timeout:
            log.info("waiting for another process that is preparing %s", folder)
            lock.acquire()
        try:
            if not folder.is_dir():
                shutil.rmtree(draft, ignore_errors=True)  # left by a process that was killed
                draft.mkdir()
                build(draft)
                draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
            lock.release()
    except OSError as error:
        raise ResourceError(
            f"cannot write {folder}: {error.strerror or error}; make room or point XCOREF_CACHE elsewhere"
        ) from None
    return folder


def progress_bar(label: str, total: int | None) -> tqdm:
    """A bar of bytes on standard error. In a log file it is redrawn rarely."""
    from tqdm import tqdm

    interval = 0.2 if sys.stderr and sys.stderr.isatty() else 15
    style: dict[str, Any] = {"unit": "B", "unit_scale": True, "mininterval": interval, "delay": 0.5}
    return tqdm(desc=label, total=total, disable=not sys.stderr, **style)


def partial_file(folder: Path) -> Path:
    """Where the download for ``folder`` grows. Unlike the folder's draft, it outlasts a failed run."""
    return folder.with_name(f".{folder.name}.download")
