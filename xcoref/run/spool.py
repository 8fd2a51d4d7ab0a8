"""Spools topics to a temporary file, so that memory does not grow with the corpus."""

from __future__ import annotations

import json
import os
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, NamedTuple

from xcoref.core.errors import XcorefError
from xcoref.core.records.document import Article, Intake, Topic


class Outline(NamedTuple):
    """What stays in memory of a topic."""

    name: str
    docs: tuple[str, ...]
    characters: int
    place: int  # in the spool's file


class TopicSpool:
    """The file has no name, so the system removes it however the process ends."""

    def __init__(self) -> None:
        self.outlines: dict[str, Outline] = {}
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, _close, self._file)

    def add(self, topic: Topic) -> None:
        record = [[vars(a) | {"meta": dict(a.meta)} for a in topic.articles], [vars(e) for e in topic.intake]]
        try:
            place = self._file.seek(0, os.SEEK_END)
            self._file.write(json.dumps(record).encode() + b"\n")
            self._file.flush()
        except OSError as error:
            raise XcorefError(
                f"{tempfile.gettempdir()}: cannot keep the waiting articles there ({error.strerror}); "
                "set TMPDIR to a folder with room"
            ) from None
        docs = tuple(article.id for article in topic.articles)
        self.outlines[topic.name] = Outline(topic.name, docs, sum(len(a.text) for a in topic.articles), place)

    def __getitem__(self, name: str) -> Topic:
        self._file.seek(self.outlines[name].place)
        articles, intake = json.loads(self._file.readline())
        return Topic(name, tuple(Article(**a) for a in articles), tuple(Intake(**e) for e in intake))

    def __iter__(self) -> Iterator[Topic]:
        return (self[name] for name in self.outlines)

    def __len__(self) -> int:
        return len(self.outlines)


def _close(file: IO[bytes]) -> None:
    with suppress(OSError):  # closing tries a refused write once more
        file.close()
