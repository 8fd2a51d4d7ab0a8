"""A run in a process of its own, so that it can be cancelled and its models leave the memory afterwards.

The child reads its order as one line of JSON and reports in such lines. It stops when its input is closed,
which also happens if the app is killed.
"""

from __future__ import annotations

import json
import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from xcoref.core.errors import XcorefError

_GRACE = 10  # seconds for a cancelled run to stop its workers
_WARNINGS_KEPT = 50


class Job:
    """``then`` is called once the run has succeeded."""

    def __init__(self, order: Mapping[str, Any], then: Callable[[], None]) -> None:
        self.status: dict[str, Any] = {"state": "running", "doing": "starting", "share": 0, "warnings": []}
        self._is_cancelled = False
        # -P: a file in the user's folder must not stand in for a library.
        command = [sys.executable, "-P", "-m", __name__]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        assert self._process.stdin
        self._process.stdin.write(json.dumps(order).encode() + b"\n")
        self._follower = threading.Thread(target=self._follow, args=[then], daemon=True)
        self._follower.start()

    @property
    def is_running(self) -> bool:
        return self.status["state"] == "running"

    def cancel(self) -> None:
        self._is_cancelled = True
        assert self._process.stdin
        self._process.stdin.close()
        self._follower.join(_GRACE)
        self._process.kill()
        self._follower.join(_GRACE)

    def _follow(self, then: Callable[[], None]) -> None:
        assert self._process.stdout
        news: dict[str, Any] = {}
        with self._process.stdout as lines:
            for line in (line for line in lines if line.startswith(b'{"')):
                news = json.loads(line)
                if "warning" in news:
                    news = {"warnings": [*self.status["warnings"], news["warning"]][:_WARNINGS_KEPT]}
                self.status = self.status | news
                if "finished" in news or "error" in news:
                    break
        self._process.wait()
        try:
            if "finished" in news:
                then()
                news = {"state": "done"}
            elif self._is_cancelled:
                news = {"state": "cancelled"}
            else:
                raise XcorefError(news.get("error", "the run stopped unexpectedly; the terminal may say why"))
        except (XcorefError, OSError) as error:
            news = {"state": "failed", "error": str(error)}
        self.status = self.status | news


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _tell(warning=record.getMessage())


def _tell(**news: Any) -> None:
    with suppress(BrokenPipeError):
        print(json.dumps(news), flush=True)


def _stop_when_abandoned() -> None:
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGINT)


def _run() -> None:
    from xcoref.methods.pipeline.process import tune_process

    order = json.loads(sys.stdin.readline())
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's & has it ignored
    threading.Thread(target=_stop_when_abandoned, daemon=True).start()
    tune_process()
    logging.getLogger("xcoref").addHandler(_Warnings(logging.WARNING))

    from xcoref.run.api import resolve, resolve_corpus
    from xcoref.run.progress import watched

    try:
        with watched(lambda doing, share: _tell(doing=doing, share=share)):
            (resolve_corpus if order.pop("is_corpus") else resolve)(**order)
        _tell(finished=True)
    except (XcorefError, OSError) as error:
        _tell(error=str(error))


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        _run()
