"""The result of resolving one topic.

Its methods save, correct and tabulate it for users' programs. They import those later parts when called.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from xcoref.core.errors import InputError
from xcoref.core.records.chains import Chain, Mention, Merge, Suggestion
from xcoref.core.records.document import Article, Intake
from xcoref.core.records.judgement import Judgement
from xcoref.core.records.wording import wording


class Tables:
    """What a story and a corpus both offer."""

    def to_dataframe(
        self,
        table: str = "mentions",
        *,
        by: str | Iterable[str] = "outlet",
        voice: str = "both",
        listed: bool = False,
        granularity: str = "concept",
        layout: str | None = None,
        concept: str | Iterable[str] = (),
        only: str | Iterable[str] = (),
        words: str | Iterable[str] = (),
    ) -> Any:
        """A pandas DataFrame of a table such as mentions, chains, labels, tone or speakers.

        The keywords are the flags of ``xcoref export``: ``to_dataframe("labels", by="group", voice="own")``.
        """
        from xcoref.study.selection import Selection
        from xcoref.writing.notebook import to_dataframe

        concepts = [concept] if isinstance(concept, str) else list(concept)
        chosen = Selection(*self._stories(), voice, listed, granularity, concepts, by, only, words, layout)
        return to_dataframe(chosen, table)

    def save_chart(
        self,
        path: str | os.PathLike[str],
        table: str = "labels",
        *,
        concept: str = "",
        by: str | Iterable[str] = "outlet",
        voice: str = "both",
        listed: bool = False,
        granularity: str = "concept",
        only: str | Iterable[str] = (),
        words: str | Iterable[str] = (),
    ) -> None:
        """Write a chart of one concept's "labels" or "tone" as SVG, PDF or PNG, by the ending of ``path``."""
        from xcoref.study.selection import Selection
        from xcoref.writing.figures import save_chart

        concepts = [concept] if concept else []
        save_chart(
            Selection(*self._stories(), voice, listed, granularity, concepts, by, only, words), table, path
        )

    def _stories(self) -> tuple[Iterable[Result], bool]:
        """The stories, and whether they are a corpus's."""
        raise NotImplementedError


@dataclass(frozen=True, repr=False)
class Result(Tables):
    """Every chain of a topic, largest first, with the articles and the reasons for each merge."""

    topic: str
    articles: tuple[Article, ...]
    chains: tuple[Chain, ...]
    merges: tuple[Merge, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    models: Mapping[str, str] = field(default_factory=dict)
    intake: tuple[Intake, ...] = ()
    warnings: tuple[str, ...] = ()
    judgement: Judgement | None = None
    # The result as the sieves left it, kept once the judge or the user has changed a chain.
    unedited: Result | None = field(default=None, compare=False)
    suggestions: tuple[Suggestion, ...] = ()  # from the learned evidence, likeliest first

    @property
    def mentions(self) -> list[Mention]:
        """Every mention, in the order of its id: by article, then by position."""
        return sorted((m for chain in self.chains for m in chain.mentions), key=lambda m: m.id)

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
        from xcoref.edits.corrections.naming import correct
        from xcoref.study.coding import recode

        given = [corrections] if isinstance(corrections, Mapping) else corrections
        return recode(correct(self, given))

    def _stories(self) -> tuple[Iterable[Result], bool]:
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

    def __repr__(self) -> str:
        return f"<Result {self.topic!r}: {len(self.articles)} articles, {len(self.chains)} chains>"
