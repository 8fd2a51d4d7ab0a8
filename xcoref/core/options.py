"""A run's options, the configuration file, and how flags and keywords merge with it."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from xcoref.core.config import PATHS_OR_NAMES, Settings, make_settings, unknown
from xcoref.core.errors import InputError
from xcoref.core.migrations import migrate

PathLike = str | os.PathLike[str]

FORMAT_VERSION = 1
# The options that a configuration file may hold beside the settings, with their types.
_PATHS = ("out", "judge_replies", "mentions", "corrections", "codebook", "outlets")
_IN_FILE: dict[str, type] = dict.fromkeys((*_PATHS, "scheduler", "judge", "judge_model"), str)
_IN_FILE |= dict.fromkeys(("jobs", "judge_tokens"), int)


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
        names = ("outlets", "columns", "date_order", "encoding")
        return {name: getattr(self, name) for name in names} | {"keep": keep}

    @property
    def files(self) -> list[Any]:
        """What the run reads, and must therefore not replace."""
        corrections = self.corrections if isinstance(self.corrections, list) else [self.corrections]
        return [self.mentions, self.outlets, self.codebook, *corrections]


SETTINGS = tuple(field.name for field in fields(Settings))
OPTIONS = tuple(field.name for field in fields(RunOptions))


def configured(path: PathLike | None) -> dict[str, Any]:
    """The settings and options of a TOML file, if there is one. Its paths are relative to the file."""
    if path is None:
        return {}
    try:
        table = _checked(tomllib.loads(Path(path).read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise InputError(f"{path}: cannot read the configuration: {error.strerror}") from None
    except (UnicodeError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"{path}: not valid UTF-8 TOML: {error}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    _anchor_paths(Path(path).parent, table)
    return table


def _checked(table: dict[str, Any]) -> dict[str, Any]:
    """The table in today's keys."""
    table = {key.replace("-", "_"): value for key, value in table.items()}
    version = table.pop("format_version", FORMAT_VERSION)
    if str(version).isdigit() and int(version) > FORMAT_VERSION:
        raise InputError(f"format_version {version!r} is unknown to this release; upgrade xcoref")
    if str(version) not in (str(FORMAT_VERSION), f"{FORMAT_VERSION}.0"):
        raise InputError(f"format_version must be the number {FORMAT_VERSION}, not {version!r}")
    table = dict(filter(None, (migrate(name, value) for name, value in table.items())))
    for name, value in table.items():
        if name in _IN_FILE and type(value) is not _IN_FILE[name]:
            raise InputError(f"the setting {name} cannot be {value!r}")
    make_settings({name: value for name, value in table.items() if name not in _IN_FILE})
    return table


def _anchor_paths(folder: Path, table: dict[str, Any]) -> None:
    for name, value in table.items():
        if name in _PATHS or (name in PATHS_OR_NAMES and value and (folder / value).exists()):
            table[name] = str(folder / value)
    if "matrices" in table:
        table["matrices"] = {sieve: str(folder / str(file)) for sieve, file in table["matrices"].items()}
    for sieve in table.get("custom_sieves", ()):
        if isinstance(sieve, dict) and "matrix" in sieve:
            sieve["matrix"] = str(folder / str(sieve["matrix"]))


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
