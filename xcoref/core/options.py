"""What a run is told beside its articles, and how flags and keywords merge with a configuration."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from xcoref.core.config import Settings, read_config, unknown
from xcoref.core.errors import InputError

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


SETTINGS = tuple(field.name for field in fields(Settings))
OPTIONS = tuple(field.name for field in fields(RunOptions))


def configured(path: PathLike | None) -> dict[str, Any]:
    """The settings and options of a configuration file, if there is one."""
    settings, options = ({}, {}) if path is None else read_config(path)
    return settings | options


def merged(
    from_file: Mapping[str, Any], given: Mapping[str, Any], names: Collection[str], what: str = "setting"
) -> dict[str, Any]:
    """The values of ``names``. A flag or keyword in ``given`` wins over the file, unless it is None."""
    for name in given:
        if name not in names:
            raise InputError(unknown(what, name, names))
    given = {name: value for name, value in given.items() if value is not None}
    workers = {"jobs", "scheduler"}
    overruled = workers if given.keys() & workers else ()  # either overrules both
    return {
        name: value for name, value in from_file.items() if name in names and name not in overruled
    } | given
