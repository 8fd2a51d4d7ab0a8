"""Progress of long work: log lines for a terminal or a cluster's log file, and a watcher for the app."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tqdm import tqdm

log = logging.getLogger(__name__)

Watcher = Callable[[str, float], None]  # what is being done, and the share of it that is done

_INTERVAL = 10  # seconds between lines
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class _Log:
    def write(self, line: str) -> None:
        if line.strip():
            log.info("%s", line.strip())


@contextmanager
def watched(watcher: Watcher | None) -> Iterator[None]:
    """Tell ``watcher`` of this thread's progress. To cancel, it raises a BaseException, as Ctrl-C does."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def report(doing: str, share: float = 0) -> None:
    if watcher := _watcher.get():
        watcher(doing, share)


@contextmanager
def progress(characters: int, doing: str) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with each count of characters done. Short work logs nothing."""
    line = doing + ": {percentage:.0f}% done, {remaining} to go"
    pace = {"mininterval": _INTERVAL, "delay": _INTERVAL, "miniters": 1, "smoothing": 0}
    outer = _watcher.get()

    def advance(count: int) -> None:
        bar.update(count)
        if outer:
            outer(doing, bar.n / max(characters, 1))

    # A step inside this one, such as a story's parse in a corpus, only gives the watcher a chance to cancel.
    with (
        tqdm(total=characters, file=_Log(), bar_format=line, leave=False, **pace) as bar,
        watched(lambda *_: advance(0)),
    ):
        advance(0)
        yield advance
