"""``--scheduler``: the workers of an existing Dask cluster. They need no disk in common with the user."""

from __future__ import annotations

import itertools
import logging
import os
import queue
import shutil
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xcoref.core.config import Settings
from xcoref.core.errors import InputError, ResourceError, XcorefError
from xcoref.methods.pipeline.story import Pipeline
from xcoref.resources.store import cache_dir
from xcoref.run import fingerprints
from xcoref.run.worker import Job, Outcome, Outcomes, attempt_on_worker, describe_error, portable

if TYPE_CHECKING:
    from distributed import Client, Future

log = logging.getLogger(__name__)

FOLDER = "received"  # within a worker's cache
_CHUNK = 1 << 24
_PATIENCE = 15  # seconds between counts of the workers
_QUEUED = 3  # items handed over for each thread of the cluster
_ATTEMPTS = 3
# Models are neither loaded twice nor used by two threads, however many threads a worker has.
_model_thread = ThreadPoolExecutor(1)


class _FilesMissing(Exception):
    """The worker joined after the user's model files were sent."""


class DaskCluster:
    """The cluster of the scheduler at ``address``."""

    fewest_items = 1.0

    def __init__(self, address: str) -> None:
        try:
            import distributed  # noqa: F401
        except ImportError:
            raise ResourceError("--scheduler needs Dask; run: pip install distributed") from None
        self.address = address

    def prepare(self, pipeline: Pipeline) -> None:
        if "embeddings" in fingerprints.model_files(pipeline.settings):
            pipeline.models.embeddings(pipeline.settings)  # a damaged file is reported before it is sent
        self._connect().close()

    def run(self, pipeline: Pipeline, job: Job, items: Iterable[Any]) -> Outcomes:
        waiting = iter(items)
        if (first := next(waiting, None)) is None:
            return
        items = itertools.chain([first], waiting)
        with _without_dask_tracebacks(), self._connect() as client:
            try:
                yield from _Session(client, portable(pipeline), job).run(items)
            except (OSError, CancelledError) as error:
                cause = getattr(error, "reason", None) or describe_error(error)
                raise XcorefError(
                    f"lost the cluster at {self.address} ({cause}); "
                    "finished results are kept, and the same command resumes"
                ) from None

    def _connect(self) -> Client:
        from distributed import Client

        try:
            return Client(self.address, set_as_default=False)
        except (ValueError, TypeError) as error:
            raise InputError(f"--scheduler {self.address}: not like tcp://host:8786 ({error})") from None
        except OSError:
            raise ResourceError(f"no Dask scheduler answers at {self.address}; check the address") from None


@contextmanager
def _without_dask_tracebacks() -> Iterator[None]:
    """Dask logs a broken connection at length. The error that follows says it in one line."""

    def is_brief(record: logging.LogRecord) -> bool:
        return not record.exc_info

    logger = logging.getLogger("distributed.client")
    logger.addFilter(is_brief)
    try:
        yield
    finally:
        logger.removeFilter(is_brief)


class _Session:
    def __init__(self, client: Client, pipeline: Pipeline, job: Job) -> None:
        self._client, self._pipeline, self._job = client, pipeline, job
        self._paths: dict[str, Path] = {}  # by digest
        self._places: dict[str, str] = {}  # by setting, within a worker's cache
        for setting, (path, inner) in fingerprints.model_files(pipeline.settings).items():
            key = fingerprints.path_digest(path)
            self._paths[key], self._places[setting] = path, Path(key, path.name, inner).as_posix()
        self._versions = _versions(pipeline.settings)
        self._done: queue.SimpleQueue[Future] = queue.SimpleQueue()
        self._threads, self._count_again = 1, time.monotonic()

    def run(self, items: Iterable[Any]) -> Iterator[tuple[Any, Outcome]]:
        from distributed import KilledWorker

        self._send_files()
        waiting = iter(items)
        running: dict[Future, tuple[Any, int]] = {}
        while True:
            room = _QUEUED * max(self._count_threads(), 1) - len(running)
            for item in itertools.islice(waiting, max(room, 0)):
                running[self._submit(item)] = item, 1
            if not running:
                return
            try:
                future = self._done.get(timeout=_PATIENCE)
            except queue.Empty:
                continue
            item, attempts = running.pop(future)
            try:
                yield item, future.result()
            except KilledWorker:
                yield item, Outcome(failure="its worker died on every attempt; it may need more memory")
            except ImportError as error:
                raise _lacks_module(error) from None
            except _FilesMissing:
                if attempts == _ATTEMPTS:
                    raise XcorefError("a worker cannot keep the model files; check its disk") from None
                self._send_files()
                running[self._submit(item)] = item, attempts + 1

    def _submit(self, item: Any) -> Future:
        # As bytes: the scheduler needs no xcoref, and a worker without it can say so.
        import cloudpickle

        orders = cloudpickle.dumps((_work, (self._pipeline, self._job, item, self._places, self._versions)))
        future = self._client.submit(_unpickler(), orders, key=f"xcoref-{uuid.uuid4().hex}")
        future.add_done_callback(self._done.put)
        return future

    def _count_threads(self) -> int:
        if time.monotonic() >= self._count_again:
            threads = sum(self._client.nthreads().values())
            if self._threads and not threads:
                log.warning("the cluster has no workers; waiting for one")
            self._threads, self._count_again = threads, time.monotonic() + _PATIENCE
        return self._threads

    def _send_files(self) -> None:
        for key, path in self._paths.items():
            try:
                lacking = [worker for worker, has in self._client.run(_holds, key).items() if not has]
            except ImportError as error:
                raise _lacks_module(error) from None
            if lacking:
                log.info("sending %s to the workers that lack it", path)
                draft = uuid.uuid4().hex
                # A worker that fails here asks again with its first item.
                options: dict[str, Any] = {"workers": lacking, "on_error": "ignore"}
                for name, file in fingerprints.files_in(path).items():
                    with file.open("rb") as stream:
                        for _ in range(file.stat().st_size // _CHUNK + 1):
                            self._client.run(_receive, draft, name, stream.read(_CHUNK), **options)
                self._client.run(_accept, draft, key, path.name, **options)


def _lacks_module(error: ImportError) -> ResourceError:
    return ResourceError(f"on a worker: {error}; every worker needs xcoref and any custom sieve's module")


def _unpickler() -> Any:
    def open_orders(orders: bytes) -> Any:  # a nested function travels by value
        import pickle

        function, arguments = pickle.loads(orders)
        return function(*arguments)

    return open_orders


def _versions(settings: Settings) -> dict[str, str]:
    return {"xcoref's code": fingerprints.code_version()[:8], **fingerprints.libraries(settings)}


def _work(
    pipeline: Pipeline, job: Job, item: Any, places: Mapping[str, str], versions: Mapping[str, str]
) -> Outcome:
    for name, version in _versions(pipeline.settings).items():
        if version != versions[name]:
            raise ResourceError(
                f"{name} is {version or 'missing'} on a worker and {versions[name]} here, so results could "
                "differ; install the same release everywhere and restart the workers"
            )
    if not all(_holds(place.partition("/")[0]) for place in places.values()):
        raise _FilesMissing
    local = {setting: str(cache_dir() / FOLDER / place) for setting, place in places.items()}
    return _model_thread.submit(attempt_on_worker, pipeline, job, item, local).result()


def _holds(key: str) -> bool:
    return (cache_dir() / FOLDER / key).is_dir()


def _draft(name: str) -> Path:
    return cache_dir() / FOLDER / f".{name}-{os.getpid()}.part"  # workers on one machine share a cache


def _receive(draft: str, name: str, chunk: bytes) -> None:
    path = _draft(draft) / name
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        file.write(chunk)


def _accept(draft: str, key: str, name: str) -> None:
    try:
        if fingerprints.path_digest(_draft(draft) / name) == key and not _holds(key):
            _draft(draft).rename(cache_dir() / FOLDER / key)
    finally:
        shutil.rmtree(_draft(draft), ignore_errors=True)
