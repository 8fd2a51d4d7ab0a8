"""What preprocessing and the sieves are handed."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from xcoref.core.records.document import Document
from xcoref.core.records.evidence import Evidence

if TYPE_CHECKING:
    from xcoref.resources.gazetteer import Gazetteer
    from xcoref.resources.protocols import Embeddings, Linker
    from xcoref.resources.wordnet import WordNet
    from xcoref.text.analysis.topic import Analysis

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Context:
    """One topic's documents, and the resources that sieves may consult."""

    documents: Sequence[Document]
    embeddings: Embeddings
    wordnet: WordNet
    gazetteer: Gazetteer
    linker: Linker
    granularity: str = "concept"
    country: str = ""  # the user's word on whose "the government" is
    given_mentions: bool = False
    evidence: Evidence | None = None
    _shared: dict[Any, Any] = field(default_factory=dict, repr=False)

    def shared(self, build: Callable[..., T], *arguments: Hashable) -> T:
        """``build(*arguments, self)``, computed once a topic, for tables that several sieves need."""
        if (key := (build, *arguments)) not in self._shared:
            self._shared[key] = build(*arguments, self)
        return self._shared[key]

    @cached_property
    def analysis(self) -> Analysis:
        """The topic's names and their entities."""
        from xcoref.text.analysis.topic import Analysis

        return Analysis(self.documents, self.wordnet, self.gazetteer, self.country)
