"""Vector files as words with their rows. gensim reads all formats but Magnitude's."""

from __future__ import annotations

import codecs
import re
import shutil
import sqlite3
import struct
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import IO, Any

import numpy as np

from xcoref.core.errors import ResourceError

Batch = tuple[list[str], np.ndarray]

_BATCH = 4096
_SAMPLE = 1 << 18
_FASTTEXT = struct.pack("<i", 793712314)
_HEADER = re.compile(rb"(\d{1,12})[ \t]+(\d{1,12})[ \t\r]*\n")
_NUMBERS = re.compile(rb"(?:[ \t]+[-+.\de]*\d){2}\s*$")
_DECIMAL = re.compile(rb"-?\d\.\d{3,}\S*|-?0\.\d+")


class BadVectors(Exception):
    """What is wrong with a file. The caller adds the file's name."""


def gensim_models() -> ModuleType:
    try:
        from gensim import models
    except ImportError:
        raise ResourceError(
            "word vectors other than glove need gensim: pip install gensim, or the extra xcoref[vectors]"
        ) from None
    return models


def read_with_gensim(stream: IO[bytes], copy: Path, meta: dict[str, Any]) -> Iterator[Batch]:
    """The rows of a fastText, word2vec or GloVe file. Neither of the two loaders used here unpickles.

    gensim opens files by name, so it gets an unpacked ``copy``.
    """
    models, sample = gensim_models(), stream.read(_SAMPLE)
    start = len(codecs.BOM_UTF8) * sample.startswith(codecs.BOM_UTF8)
    header = _HEADER.match(sample, start)
    lines = [line for line in sample[header.end() if header else start :].split(b"\n") if line.strip()]
    text = bool(lines and _NUMBERS.search(lines[0].rstrip()[-200:]))
    if not (text or header or sample.startswith(_FASTTEXT)):
        raise BadVectors("empty, or not word vectors in GloVe, word2vec, fastText or Magnitude format")
    stream.seek(header.end() if header and text else start)
    with copy.open("wb") as file:
        if text:
            dim = (
                int(header[2]) if header else Counter(len(x.split()) - 1 for x in lines).most_common(1)[0][0]
            )
            count = sum(map(bool, map(file.write, _plain_lines(stream, dim, 1 + bool(header)))))
        else:
            shutil.copyfileobj(stream, file)
            # In a fastText file that is cut off, gensim would wait for ever for the end of a word.
            file.write(b"" if header else b"\0")
            count = min(int(header[1]), file.tell() // max(4 * int(header[2]), 1)) if header else 0
    if header and count != int(header[1]):
        raise BadVectors(f"its header promises {int(header[1]):,} words but it holds {count:,}")
    try:
        if not (text or header):
            table = models.fasttext.load_facebook_vectors(str(copy))
            sizes = len(table.vectors_vocab), table.bucket, table.min_n, table.max_n
            meta["fasttext"] = dict(zip(("first", "buckets", "shortest", "longest"), sizes, strict=True))
            matrices = [table.vectors_vocab, table.vectors_ngrams]
        else:
            load = models.KeyedVectors.load_word2vec_format
            table = load(str(copy), binary=not text, no_header=text, unicode_errors="replace")
            matrices = [table.vectors[: len(table.key_to_index)]]  # a repeated word leaves a row unused
    except MemoryError:
        raise BadVectors("too large for this machine's memory, or its header is damaged") from None
    except (ValueError, EOFError, AssertionError, NotImplementedError, struct.error) as error:
        raise BadVectors(f"damaged, cut off or of a kind that gensim cannot read ({error})") from None
    copy.unlink()
    for matrix, words in zip(matrices, (list(table.key_to_index), []), strict=False):
        yield from ((words[n : n + _BATCH], matrix[n : n + _BATCH]) for n in range(0, len(matrix), _BATCH))


def _plain_lines(stream: IO[bytes], dim: int, first: int) -> Iterator[bytes]:
    """Text as gensim takes it. It stops at the keys with spaces that GloVe's largest table has."""
    for number, line in enumerate(stream, first):
        if fields := line.split():
            key = fields[:-dim]
            if not key or (len(key) > 1 and _DECIMAL.fullmatch(key[-1])):
                raise BadVectors(f"line {number} is not a word with {dim} numbers")
            yield b" ".join([b"_".join(key), *islice(fields, len(key), None)]) + b"\n"


def read_magnitude(path: Path) -> Iterator[Batch]:
    """A Magnitude file is SQLite. It holds unit vectors as whole numbers."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro&immutable=1", uri=True)) as database:
            database.text_factory = lambda key: key.decode("utf-8", "replace")
            form = dict(database.execute("SELECT key, value FROM magnitude_format"))
            if form.get("elmo"):
                raise BadVectors("an ELMo model, not a table of word vectors")
            [(count,)] = database.execute("SELECT count(*) FROM magnitude")
            if count != form["size"]:
                raise BadVectors(f"its header promises {form['size']:,} words but it holds {count:,}")
            columns = ", ".join(f"dim_{i}" for i in range(min(form["dim"], 2**15)))  # SQLite has no more
            cursor = database.execute(f"SELECT CAST(key AS TEXT), {columns} FROM magnitude ORDER BY rowid")
            scale = np.float32(10.0 ** form["precision"])
            while rows := cursor.fetchmany(_BATCH):
                yield [row[0] or "" for row in rows], np.array([row[1:] for row in rows], np.float32) / scale
    except (sqlite3.Error, KeyError, TypeError, ValueError, OverflowError) as error:
        raise BadVectors(f"not a complete Magnitude file ({error})") from None
