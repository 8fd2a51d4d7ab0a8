"""What a run is told beside its articles and the settings of its method."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from xcoref.config import unknown
from xcoref.errors import InputError

PathLike = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    mentions: PathLike | Iterable[Mapping[str, Any]] | None = None
    corrections: Any = None
    codebook: Any = None
    judge: str | None = None  # a server's address
    judge_model: str | None = None
    judge_replies: PathLike | None = None
    judge_tokens: int | None = None
    outlets: PathLike | None = None
    columns: Mapping[str, str] | None = None
    date_order: str | None = None
    encoding: str | None = None
    keep: str | None = None
    jobs: int | None = None
    scheduler: str | None = None

    @property
    def reading(self) -> dict[str, Any]:
        """The keyword arguments of ``read_topic``."""
        # Given mentions may point into any document, so none is set aside.
        keep = self.keep or ("usable" if self.mentions is None else "all")
        return {name: getattr(self, name) for name in ("outlets", "columns", "date_order", "encoding")} | {
            "keep": keep
        }

    @property
    def files(self) -> list[Any]:
        """What the run reads, and must therefore not replace."""
        corrections = self.corrections if isinstance(self.corrections, list) else [self.corrections]
        return [self.mentions, self.outlets, self.codebook, *corrections]


NAMES = tuple(field.name for field in fields(RunOptions))


def run_options(given: Mapping[str, Any], configured: Mapping[str, Any]) -> RunOptions:
    """The options in ``given``, and those of a configuration file where they say nothing."""
    for name in given:
        if name not in NAMES:
            raise InputError(unknown("option", name, NAMES))
    given = {name: value for name, value in given.items() if value is not None}
    workers = (
        {"jobs", "scheduler"} if given.keys() & {"jobs", "scheduler"} else set()
    )  # either overrides both
    return RunOptions(**{k: v for k, v in configured.items() if k in NAMES and k not in workers} | given)
