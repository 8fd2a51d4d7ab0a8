"""Settings, checked once at entry, and their TOML form."""

from __future__ import annotations

import difflib
import os
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from xcoref.core.errors import InputError
from xcoref.core.migrations import migrate

FORMAT_VERSION = 1

CHOICES = {
    "method": ("xcoref", "paper", "paper-interm", "tca", "tca-preproc", "lemma", "xcore"),
    "granularity": ("concept", "identity"),
    "evidence": ("learned", "rules"),
    "backbone": ("rules", "xcore", "stanza", "none"),
    "parser": ("spacy", "stanza"),
    "linker": ("gazetteer", "wikipedia", "none"),
    "device": ("auto", "cpu", "cuda"),
}
# What a configuration file may say about a run, beside the settings of the resolver.
RUN_OPTIONS = {"out": str, "mentions": str, "corrections": str, "outlets": str, "jobs": int, "scheduler": str}
RUN_OPTIONS |= {"judge": str, "judge_model": str, "judge_replies": str, "judge_tokens": int, "codebook": str}
_PATHS = ("out", "judge_replies", "mentions", "corrections", "codebook", "outlets")
_PATHS_OR_NAMES = ("embeddings", "checkpoint", "weights")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Everything that decides the chains, and where models may come from."""

    method: str = "xcoref"
    embeddings: str = "glove"
    sieves: Sequence[Any] | None = None  # numbers, names or Sieve objects; None runs the method's own
    skip_sieves: Sequence[str] = ()
    granularity: str = "concept"
    evidence: str = "learned"  # what the default method's S3 to S5 weigh
    weights: str = ""  # a folder from 'xcoref train'; empty means the shipped learned evidence
    backbone: str = "rules"
    parser: str = "spacy"
    linker: str = "gazetteer"
    country: str = ""  # whose an unqualified "the government" is; empty means that each article says
    wikipedia_url: str = "https://en.wikipedia.org/w/api.php"
    checkpoint: str = ""  # a folder or hub name; empty means the shipped weights
    device: str = "auto"
    offline: bool = False
    cache: bool = True
    thresholds: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by sieve
    matrices: Mapping[str, str] = field(default_factory=dict)  # by sieve: a CSV file
    custom_sieves: Sequence[Any] = ()  # tables from a configuration, or Sieve objects

    def __post_init__(self) -> None:
        for name in _PATHS_OR_NAMES:
            if isinstance(getattr(self, name), os.PathLike):
                object.__setattr__(self, name, os.fspath(getattr(self, name)))
        for name in ("sieves", "skip_sieves"):
            if isinstance(value := getattr(self, name), str):
                object.__setattr__(self, name, tuple(s.strip() for s in value.split(",") if s.strip()))
        if os.environ.get("XCOREF_OFFLINE", "").lower() not in ("", "0", "false", "no"):
            object.__setattr__(self, "offline", True)
        self._check()

    def _check(self) -> None:
        for name, choices in CHOICES.items():
            if getattr(self, name) not in choices:
                raise InputError(unknown(name, getattr(self, name), choices))
        expected: dict[Any, tuple[str, tuple[str, ...]]] = {
            str: ("text", ("embeddings", "country", "wikipedia_url", "checkpoint", "weights")),
            bool: ("true or false", ("offline", "cache")),
            Mapping: ("a table", ("thresholds", "matrices")),
            (list, tuple): ("a list", ("skip_sieves", "custom_sieves")),
            (list, tuple, type(None)): ("a list", ("sieves",)),
        }
        for kind, (wording, names) in expected.items():
            for name in names:
                if not isinstance(getattr(self, name), kind):
                    raise InputError(f"the setting {name} must be {wording}, not {getattr(self, name)!r}")


def make_settings(options: Mapping[str, Any]) -> Settings:
    """Settings from keyword arguments, with a clear error for an unknown one."""
    known = [setting.name for setting in fields(Settings)]
    for name in options:
        if name not in known:
            raise InputError(unknown("setting", name, known))
    return Settings(**options)


def unknown(what: str, value: object, choices: Iterable[str]) -> str:
    """The message for a value that is not among ``choices``."""
    choices = list(choices)
    close = difflib.get_close_matches(str(value), choices, n=1)
    guess = f" (did you mean {close[0]!r}?)" if close else ""
    return f"unknown {what} {value!r}{guess}; choose from {', '.join(choices) or 'none'}"


def read_config(path: str | os.PathLike[str]) -> tuple[dict[str, Any], dict[str, Any]]:
    """A TOML file's resolver settings and run options. Its paths are relative to the file."""
    path = Path(path)
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path}: cannot read the configuration: {error.strerror}") from None
    except (UnicodeError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"{path}: not valid UTF-8 TOML: {error}") from None
    table = {key.replace("-", "_"): value for key, value in table.items()}
    version = table.pop("format_version", FORMAT_VERSION)
    if str(version) not in (str(FORMAT_VERSION), f"{FORMAT_VERSION}.0"):
        if not (str(version).isdigit() and int(version) > FORMAT_VERSION):
            raise InputError(f"{path}: format_version must be the number {FORMAT_VERSION}, not {version!r}")
        raise InputError(f"{path}: format_version {version!r} is unknown to this release; upgrade xcoref")
    table = dict(filter(None, (migrate(name, value) for name, value in table.items())))
    run = {name: table.pop(name) for name in RUN_OPTIONS if name in table}
    try:
        for name, value in run.items():
            if type(value) is not RUN_OPTIONS[name]:
                raise InputError(f"the setting {name} cannot be {value!r}")
        make_settings(table)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    _anchor_paths(path.parent, table, run)
    return table, run


def _anchor_paths(folder: Path, table: dict[str, Any], run: dict[str, Any]) -> None:
    for name in _PATHS:
        if name in run:
            run[name] = str(folder / run[name])
    for name in _PATHS_OR_NAMES:
        if table.get(name) and (folder / table[name]).exists():
            table[name] = str(folder / table[name])
    if "matrices" in table:
        table["matrices"] = {sieve: str(folder / str(file)) for sieve, file in table["matrices"].items()}
    for sieve in table.get("custom_sieves", ()):
        if isinstance(sieve, dict) and "matrix" in sieve:
            sieve["matrix"] = str(folder / str(sieve["matrix"]))
