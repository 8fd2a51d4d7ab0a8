"""Readers of vector files: GloVe and word2vec text, word2vec binary, and Magnitude.

Each yields batches of words with their rows, so that a table never has to fit in memory.
"""

from __future__ import annotations

import codecs
import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice, takewhile
from pathlib import Path
from typing import IO

import numpy as np

Batch = tuple[list[str], np.ndarray]

BATCH = 4096
_SAMPLE = 1 << 18
_MAX_KEY = 1 << 12
_MAX_DIM = 100_000
_HEADER = re.compile(rb"(\d{1,12})[ \t]+(\d{1,12})[ \t\r]*\n")
_NUMBER = re.compile(rb"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|[-+]?(nan|inf)", re.IGNORECASE)
# "web 2.0" is a key; "cat -0.4" is a key and one number too many.
_STRAY_NUMBER = re.compile(rb" (-\d+\.\d+|0\.\d+|\d+\.\d{3,})(e[-+]?\d+)?$")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")


class BadVectors(Exception):
    """What is wrong with a file. The caller adds the file's name."""


def read_word_rows(stream: IO[bytes]) -> Iterator[Batch]:
    """Text with or without a ``COUNT DIM`` header, or word2vec binary: the content decides which."""
    sample = stream.read(_SAMPLE)
    start = len(codecs.BOM_UTF8) if sample.startswith(codecs.BOM_UTF8) else 0
    if not (header := _HEADER.match(sample, start)):
        stream.seek(start)
        return _read_text(stream, _usual_width(sample[start:]), first_line=1)
    count, dim = map(int, header.groups())
    check_dim(dim)
    stream.seek(header.end())
    body = sample[header.end() :]
    if _width(body.partition(b"\n")[0]) >= dim or _is_text(body):
        return _counted(_read_text(stream, dim, first_line=2), count)
    return _counted(_read_binary(stream, dim), count)


def read_magnitude(path: Path) -> Iterator[Batch]:
    """A Magnitude file is SQLite. It holds unit vectors as whole numbers."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro&immutable=1", uri=True)) as database:
            database.text_factory = decode_key
            form = dict(database.execute("SELECT key, value FROM magnitude_format"))
            if form.get("elmo"):
                raise BadVectors("an ELMo model, not a table of word vectors")
            check_dim(form["dim"])
            columns = ", ".join(f"dim_{i}" for i in range(form["dim"]))
            cursor = database.execute(f"SELECT CAST(key AS TEXT), {columns} FROM magnitude ORDER BY rowid")
            scale = np.float32(10.0 ** form["precision"])
            batches = (
                ([row[0] or "" for row in rows], np.array([row[1:] for row in rows], np.float32) / scale)
                for rows in iter(lambda: cursor.fetchmany(BATCH), [])
            )
            yield from _counted(batches, form["size"])
    except (sqlite3.Error, KeyError, TypeError, ValueError, OverflowError) as error:
        raise BadVectors(f"not a complete Magnitude file ({error})") from None


def check_dim(dim: int) -> None:
    if not 2 <= dim <= _MAX_DIM:
        raise BadVectors(f"its header gives the vectors {dim} dimensions")


def decode_key(key: bytes) -> str:
    return key.decode("utf-8", "replace")  # word2vec cuts long keys in mid-character


def _counted(batches: Iterable[Batch], promised: int) -> Iterator[Batch]:
    found = 0
    for batch in batches:
        found += len(batch[0])
        yield batch
    if found != promised:
        raise BadVectors(f"its header promises {promised:,} words but it holds {found:,}")


def _is_text(sample: bytes) -> bool:
    try:
        codecs.getincrementaldecoder("utf-8")().decode(sample)
    except UnicodeError:
        return False
    return not _CONTROL.search(sample)


def _width(line: bytes) -> int:
    """How many numbers end the line, after at least a key."""
    return len(list(takewhile(_NUMBER.fullmatch, reversed(line.split()[1:]))))


def _usual_width(sample: bytes) -> int:
    if not sample.strip():
        raise BadVectors("the file is empty")
    widths = Counter(map(_width, islice(filter(bytes.strip, sample.split(b"\n")), 50)))
    if (dim := widths.most_common(1)[0][0]) < 2:
        raise BadVectors("not word vectors in GloVe, word2vec, fastText or Magnitude format")
    return dim


def _read_text(stream: IO[bytes], dim: int, first_line: int) -> Iterator[Batch]:
    lines = ((n, line.rstrip()) for n, line in enumerate(stream, first_line) if not line.isspace())
    while batch := list(islice(lines, BATCH)):
        keys, numbers = zip(*(_split(n, line, dim) for n, line in batch), strict=True)
        try:
            yield list(map(decode_key, keys)), _parse(numbers)
        except ValueError:
            for (n, _), row in zip(batch, numbers, strict=True):
                try:
                    _parse([row])
                except ValueError:
                    raise BadVectors(f"line {n} does not end in {dim} numbers") from None
            raise


def _split(n: int, line: bytes, dim: int) -> tuple[bytes, bytes]:
    """The key and the numbers. A key may hold spaces, so the numbers are counted from the right."""
    if line.count(b" ") == dim:
        key, _, numbers = line.partition(b" ")
        return key, numbers
    key, *fields = line.rsplit(None, dim)
    if len(fields) < dim:
        raise BadVectors(f"line {n} does not end in {dim} numbers")
    if _STRAY_NUMBER.search(key):
        raise BadVectors(f"line {n} has more than {dim} numbers")
    return key, b" ".join(fields)


def _parse(rows: Iterable[bytes]) -> np.ndarray:
    return np.loadtxt([row.decode("latin-1") for row in rows], np.float32, None, " ", ndmin=2)


def _read_binary(stream: IO[bytes], dim: int) -> Iterator[Batch]:
    size, buffer = 4 * dim, b""
    while more := stream.read(1 << 22):
        buffer, at = buffer + more, 0
        words, rows = [], []
        while (space := buffer.find(b" ", at)) >= 0 and space + size < len(buffer):
            words.append(decode_key(buffer[at:space].lstrip(b"\n")))
            at = space + 1 + size
            rows.append(buffer[space + 1 : at])
        buffer = buffer[at:]
        if len(buffer) > size + _MAX_KEY:
            raise BadVectors("its binary entries do not match its header")
        yield words, np.frombuffer(b"".join(rows), "<f4").reshape(-1, dim)
    if buffer.strip():
        raise BadVectors("it ends in the middle of a vector")
