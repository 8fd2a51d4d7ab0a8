"""Finds, fetches and loads spaCy's English model. Only its data is read, none of its Python."""

from __future__ import annotations

import errno
import json
import logging
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, cast

from xcoref.core.errors import ResourceError
from xcoref.resources import store

if TYPE_CHECKING:
    import numpy as np
    from spacy.language import Language
    from spacy.strings import StringStore

    from xcoref.resources.vector_table import VectorTable

log = logging.getLogger(__name__)

MODEL = "en_core_web_lg"
VERSION = "3.8.0"
_FOLDER = f"{MODEL}-{VERSION}"
MAKERS_URL = (
    f"https://github.com/explosion/spacy-models/releases/download/{_FOLDER}/{_FOLDER}-py3-none-any.whl"
)
_SHA256 = "293e9547a655b25499198ab15a525b05b9407a75f10255e405e8c3854329ab63"
_CONDA_CLIENTS = ("micromamba", "mamba", "conda")
_CONDA_PACKAGE = f"spacy-model-{MODEL}"
_CONDA_BYTES = 310_436_575  # only for the progress bar
_PARTS = ("config.cfg", "tokenizer", "vocab/vectors", "vocab/key2row", "parser/model", "ner/model")
_BLANK_TOKENIZER = "xcoref.BlankTokenizer.v1"

_torch_kept_out = False


def load_spacy(*, offline: bool = False) -> Language:
    """The pipeline, fetched first if it is neither installed nor in the cache."""
    path = model_path(offline=offline)
    import_spacy()
    import spacy
    from spacy.tokenizer import Tokenizer
    from thinc.api import get_current_ops

    # spaCy would build its default tokenizer, only to overwrite it with the model's.
    spacy.registry.tokenizers.register(_BLANK_TOKENIZER, func=lambda: lambda nlp: Tokenizer(nlp.vocab))
    config = {"nlp": {"tokenizer": {"@tokenizers": _BLANK_TOKENIZER}}}
    # Most of spacy.load's time goes into 700,000 words that a text never uses and a copy of their
    # vectors. Mapped instead, the vectors are also shared between worker processes.
    try:
        nlp = spacy.load(path, exclude=["senter", "strings", "vectors"], config=config)
    except (OSError, ValueError, EOFError, KeyError) as error:
        raise damaged(path, str(error).strip().partition("\n")[0]) from None
    table = word_table(path)
    nlp.vocab.vectors.data = table.vectors
    nlp.vocab.vectors.to_ops(get_current_ops())  # copies only if the user's program runs spaCy on a GPU
    nlp.vocab.vectors.key2row = _Rows(table, nlp.vocab.strings)
    return nlp


class _Rows(dict[int, int]):
    """spaCy's map from a word's id to the row of its vector, filled as words are asked for."""

    def __init__(self, table: VectorTable, strings: StringStore) -> None:
        self._table, self._strings = table, strings

    def get(self, key: int, default: Any = None) -> Any:  # type: ignore[override]
        if key not in self:
            row = self._table.row(self._strings[key]) if key in cast(Any, self._strings) else None
            if row is None:
                return default
            self[key] = row
        return self[key]


def word_table(path: Path) -> VectorTable:
    """The model's words and vectors. The words are indexed in the cache on first use."""
    from xcoref.resources.vector_table import VectorTable, table_folder

    vectors = _map_vectors(path)
    folder = store.ensure_folder(table_folder(f"glove-{_FOLDER}"), lambda draft: _index(path, draft))
    return VectorTable(folder, vectors)


@cache
def _map_vectors(path: Path) -> np.ndarray:
    """The model's vectors, read-only, and memory-mapped once in a process."""
    import numpy as np

    try:
        return np.asarray(np.load(path / "vocab" / "vectors", mmap_mode="r"))
    except (OSError, ValueError, EOFError) as error:
        if getattr(error, "errno", None) == errno.ENOMEM:
            raise ResourceError(f"{path}: not enough memory to map its vectors; free some") from None
        raise damaged(path, "its vectors cannot be read") from None


def _index(path: Path, draft: Path) -> None:
    """The model stores its words under spaCy's ids, so this step needs spaCy."""
    import_spacy()
    from spacy.strings import get_string_id
    from spacy.symbols import IDS
    from srsly import read_msgpack

    from xcoref.resources.vector_table import write_index

    try:
        rows = cast("dict[int, int]", read_msgpack(path / "vocab" / "key2row"))
        strings = json.loads((path / "vocab" / "strings.json").read_bytes())
    except (OSError, ValueError):
        raise damaged(path, "its words cannot be read") from None
    # Words that are also spaCy's labels, such as "agent", are missing from strings.json.
    found = sorted((rows[key], word) for word in {*strings, *IDS} if (key := get_string_id(word)) in rows)
    write_index(draft, [word for _, word in found], [row for row, _ in found], {"source": path.name})


def model_path(*, offline: bool = False) -> Path:
    """The model's data folder, fetched first if need be."""
    if found := find_model():
        return found
    if offline:
        raise ResourceError(
            f"the model {MODEL} {VERSION} is not in {store.cache_dir()} and xcoref is offline; "
            "run 'xcoref download' with a network first"
        )
    return store.ensure_folder(_cached(), _fetch)


def find_model() -> Path | None:
    """The data folder of the installed package if it has the right version, else the cached one."""
    spec = find_spec(MODEL)  # locates the package without running it
    for package in (spec and spec.submodule_search_locations) or ():
        if _is_complete(Path(package, _FOLDER)):
            return Path(package, _FOLDER)
    return _cached() if _cached().is_dir() else None


def damaged(path: Path, cause: str) -> ResourceError:
    remedy = "delete that folder" if path == _cached() else f"uninstall {MODEL}"
    return ResourceError(f"{path}: the model is damaged ({cause}); {remedy} and run 'xcoref download'")


def keep_torch_out() -> None:
    """Have spaCy start without importing PyTorch, which its English models do not use.

    PyTorch itself stays importable, and our neural components work as before. But spaCy's own
    PyTorch layers are lost to this process, so only a program that owns the process may call this.
    """
    global _torch_kept_out
    _torch_kept_out = True


def import_spacy() -> None:
    """Import spaCy, as ``keep_torch_out`` asked."""
    stand_ins: dict[str, Any] = {}
    if _torch_kept_out and "spacy" not in sys.modules:
        # None is Python's way to say "not installed". For ``spacy.info`` alone, spaCy would import all of
        # its commands, with their web clients and templates: a quarter of its start.
        wanted = {"torch": None, "spacy.cli.info": SimpleNamespace(info=_info)}
        stand_ins = {name: module for name, module in wanted.items() if name not in sys.modules}
    sys.modules.update(stand_ins)
    try:
        import_module("spacy")
    finally:
        for name in stand_ins:
            del sys.modules[name]


def _info(*args: Any, **options: Any) -> Any:
    return import_module("spacy.cli.info").info(*args, **options)


def _cached() -> Path:
    return store.cache_dir() / "models" / _FOLDER


def _is_complete(folder: Path) -> bool:
    try:
        meta = json.loads((folder / "meta.json").read_bytes())
    except (OSError, ValueError):
        return False
    return meta.get("version") == VERSION and all((folder / part).is_file() for part in _PARTS)


def _fetch(draft: Path) -> None:
    log.info("fetching %s %s into %s (once; 450 MB on disk)", MODEL, VERSION, store.cache_dir())
    scratch = draft / ".download"
    scratch.mkdir()
    data = None
    if client := next(filter(None, map(shutil.which, _CONDA_CLIENTS)), None):
        try:
            data = _from_conda(client, scratch)
        except ResourceError as error:
            log.warning("%s; trying the model's makers instead", error)
    try:
        data = data or _from_makers(scratch)
    except ResourceError as error:
        raise ResourceError(
            f"{error}. Then run 'xcoref download', or fetch that file with a browser and pip install it"
        ) from None
    for part in data.iterdir():
        part.rename(draft / part.name)
    shutil.rmtree(scratch)
    store.partial_file(_cached()).unlink(missing_ok=True)


def _from_conda(client: str, scratch: Path) -> Path:
    """The user's client knows their mirrors and proxies. It only unpacks the package, into ``scratch``."""
    prefix, packages, transcript = scratch / "env", scratch / "packages", scratch / "conda.log"
    packages.mkdir()
    # An empty environment made by hand: 'create' would add it to the user's list of environments.
    (prefix / "conda-meta").mkdir(parents=True)
    (prefix / "conda-meta" / "history").touch()
    command = [client, "install", "--yes", "--quiet", "--prefix", str(prefix), "--download-only"]
    command += ["--no-deps", "--override-channels", "--channel", "conda-forge", f"{_CONDA_PACKAGE}={VERSION}"]
    env = {**os.environ, "CONDA_PKGS_DIRS": str(packages)}
    with transcript.open("wb") as out, store.progress_bar(f"{MODEL} (conda-forge)", _CONDA_BYTES) as bar:
        try:
            process = subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=out, stderr=out)
        except OSError as error:
            raise ResourceError(f"cannot start {client}: {error.strerror}") from None
        try:
            while process.poll() is None:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.2)
                with suppress(OSError):  # the client renames the file as it goes
                    sizes = [
                        path.stat().st_size for path in packages.rglob("spacy-model-*") if path.is_file()
                    ]
                    bar.update(max([bar.n, *sizes]) - bar.n)
        finally:
            process.kill()
            process.wait()
    if process.returncode == 0:
        for folder in packages.rglob(_FOLDER):
            if _is_complete(folder):
                return folder
    lines = transcript.read_text(errors="replace").strip().splitlines() or ["no message"]
    raise ResourceError(f"{Path(client).name} could not fetch {_CONDA_PACKAGE} ({lines[-1].strip()})")


def _from_makers(scratch: Path) -> Path:
    from xcoref.resources.downloads import download

    wheel = store.partial_file(_cached())
    download(MAKERS_URL, wheel, MODEL, checksum=f"sha256:{_SHA256}")
    inside = f"{MODEL}/{_FOLDER}/"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(scratch, [name for name in archive.namelist() if name.startswith(inside)])
    return scratch / inside
