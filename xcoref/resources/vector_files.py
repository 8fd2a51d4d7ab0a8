"""A user's vector file, converted once to a stored table. Its content, not its suffix, names the format."""

from __future__ import annotations

import bz2
import gzip
import logging
import lzma
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

import numpy as np
from xxhash import xxh3_64, xxh32_hexdigest

from xcoref.core.errors import InputError
from xcoref.resources import store
from xcoref.resources.vector_formats import BadVectors, Batch, read_magnitude, read_with_gensim
from xcoref.resources.vector_lookup import FastTextVectors, WordVectors
from xcoref.resources.vector_table import VECTORS, VectorTable, table_folder, write_index

log = logging.getLogger(__name__)

_SQLITE = b"SQLite format 3\0"
_ZIP = b"PK\x03\x04"
_COMPRESSED: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh9": bz2.open, b"\xfd7zXZ": lzma.open}
_PICKLE = re.compile(rb"\x80[\x02-\x05]")
_LARGE = 20_000_000  # bytes: below this, converting is too quick to mention
_CONCEPTNET = "/c/en/"  # Numberbatch's prefix of English words


def load_file(path: Path, member: str = "") -> WordVectors:
    """The vectors in ``path``, or in that ``member`` if it is a zip file."""
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(f"{path}: cannot read the vectors: {error.strerror}") from None
    stem = re.sub(r"[^A-Za-z0-9._-]", "_", path.name)[:40].lstrip(".")
    source = f"{stem}-{xxh32_hexdigest(os.fsencode(path.resolve() / member))}"
    state = xxh32_hexdigest(f"{status.st_size} {status.st_mtime_ns} {status.st_ino}".encode())

    def build(draft: Path) -> None:
        convert(path, draft, member)
        for stale in table_folder(f"{source}-{state}").parent.glob(table_folder(f"{source}-*").name):
            shutil.rmtree(stale, ignore_errors=True)  # made from an earlier state of the same file

    return open_table(store.ensure_folder(table_folder(f"{source}-{state}"), build))


def open_table(folder: Path, name: str = "") -> WordVectors:
    """A converted table. Its name carries a digest of the content, for the result to record."""
    table = VectorTable(folder)
    kind = FastTextVectors if "fasttext" in table.meta else WordVectors
    return kind(f"{name or table.meta['source']} ({table.meta['digest']})", table)


def convert(path: Path, folder: Path, member: str = "") -> None:
    """Write the table in ``path`` to ``folder``."""
    try:
        with ExitStack() as stack:
            try:
                raw = stack.enter_context(path.open("rb"))
            except OSError as error:
                raise BadVectors(f"cannot read the vectors: {error.strerror}") from None
            if os.fstat(raw.fileno()).st_size > _LARGE:
                log.info("converting %s, once; this can take some minutes", path.name)
            meta: dict[str, Any] = {"source": path.name}
            if _head(raw).startswith(_SQLITE):
                batches = read_magnitude(path)
            else:
                batches = _read(_unpacked(raw, member, meta, stack), folder, meta)
            _write(folder, batches, meta)
    except BadVectors as error:
        raise InputError(f"{path}: {error}") from None
    except (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, OSError) as error:
        if getattr(error, "errno", None):  # the system's fault, such as a full disk; gzip sets no errno
            raise
        raise InputError(f"{path}: the archive is damaged or cut off ({error})") from None


def _head(stream: IO[bytes]) -> bytes:
    head = stream.read(16)
    stream.seek(0)
    return head


def _unpacked(raw: IO[bytes], member: str, meta: dict[str, Any], stack: ExitStack) -> IO[bytes]:
    head = _head(raw)
    if member or head.startswith(_ZIP):
        archive = stack.enter_context(zipfile.ZipFile(raw))
        chosen = _choose(archive, member)
        meta["source"] += f"/{chosen.filename}"
        try:
            return stack.enter_context(archive.open(chosen))
        except RuntimeError:  # encrypted, or an unknown compression
            raise BadVectors(f"cannot unpack {chosen.filename}; unzip it first") from None
    for magic, opener in _COMPRESSED.items():
        if head.startswith(magic):
            return stack.enter_context(opener(raw))
    return raw


def _choose(archive: zipfile.ZipFile, member: str) -> zipfile.ZipInfo:
    """The named member, else the largest: in glove.6B.zip, the 300 dimensions."""
    files = {info.filename: info for info in archive.infolist() if not info.is_dir()}
    if not files or (member and member not in files):
        raise BadVectors(f"it holds {', '.join(files) or 'no file'}, not {member or 'vectors'}")
    chosen = files[member] if member else max(files.values(), key=lambda info: info.file_size)
    if len(files) > 1 and not member:
        log.info("using %s, the largest file in the archive; ARCHIVE.zip/FILE names another", chosen.filename)
    return chosen


def _read(stream: IO[bytes], folder: Path, meta: dict[str, Any]) -> Iterator[Batch]:
    head = _head(stream)
    if head.startswith(_SQLITE):
        raise BadVectors("a compressed Magnitude file; unpack it first")
    if _PICKLE.match(head):
        raise BadVectors("a pickle, which could run code; export it with gensim's save_word2vec_format")
    return read_with_gensim(stream, folder / "unpacked", meta)


def _write(folder: Path, batches: Iterable[Batch], meta: dict[str, Any]) -> None:
    words: list[str] = []
    digest, n_rows, dim = xxh3_64(), 0, 0
    with (folder / VECTORS).open("wb") as file:
        for keys, rows in batches:
            if not (finite := np.isfinite(rows).all(axis=1)).all():
                raise BadVectors(f"vector {n_rows + finite.argmin() + 1} holds NaN or infinity")
            data = rows.astype("<f4", copy=False).tobytes()
            file.write(data)
            digest.update(data)
            words += [key.removeprefix(_CONCEPTNET) for key in keys]
            n_rows, dim = n_rows + len(rows), rows.shape[1]
    if not words:
        raise BadVectors("it holds no vectors")
    digest.update("\n".join(words).encode())
    write_index(
        folder, words, range(len(words)), {**meta, "shape": [n_rows, dim], "digest": digest.hexdigest()}
    )
