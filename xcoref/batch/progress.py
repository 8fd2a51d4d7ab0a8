"""Progress of long work, as log lines that read well in a terminal and in a cluster's log file."""

from __future__ import annotations

import logging
from typing import Any

from tqdm import tqdm

log = logging.getLogger(__name__)

_INTERVAL = 10  # seconds between lines


class _Log:
    def write(self, line: str) -> None:
        if line.strip():
            log.info("%s", line.strip())


def progress(characters: int, doing: str) -> Any:
    """A tqdm bar over characters, which time is proportional to. Short work shows nothing."""
    line = doing + ": {percentage:.0f}% done, {remaining} to go"
    pace = {"mininterval": _INTERVAL, "delay": _INTERVAL, "miniters": 1, "smoothing": 0}
    return tqdm(total=characters, file=_Log(), bar_format=line, leave=False, **pace)
