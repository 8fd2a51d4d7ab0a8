"""The result of a corpus, whose stories stay on disk until they are asked for."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from xcoref.core.config import unknown
from xcoref.core.errors import InputError
from xcoref.core.records.document import Intake
from xcoref.core.records.manifest import read_manifest
from xcoref.core.records.result import Result, Tables
from xcoref.core.records.wording import plural


@dataclass(frozen=True, repr=False)
class CorpusResult(Tables):
    """What a run over a corpus left in ``folder``. Iterating loads each finished topic's result in turn."""

    folder: Path
    topics: tuple[str, ...]  # the finished ones; each is a subfolder
    resumed: tuple[str, ...]  # those among them that an earlier run had finished
    failed: Mapping[str, str]  # the other topics, each with the cause
    left_out: tuple[Intake, ...]  # inputs that could not be used
    warnings: Mapping[str, tuple[str, ...]]  # of the finished topics that have any
    unjudged: Mapping[str, str] = field(default_factory=dict)  # topics on which the judge failed, and why

    def __iter__(self) -> Iterator[Result]:
        return (self[topic] for topic in self.topics)

    def __getitem__(self, topic: str) -> Result:
        from xcoref.writing import load

        if topic not in self.topics:
            raise InputError(unknown("topic", topic, self.topics[:20]))
        return load(self.folder / topic)

    def _stories(self) -> tuple[Iterable[Result], bool]:
        return self, True

    def __len__(self) -> int:
        return len(self.topics)

    def __repr__(self) -> str:
        return f"<CorpusResult {os.fspath(self.folder)!r}: {plural(len(self.topics), 'topic')}>"


def corpus_in(folder: Path, topics: tuple[str, ...], resumed: tuple[str, ...] = ()) -> CorpusResult:
    receipt = read_manifest(folder).receipt
    lost = tuple(Intake(**entry) for entry in receipt.get("left_out", ()))
    warnings = {topic: tuple(texts) for topic, texts in receipt.get("warnings", {}).items()}
    return CorpusResult(
        folder, topics, resumed, receipt.get("failed", {}), lost, warnings, receipt.get("unjudged", {})
    )
