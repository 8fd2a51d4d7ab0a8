"""What runs wherever the work is done: in this process, in a local worker, or on a Dask worker."""

from __future__ import annotations

import contextlib
import copy
import gc
import logging
import math
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from xcoref.core.config import Settings
from xcoref.core.errors import ResourceError, XcorefError
from xcoref.methods.pipeline.models import Models
from xcoref.methods.pipeline.story import Pipeline

if TYPE_CHECKING:
    from xcoref.methods.cascade.backbone import Backbone
    from xcoref.neural.evidence import LearnedEvidence
    from xcoref.resources.protocols import Embeddings

log = logging.getLogger(__name__)

Job = Callable[[Pipeline, Any], Any]  # a module's function, so that it can be sent by name


class Outcome(NamedTuple):
    """A job's value, or why it has none."""

    value: Any = None
    failure: str = ""
    messages: tuple[tuple[int, str], ...] = ()  # what the job logged, with levels


Outcomes = Generator[tuple[Any, Outcome], None, None]


class Runner(Protocol):
    """A place to run jobs."""

    fewest_items: float  # for fewer, starting it costs more than it saves

    def prepare(self, pipeline: Pipeline) -> None:
        """Raise now, before any long work, whatever is known to stop ``run``."""

    def run(self, pipeline: Pipeline, job: Job, items: Iterable[Any]) -> Outcomes:
        """Each item with its outcome, as they finish. An error that would fail every item is raised."""


class Serial:
    """Runs jobs in this process."""

    fewest_items = math.inf

    def prepare(self, pipeline: Pipeline) -> None:
        pipeline.load()

    def run(self, pipeline: Pipeline, job: Job, items: Iterable[Any]) -> Outcomes:
        return ((item, attempt(pipeline, job, item)) for item in items)


def attempt(pipeline: Pipeline, job: Job, item: Any) -> Outcome:
    """Run one job. Only a missing or damaged model, which no other item would escape, is raised."""
    if not getattr(item, "sieved", None):  # a story that is only edited again needs no model
        pipeline.load()
    try:
        return Outcome(job(pipeline, item))
    except ResourceError:
        raise
    except Exception as error:
        log.debug("a job failed", exc_info=True)
        return Outcome(failure=describe_error(error))
    finally:
        gc.collect(1)  # a story's objects refer to each other, and would pile up between rare collections


def describe_error(error: BaseException) -> str:
    cause = " ".join(str(error).split())
    return cause if isinstance(error, XcorefError) else f"{type(error).__name__}: {cause}".rstrip(": ")


def portable(pipeline: Pipeline) -> Pipeline:
    """The pipeline without its models. Its sieves carry their matrices, so no worker reads those files."""
    pipeline = copy.copy(pipeline)
    pipeline.models = Models()
    return pipeline


class _WorkerModels(Models):
    """Finds the user's model files under the names that they have on this machine."""

    def __init__(self) -> None:
        super().__init__()
        self.paths: Mapping[str, str] = {}

    def embeddings(self, settings: Settings) -> Embeddings:
        return super().embeddings(replace(settings, **self.paths))  # type: ignore[arg-type]

    def backbone(self, settings: Settings) -> Backbone | None:
        return super().backbone(replace(settings, **self.paths))  # type: ignore[arg-type]

    def evidence(self, settings: Settings) -> LearnedEvidence:
        return super().evidence(replace(settings, **self.paths))  # type: ignore[arg-type]


_models = _WorkerModels()  # once a worker process


def attempt_on_worker(
    pipeline: Pipeline, job: Job, item: Any, paths: Mapping[str, str] | None = None
) -> Outcome:
    """``attempt`` with this process's models. What is logged goes back to the user with the outcome."""
    _models.paths, pipeline.models = paths or {}, _models
    with _recorded() as messages:
        return attempt(pipeline, job, item)._replace(messages=tuple(messages))


@contextlib.contextmanager
def _recorded() -> Iterator[list[tuple[int, str]]]:
    messages: list[tuple[int, str]] = []

    class Recorder(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            messages.append((record.levelno, record.getMessage()))

    logger, recorder = logging.getLogger("xcoref"), Recorder(logging.WARNING)
    logger.addHandler(recorder)
    try:
        yield messages
    finally:
        logger.removeHandler(recorder)


def relay(outcome: Outcome) -> None:
    """Log here what a worker logged."""
    for level, message in outcome.messages:
        log.log(level, "%s", message)
