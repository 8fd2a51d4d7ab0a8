"""Progress of long work, as log lines that read well in a terminal and in a cluster's log file."""

from __future__ import annotations

import logging
import time

log = logging.getLogger(__name__)

_INTERVAL = 5  # seconds between lines, and longer as the run goes on


class Progress:
    def __init__(self, total: int, what: str, weight: int) -> None:
        """``weight`` is the whole work, in any unit that is proportional to time."""
        self._total, self._what, self._weight = total, what, weight
        self._done = self._weight_done = 0
        self._started = self._shown = time.monotonic()

    def advance(self, count: int, weight: int) -> None:
        self._done += count
        self._weight_done += weight
        now = time.monotonic()
        elapsed = now - self._started
        if self._done < self._total and now - self._shown >= max(_INTERVAL, min(elapsed / 20, 60)):
            self._shown = now
            left = _duration(elapsed * (self._weight / max(self._weight_done, 1) - 1))
            log.info("%s of %s %s; about %s to go", f"{self._done:,}", f"{self._total:,}", self._what, left)


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"
