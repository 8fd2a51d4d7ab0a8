"""``--jobs``: worker processes on this machine.

Each worker has a Pebble pool to itself, so that its death is laid to its own item and blocks no other.
loky starts it without importing the user's script, which therefore needs no main guard.
"""

from __future__ import annotations

import contextlib
import logging
import os
import pickle
import signal
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from typing import TYPE_CHECKING, Any

import cloudpickle
import loky
import psutil
from pebble import ProcessExpired, ProcessPool

from xcoref.core.errors import InputError, XcorefError
from xcoref.methods.pipeline.process import tune_process
from xcoref.run.progress import report

if TYPE_CHECKING:  # a worker must be tuned before it imports these, and NumPy with them
    from xcoref.methods.pipeline.story import Pipeline
    from xcoref.run.worker import Job, Outcome, Outcomes

log = logging.getLogger(__name__)

_ATTEMPTS = 2
_TICK = 0.5  # seconds; on Windows, Ctrl-C cannot end a wait without a limit


class LocalWorkers:
    """Up to ``jobs`` processes, each of which loads the models once."""

    fewest_items = 3.0

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs

    def prepare(self, pipeline: Pipeline) -> None:
        # Fetched or converted once, here; the workers then map the same file into memory.
        pipeline.models.embeddings(pipeline.settings)

    def run(self, pipeline: Pipeline, job: Job, items: Iterable[Any]) -> Outcomes:
        from xcoref.run.worker import Outcome

        running: dict[Future[Outcome], tuple[ProcessPool, Any, int]] = {}
        waiting, pools = iter(items), []

        def give(pool: ProcessPool | None, item: Any, attempt: int = 1) -> None:
            with _interrupts_ignored():
                if pool is None:
                    pools.append(pool := self._pool())
                running[pool.schedule(_serve, [_pickled(pipeline, job, item)])] = pool, item, attempt

        try:
            for _, item in zip(range(self.jobs), waiting, strict=False):
                give(None, item)
            while running:
                if not (done := wait(running, _TICK, FIRST_COMPLETED).done):
                    report("waiting")
                    continue
                future = done.pop()
                pool, item, attempt = running.pop(future)
                try:
                    outcome, free = future.result(), pool
                except (ProcessExpired, BrokenExecutor) as death:
                    _stop(pool)
                    if attempt < _ATTEMPTS:
                        log.warning("a worker %s; its work starts again", _cause_of_death(death))
                        give(None, item, attempt + 1)
                        continue
                    if isinstance(death, BrokenExecutor):
                        raise XcorefError("workers cannot start here; use --jobs 1") from None
                    advice = "if memory ran out, use fewer --jobs"
                    failure = f"its worker {_cause_of_death(death)} on every attempt; {advice}"
                    outcome, free = Outcome(failure=failure), None
                if (following := next(waiting, None)) is not None:
                    give(free, following)
                yield item, outcome
        finally:
            for pool in pools:
                _stop(pool)

    def _pool(self) -> ProcessPool:
        threads = cores() if self.jobs == 1 else 1  # several workers' threads would only compete
        return ProcessPool(
            1, initializer=_start, initargs=[threads, os.getpid()], context=loky.backend.get_context("loky")
        )


def cores() -> int:
    """The cores that this process may use, also in a container."""
    return int(loky.cpu_count())


def _pickled(pipeline: Pipeline, job: Job, item: Any) -> bytes:
    from xcoref.run.worker import portable

    try:
        return cloudpickle.dumps((portable(pipeline), job, item))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InputError(f"a custom sieve cannot go to workers ({error}); use --jobs 1") from None


def _stop(pool: ProcessPool) -> None:
    pool.stop()  # a worker holds nothing: every write to the cache is atomic
    pool.join()


def _cause_of_death(death: Exception) -> str:
    if not isinstance(death, ProcessExpired):
        return "ended while it had no work"
    code = death.exitcode
    return f"was killed by signal {-code}" if code < 0 else f"ended with status {code}"


@contextlib.contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """A child inherits this, so Ctrl-C reaches only the parent, even while the child starts."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _start(threads: int, parent: int) -> None:
    threading.Thread(target=_end_with_parent, args=[parent], daemon=True).start()
    os.environ.update(dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS"), str(threads)))
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    tune_process()


def _serve(orders: bytes) -> Outcome:
    from xcoref.run.worker import attempt_on_worker

    return attempt_on_worker(*pickle.loads(orders))  # from the parent, never from a file


def _end_with_parent(pid: int) -> None:
    with contextlib.suppress(psutil.Error):
        parent = psutil.Process(pid)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_TICK)
    os._exit(1)
