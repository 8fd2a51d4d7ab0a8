"""Where the work runs, from ``--jobs`` and ``--scheduler``."""

from __future__ import annotations

from xcoref.batch.worker import Runner, Serial
from xcoref.errors import InputError


def choose_runner(jobs: int | None = None, scheduler: str | None = None) -> Runner:
    """``jobs`` 0 means one worker for each core."""
    if jobs is not None and (type(jobs) is not int or jobs < 0):
        raise InputError(f"--jobs must be a number of processes, or 0 for one a core, not {jobs!r}")
    if scheduler:
        if jobs not in (None, 1):
            raise InputError("--jobs and --scheduler exclude each other: a cluster brings its own workers")
        from xcoref.batch.cluster import Cluster

        return Cluster(scheduler)
    if jobs in (None, 1):
        return Serial()
    from xcoref.batch.local import LocalWorkers, cores

    return LocalWorkers(jobs or cores())
