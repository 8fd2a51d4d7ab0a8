"""What the resolver asks of vectors, linkers and parsers, whoever provides them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from xcoref.core.records.document import Article, Document

if TYPE_CHECKING:
    import numpy as np


class Embeddings(Protocol):
    """Word vectors."""

    name: str  # with its version, for the result
    dim: int

    def __hash__(self) -> int:
        """What is worked out from a table is remembered under it."""

    def __contains__(self, word: str) -> bool:
        """Whether the table holds the word itself."""

    def vector(self, word: str) -> np.ndarray:
        """A float32 unit vector. An unknown word gets one made from its letters."""


class Page(NamedTuple):
    """What a name links to."""

    title: str
    ambiguous: bool = False  # a disambiguation page
    summary: str = ""  # its first sentence


class Linker(Protocol):
    """Names to pages."""

    name: str

    def lookup(self, names: Iterable[str]) -> dict[str, Page]:
        """The page of exactly that title, after redirects. Names without one are left out."""

    def search(self, name: str) -> Page | None:
        """The exact title if it is not ambiguous, else the best suggestion."""


class Parser(Protocol):
    """Articles to documents. An article's parse never depends on the other articles."""

    name: str  # with the model's version

    def parse(self, articles: Sequence[Article]) -> list[Document]: ...
