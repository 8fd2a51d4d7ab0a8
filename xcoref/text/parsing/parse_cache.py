"""Parses kept on disk, keyed by the text and by everything that shaped the parse.

An entry is one file of compressed JSON, replaced atomically, so that several runs can share the cache.
"""

from __future__ import annotations

import hashlib
import json
import logging
import re
import zlib
from collections.abc import Sequence
from pathlib import Path

from xcoref.core import atomic
from xcoref.core.records.document import Article, Document, Entity, Token
from xcoref.resources.protocols import Parser
from xcoref.text.parsing.inserts import inserts

log = logging.getLogger(__name__)

FOLDER = "parses"  # within the user's cache
FORMAT_VERSION = 1
# Entries are written after each batch, so an interrupted run keeps nearly all that it parsed.
_BATCH = 16


class CachedParser:
    """Asks ``parser`` only for the texts that ``root`` does not hold.

    ``version`` stands for whatever else shapes a parse: the library, and our conversion of its output.
    """

    def __init__(self, parser: Parser, version: str, root: Path) -> None:
        self.name = parser.name
        self._parser = parser
        digest = _digest(f"{FORMAT_VERSION} {parser.name} {version}")
        self.folder = root / f"{re.sub(r'[^A-Za-z0-9_.]+', '-', parser.name)}-{digest[:10]}"
        self._writable = True

    def __contains__(self, article: Article) -> bool:
        try:
            return self._path(article).is_file()
        except OSError:
            return False

    def parse(self, articles: Sequence[Article]) -> list[Document]:
        found = {n: document for n, article in enumerate(articles) if (document := self._read(article))}
        missing = [n for n in range(len(articles)) if n not in found]
        for first in range(0, len(missing), _BATCH):
            batch = missing[first : first + _BATCH]
            for n, document in zip(batch, self._parser.parse([articles[n] for n in batch]), strict=True):
                found[n] = document
                self.store(document)
        return [found[n] for n in range(len(articles))]

    def _path(self, article: Article) -> Path:
        key = _digest(article.text + "".join(map(str, inserts(article.text))))  # they shape the parse too
        return self.folder / key[:2] / f"{key[2:]}.json.z"

    def _read(self, article: Article) -> Document | None:
        path = self._path(article)
        try:
            return decode(path.read_bytes(), article)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError) as error:
            log.warning("the cached parse of %s is damaged (%s: %s); parsing again", article.id, path, error)
            return None

    def store(self, document: Document) -> None:
        if not self._writable:
            return
        path = self._path(document.article)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            atomic.write_bytes(path, encode(document))
        except OSError as error:
            self._writable = False
            log.warning(
                "cannot write to the cache %s (%s); going on without it. Set XCOREF_CACHE to move it",
                self.folder.parent,
                error.strerror or error,
            )


def encode(document: Document) -> bytes:
    """A parse without its article. Tokens are stored by column, which compresses and loads fastest."""
    record = {
        "format_version": FORMAT_VERSION,
        "text": _digest(document.text),
        "tokens": list(zip(*document.tokens, strict=True)),
        "entities": document.entities,
    }
    return zlib.compress(json.dumps(record, separators=(",", ":")).encode(), 1)


def decode(data: bytes, article: Article) -> Document:
    """The parse of ``article`` in ``data``. Raises ValueError if zlib's checksum or the text's is wrong."""
    try:
        record = json.loads(zlib.decompress(data))
        if (record["format_version"], record["text"]) != (FORMAT_VERSION, _digest(article.text)):
            raise ValueError("it holds another text or format")
        tokens = tuple(map(Token._make, zip(*record["tokens"], strict=True)))
        return Document(article, tokens, tuple(map(Entity._make, record["entities"])))
    except (zlib.error, KeyError, TypeError) as error:
        raise ValueError("it is cut short or altered") from error


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:40]
