"""The output folder of a corpus: which topics are finished, and how one becomes so.

Each topic's folder holds a receipt: the digest of what the result was made from, and of each file. A topic
counts as finished only while all of these match, so a crash at any point costs only the topics under way.
"""

from __future__ import annotations

import json
import logging
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from xcoref.batch.fingerprints import digest
from xcoref.batch.tasks import Finished
from xcoref.errors import InputError, XcorefError
from xcoref.reading.files import EARLIER
from xcoref.records.wording import plural
from xcoref.writing.staging import write_together

log = logging.getLogger(__name__)

FORMAT_VERSION = 1
_RECEIPT = ".finished"
_DRAFT = ".draft"


@contextmanager
def open_ledger(out: Path) -> Iterator[Ledger]:
    """Hold ``out`` against other runs. The system frees the lock if the process is killed."""
    lock = FileLock(out / ".lock", timeout=0)
    try:
        out.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(f"{out}: another run is writing here; wait for it or choose another --out") from None
    except OSError as error:
        raise InputError(f"{out}: cannot write results here: {error.strerror}") from None
    try:
        for part in [*out.glob(".xcoref-*.part"), *out.glob("*/.xcoref-*.part")]:  # left by a killed run
            part.unlink()
        yield Ledger(out)
    finally:
        shutil.rmtree(out / _DRAFT, ignore_errors=True)
        lock.release()


class Ledger:
    def __init__(self, out: Path) -> None:
        self._out = out

    def finished(self, topic: str, key: str) -> dict[str, Any] | None:
        """The summary of ``topic``, if its files are whole and were made from what ``key`` stands for."""
        folder = self._out / topic
        try:
            receipt = json.loads((folder / _RECEIPT).read_bytes())
            if (receipt["format_version"], receipt["key"]) != (FORMAT_VERSION, key):
                return None
            if all(digest((folder / name).read_bytes()) == d for name, d in receipt["files"].items()):
                return receipt["summary"]
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            if not os.path.exists(folder / _RECEIPT):
                return None
        log.warning("%s: its files were changed or lost; they will be made again", folder)
        return None

    def record(self, topic: str, key: str, finished: Finished) -> None:
        """A new topic's folder appears whole. In an existing one, the user's other files stay."""
        receipt = {
            "format_version": FORMAT_VERSION,
            "key": key if finished.final else "",
            "files": {name: digest(data) for name, data in finished.files.items()},
            "summary": finished.summary,
        }
        files = {**finished.files, _RECEIPT: json.dumps(receipt).encode()}
        folder, draft = self._out / topic, self._out / _DRAFT / topic
        try:
            if os.path.lexists(folder):
                write_together({folder / name: data for name, data in files.items()})
            else:
                shutil.rmtree(draft, ignore_errors=True)
                write_together({draft / name: data for name, data in files.items()})
                draft.rename(folder)
        except InputError:
            raise
        except (XcorefError, OSError) as error:
            raise XcorefError(f"{error}; finished topics are kept, and the same command resumes") from None

    def retire_all_but(self, topics: Collection[str]) -> None:
        """Move aside the results of topics that the corpus no longer has, lest a script count them too."""
        names = {topic.casefold() for topic in topics}
        stale = [
            r.parent for r in sorted(self._out.glob(f"*/{_RECEIPT}")) if r.parent.name.casefold() not in names
        ]
        for folder in stale:
            (self._out / EARLIER).mkdir(exist_ok=True)
            places = (self._out / EARLIER / (folder.name + f"-{n}" * (n > 1)) for n in count(1))
            folder.rename(next(place for place in places if not place.exists()))
        if stale:
            moved = plural(len(stale), "topic")
            log.warning("moved the results of %s no longer in the corpus to %s", moved, self._out / EARLIER)
