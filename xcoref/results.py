"""The results that a program holds: a story's or a corpus's, with the ways to save and to tabulate them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from xcoref.errors import InputError
from xcoref.records import result as records
from xcoref.records.chains import Chain, Mention
from xcoref.records.document import Article, Intake
from xcoref.records.manifest import read_manifest
from xcoref.records.wording import plural, wording


class _Tables:
    def to_dataframe(
        self,
        table: str = "mentions",
        *,
        by: str | Iterable[str] = "outlet",
        voice: str = "both",
        listed: bool = False,
        granularity: str = "concept",
        layout: str | None = None,
    ) -> Any:
        """A pandas DataFrame of mentions, chains, referents, wordings, labels, articles or inputs.

        The keywords are the flags of ``xcoref export``: ``to_dataframe("labels", by="group", voice="own")``.
        """
        from xcoref.writing.notebook import to_dataframe
        from xcoref.writing.selection import Selection

        return to_dataframe(Selection(*self._stories(), voice, listed, granularity), table, by, layout)

    def _stories(self) -> tuple[Iterable[records.Result], bool]:
        """The stories, and whether they are a corpus's."""
        raise NotImplementedError


class Result(records.Result, _Tables):
    """Every chain of a story, largest first, with the articles and the reasons for each merge."""

    def chain_of(self, mention: Mention) -> Chain:
        """The chain that holds one of this result's mentions."""
        if mention not in self._chains:
            raise InputError(f"{mention!r} is not a mention of this result")
        return self._chains[mention]

    def article_of(self, mention: Mention) -> Article:
        """The article of one of this result's mentions, with its outlet, group and date."""
        self.chain_of(mention)
        return self._articles[mention.doc]

    def wording_of(self, mention: Mention) -> str:
        """The wording under which a mention is counted: "caravan" for "The Caravan’s"."""
        return wording(mention.text)

    def label_of(self, mention: Mention) -> str:
        """A mention's label: "illegal immigrant" for "11 million illegal immigrants". A pronoun has none."""
        from xcoref.study.labels import label

        return label(mention)

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write chains.json, mentions.csv and report.html into ``folder``."""
        from xcoref.writing import save

        save(self, folder)

    def correct(self, corrections: Sequence[Mapping[str, Any]]) -> Result:
        """A corrected copy. A correction may name this result's own chains, referents and mentions.

        For example: ``result.correct([{"action": "merge", "chain": small, "into": large}])``.
        """
        from xcoref.corrections.naming import correct
        from xcoref.study.coding import recode

        given = [corrections] if isinstance(corrections, Mapping) else corrections
        return public(recode(correct(self, given)))

    def _stories(self) -> tuple[Iterable[records.Result], bool]:
        return [self], False

    def _repr_html_(self) -> str:
        from xcoref.writing.notebook import notebook_html

        return notebook_html(self)

    @cached_property
    def _chains(self) -> dict[Mention, Chain]:
        return {mention: chain for chain in self.chains for mention in chain.mentions}

    @cached_property
    def _articles(self) -> dict[str, Article]:
        return {article.id: article for article in self.articles}


def public(result: records.Result) -> Result:
    values = {f.name: getattr(result, f.name) for f in fields(result)}
    values["unedited"] = result.unedited and public(result.unedited)
    return Result(**values)


@dataclass(frozen=True, repr=False)
class CorpusResult(_Tables):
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
        from xcoref.config import unknown
        from xcoref.writing import load

        if topic not in self.topics:
            raise InputError(unknown("topic", topic, self.topics[:20]))
        return public(load(self.folder / topic))

    def _stories(self) -> tuple[Iterable[records.Result], bool]:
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
