"""Where the work runs, from ``--jobs`` and ``--scheduler``, or else from the work and the machine."""

from __future__ import annotations

import logging
import multiprocessing
import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from xcoref.core.config import Settings
from xcoref.core.errors import InputError
from xcoref.methods.cascade.sieve import Sieve
from xcoref.run.worker import Runner, Serial

log = logging.getLogger(__name__)

_WORTH_A_WORKER = 60_000  # characters; for fewer, loading the models costs more than the worker saves
# What a worker needs: its models, and then bytes for each character of the largest story.
_MODEL_BYTES = {"rules": 0.6e9, "neural": 1.9e9, "stanza": 4e9}
_CHARACTER_BYTES = 1_500
_WORKERS_ON_A_GPU = 4  # each puts the models on it


def choose_runner(jobs: int | None = None, scheduler: str | None = None) -> Runner:
    """``jobs`` 0 means one worker for each core."""
    if jobs is not None and (type(jobs) is not int or jobs < 0):
        raise InputError(f"--jobs must be a number of processes, or 0 for one a core, not {jobs!r}")
    if scheduler:
        if jobs not in (None, 1):
            raise InputError("--jobs and --scheduler exclude each other: a cluster brings its own workers")
        from xcoref.run.cluster import DaskCluster

        return DaskCluster(scheduler)
    if jobs in (None, 1):
        return Serial()
    from xcoref.run.local import LocalWorkers, cores

    return LocalWorkers(jobs or cores())


def fitting_jobs(settings: Settings, stories: Collection[int]) -> int:
    """The workers for stories of these lengths: one a core, as far as the work and the memory go."""
    jobs = min(len(stories), sum(stories) // _WORTH_A_WORKER)
    # A program may read the state of its own sieve afterwards. Wikipedia's pace holds for all processes.
    own_sieves = any(isinstance(s, Sieve) for s in (*settings.custom_sieves, *(settings.sieves or ())))
    if jobs < 2 or own_sieves or settings.linker == "wikipedia" or multiprocessing.current_process().daemon:
        return 1
    from xcoref.run.local import cores

    jobs, models = min(jobs, cores()), _heaviest_models(settings)
    if models != "rules" and settings.device != "cpu" and shutil.which("nvidia-smi"):
        jobs = min(jobs, _WORKERS_ON_A_GPU)
    room = max(int(free_memory() // (_MODEL_BYTES[models] + _CHARACTER_BYTES * max(stories))), 1)
    if room < jobs:
        log.info("the free memory is enough for %d of %d workers; --jobs overrules this", room, jobs)
    return min(jobs, room)


def _heaviest_models(settings: Settings) -> str:
    if "stanza" in (settings.parser, settings.backbone):
        return "stanza"
    return "neural" if settings.uses_encoder else "rules"


def free_memory() -> int:
    """In bytes. A container or a cluster's job may be allowed less than the machine has."""
    import psutil

    limits = []
    for file in _limit_files():
        with suppress(OSError, ValueError):  # no such file, or "max"
            limits.append(int(file.read_text()) - psutil.Process().memory_info().rss)
    return int(min([psutil.virtual_memory().available, *limits]))


def _limit_files() -> list[Path]:
    """Where Linux states the memory limits of this process's control groups, in either version."""
    files = []
    with suppress(OSError):
        for line in Path("/proc/self/cgroup").read_text().splitlines():
            _, controller, group = line.split(":", 2)
            name = "memory.limit_in_bytes" if controller else "memory.max"
            inner = Path(group.lstrip("/"))
            files += [Path("/sys/fs/cgroup", controller, folder, name) for folder in (inner, *inner.parents)]
    return files
