"""Where downloaded and converted models live, and how they get there."""

from __future__ import annotations

import logging
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from xcoref._version import __version__
from xcoref.errors import ResourceError

if TYPE_CHECKING:
    from tqdm import tqdm

log = logging.getLogger(__name__)

_TIMEOUT = 60  # seconds of silence, not for the whole download
_ATTEMPTS = 3
_CHUNK = 1 << 16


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
    return tqdm(
        desc=label,
        total=total,
        unit="B",
        unit_scale=True,
        mininterval=interval,
        delay=0.5,
        disable=not sys.stderr,
    )


def download(url: str, target: Path, label: str) -> None:
    """Save ``url`` as ``target``, resuming where a connection breaks."""
    import requests

    with target.open("wb") as file, progress_bar(label, None) as bar:
        for attempt in range(1, _ATTEMPTS + 1):
            headers = {"User-Agent": f"xcoref/{__version__}", "Accept-Encoding": "identity"}
            if file.tell():
                headers["Range"] = f"bytes={file.tell()}-"
            try:
                with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT) as reply:
                    reply.raise_for_status()
                    if reply.status_code != 206:  # the server starts over
                        file.seek(0)
                        file.truncate()
                    length = reply.headers.get("Content-Length", "")
                    bar.n, bar.total = file.tell(), file.tell() + int(length) if length.isdigit() else None
                    for chunk in reply.iter_content(_CHUNK):
                        bar.update(file.write(chunk))
                    if file.tell() < (bar.total or 0):  # urllib3 1 does not notice
                        raise requests.ConnectionError
                return
            except requests.RequestException as error:
                status = error.response.status_code if error.response is not None else None
                if attempt == _ATTEMPTS or (status and status < 500):
                    cause = "the connection broke" if file.tell() else "no connection"
                    if isinstance(error, requests.exceptions.SSLError):
                        cause = "no secure connection"
                    cause = f"HTTP status {status}" if status else cause
                    raise ResourceError(f"cannot download {label} from {url}: {cause}") from None
