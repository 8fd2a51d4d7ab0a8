"""The result of resolving one topic."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from xcoref.records.chains import Chain, Mention, Merge, Suggestion
from xcoref.records.document import Article, Intake
from xcoref.records.judgement import Judgement


@dataclass(frozen=True, repr=False)
class Result:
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

    def __repr__(self) -> str:
        return f"<Result {self.topic!r}: {len(self.articles)} articles, {len(self.chains)} chains>"
