"""The settings of a resolver, checked once at entry."""

from __future__ import annotations

import difflib
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from xcoref.core.errors import InputError

CHOICES = {
    "method": ("xcoref", "paper", "paper-interm", "tca", "tca-preproc", "lemma", "xcore"),
    "granularity": ("concept", "identity"),
    "evidence": ("learned", "rules"),
    "backbone": ("rules", "xcore", "stanza", "none"),
    "parser": ("spacy", "stanza"),
    "linker": ("gazetteer", "wikipedia", "none"),
    "device": ("auto", "cpu", "cuda"),
}
PATHS_OR_NAMES = ("embeddings", "checkpoint", "weights")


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
        for name in PATHS_OR_NAMES:
            if isinstance(getattr(self, name), os.PathLike):
                object.__setattr__(self, name, os.fspath(getattr(self, name)))
        for name in ("sieves", "skip_sieves"):
            if isinstance(value := getattr(self, name), str):
                object.__setattr__(self, name, tuple(s.strip() for s in value.split(",") if s.strip()))
        if os.environ.get("XCOREF_OFFLINE", "").lower() not in ("", "0", "false", "no"):
            object.__setattr__(self, "offline", True)
        self._check()

    @property
    def uses_learned_evidence(self) -> bool:
        return self.method == "xcoref" and self.evidence == "learned"

    @property
    def uses_encoder(self) -> bool:
        return self.uses_learned_evidence or "xcore" in (self.method, self.backbone)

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
