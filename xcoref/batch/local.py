"""``--jobs``: worker processes on this machine.

The standard pools give up, or hang, when one worker is killed. Here each worker has one item and its own
pipe, so a death is laid to that item alone.
"""

from __future__ import annotations

import contextlib
import logging
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Iterable, Iterator
from multiprocessing.connection import Connection, wait
from typing import TYPE_CHECKING, Any

from xcoref.errors import InputError, XcorefError
from xcoref.pipeline.process import tune_process

if TYPE_CHECKING:  # a worker must be tuned before it imports these, and NumPy with them
    from xcoref.batch.worker import Job, Outcomes
    from xcoref.pipeline.story import Pipeline

log = logging.getLogger(__name__)

_ATTEMPTS = 2
_READY = "ready"


class LocalWorkers:
    """Up to ``jobs`` processes, each of which loads the models once."""

    fewest_items = 3.0

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs

    def prepare(self, pipeline: Pipeline) -> None:
        # Fetched or converted once, here; the workers then map the same file into memory.
        pipeline.models.embeddings(pipeline.settings)

    def run(self, pipeline: Pipeline, job: Job, items: Iterable[Any]) -> Outcomes:
        from xcoref.batch.worker import Outcome, portable

        try:
            orders = pickle.dumps((portable(pipeline), job))
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise InputError(
                f"a custom sieve cannot go to workers ({error}); define it in a module"
            ) from None
        waiting = [(item, 1) for item in items][::-1]
        workers: dict[Connection, _Worker] = {}
        failed_starts = 0
        try:
            while waiting or workers:
                while len(workers) < self.jobs and len(waiting) > sum(not w.work for w in workers.values()):
                    worker = _Worker(orders, threads=max(1, cores() // self.jobs))
                    workers[worker.pipe] = worker
                for worker in [workers[pipe] for pipe in wait(workers)]:  # type: ignore[index]
                    work, reply = worker.work, worker.receive()
                    if isinstance(reply, XcorefError):
                        raise reply
                    if reply is not None and waiting:
                        worker.give(waiting.pop())
                    else:
                        workers.pop(worker.pipe).stop()
                    if work and reply is not None:
                        yield work[0], reply
                    elif work and work[1] < _ATTEMPTS:
                        log.warning("a worker %s; its work starts again", worker.fate)
                        waiting.append((work[0], work[1] + 1))
                    elif work:
                        advice = "if memory ran out, use fewer --jobs"
                        yield work[0], Outcome(failure=f"its worker {worker.fate} on every attempt; {advice}")
                    elif reply is None and (failed_starts := failed_starts + 1) > self.jobs:
                        raise XcorefError(
                            f"workers cannot start (one {worker.fate}); "
                            "a script must start them under: if __name__ == '__main__':"
                        )
        finally:
            for worker in workers.values():
                worker.stop()


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Worker:
    def __init__(self, orders: bytes, threads: int) -> None:
        context = multiprocessing.get_context("spawn")  # a fork is unsafe once threads or CUDA have started
        self.pipe, theirs = context.Pipe()
        self.work: tuple[Any, int] | None = None  # the item, and which attempt at it this is
        self._process = context.Process(target=_serve, args=(theirs, orders, threads), daemon=True)
        with _interrupts_ignored():
            self._process.start()
        theirs.close()

    def give(self, work: tuple[Any, int]) -> None:
        self.work = work
        with contextlib.suppress(OSError):  # it has just died, which ``receive`` will show
            self.pipe.send(work[0])

    def receive(self) -> Any:
        """None if the worker is dead."""
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            self._process.join(5)
            return None

    def stop(self) -> None:
        self._process.kill()  # it holds nothing: every write to the cache is atomic
        self._process.join()
        self.pipe.close()

    @property
    def fate(self) -> str:
        code = self._process.exitcode or 0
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


def _serve(pipe: Connection, orders: bytes, threads: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.environ.setdefault("OMP_NUM_THREADS", str(threads))
    tune_process()
    from xcoref.batch.worker import attempt_on_worker

    pipeline, job = pickle.loads(orders)  # from the parent, never from a file
    with contextlib.suppress(EOFError, ConnectionError):
        pipe.send(_READY)
        while True:
            try:
                pipe.send(attempt_on_worker(pipeline, job, pipe.recv()))
            except XcorefError as error:
                pipe.send(error)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
