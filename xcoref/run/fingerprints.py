"""Digests of everything that decides a result, to tell whether a finished one still holds."""

from __future__ import annotations

import inspect
import json
import os
from contextlib import suppress
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from typing import Any

from xcoref.core.config import Settings
from xcoref.core.errors import InputError
from xcoref.core.records.manifest import digest, file_digest
from xcoref.methods.pipeline.models import library_version
from xcoref.methods.pipeline.story import Pipeline
from xcoref.resources.embeddings import ALIASES, GENSIM_NAMES


def digest_of(*values: Any) -> str:
    """The digest of plain values and dataclasses."""
    return digest(json.dumps(values, default=_plain).encode())


def _plain(value: Any) -> Any:
    return [type(value).__name__, vars(value)] if is_dataclass(value) else dict(value)


def files_in(path: Path) -> dict[str, Path]:
    """A file, or the files in a folder, by their names from ``path``'s own name on."""
    found = [path] if path.is_file() else (file for file in path.rglob("*") if file.is_file())
    named = {file.relative_to(path.parent).as_posix(): file for file in found}
    return {name: named[name] for name in sorted(named) if "/." not in name and "__pycache__" not in name}


def path_digest(path: Path) -> str:
    """The digest of a file or a folder: names and content."""
    try:
        return digest_of({name: file_digest(file) for name, file in files_in(path).items()})
    except OSError as error:
        raise InputError(f"{error.filename or path}: cannot read: {error.strerror}") from None


@cache
def code_version() -> str:
    """xcoref's code and bundled data. A version number would miss every change between releases."""
    return path_digest(Path(__file__).parents[1])


def libraries(settings: Settings) -> dict[str, str]:
    """The releases of the libraries whose models make predictions under ``settings``."""
    used = settings.parser, settings.backbone
    names: list[str] = [name for name in ("spacy", "stanza") if name in used]
    names += ["torch"] * settings.uses_encoder
    return {name: library_version(name) for name in names}


def model_files(settings: Settings) -> dict[str, tuple[Path, Path]]:
    """The settings that name a file or folder on this machine: that path, and any path inside a zip file."""
    found = {}
    if settings.embeddings not in ("glove", *ALIASES, *GENSIM_NAMES):
        path = Path(os.path.abspath(os.path.expanduser(settings.embeddings)))
        if file := next(filter(os.path.isfile, (path, *path.parents)), None):
            found["embeddings"] = file, path.relative_to(file)
    for name, given in ("checkpoint", settings.checkpoint), ("weights", settings.weights):
        if given and os.path.exists(folder := os.path.expanduser(given)):
            found[name] = Path(os.path.abspath(folder)), Path()
    return found


def method_digest(pipeline: Pipeline) -> str:
    """The code, settings, matrices, custom sieves and models of a run."""
    custom = []
    for kind in map(type, pipeline.method.sieves):
        if not kind.__module__.startswith("xcoref."):
            with suppress(OSError, TypeError):  # typed at a prompt, it has no file
                custom.append(digest(Path(inspect.getfile(kind)).read_bytes()))
    files = {name: path_digest(path) for name, (path, _) in model_files(pipeline.settings).items()}
    return digest_of(code_version(), libraries(pipeline.settings), pipeline.described(False), custom, files)
