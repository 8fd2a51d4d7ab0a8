"""The result of resolving one topic."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from xcoref.chains import Chain, Mention, Merge
from xcoref.document import Article, Intake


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

    @property
    def mentions(self) -> list[Mention]:
        """Every mention, in the order of its id: by article, then by position."""
        return sorted((m for chain in self.chains for m in chain.mentions), key=lambda m: m.id)

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write chains.json, mentions.csv and report.html into ``folder``."""
        from xcoref.writing import save

        save(self, folder)

    def to_dataframe(self) -> Any:
        """The rows of mentions.csv as a pandas DataFrame."""
        from xcoref.writing import to_dataframe

        return to_dataframe(self)

    def _repr_html_(self) -> str:
        from xcoref.writing import notebook_html

        return notebook_html(self)

    def __repr__(self) -> str:
        return f"<Result {self.topic!r}: {len(self.articles)} articles, {len(self.chains)} chains>"
