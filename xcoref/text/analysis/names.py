"""One use of a name."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from xcoref.core.records.document import Document, Token
from xcoref.text.analysis import words
from xcoref.text.analysis.nouns import plain

Parts = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Name:
    """One use of a name, without titles, articles or a possessive."""

    document: Document
    first: int
    stop: int
    label: str  # the tagger's, or empty
    text: str
    parts: Parts  # its words in lower case, without dots and hyphens

    @cached_property
    def head(self) -> Token:
        """The word that ties the name to its sentence."""
        inside = self.document.tokens[self.first : self.stop]
        return next((t for t in reversed(inside) if not self.first <= t.head < self.stop), inside[-1])

    @property
    def before(self) -> Token | None:
        """The word in front, past the dot of an abbreviation."""
        tokens = self.document.tokens
        i = self.first - 1 - (self.first > 1 and _is_loose_dot(tokens, self.first - 1))
        return tokens[i] if i >= 0 and tokens[i].sentence == tokens[self.first].sentence else None


def _is_loose_dot(tokens: Sequence[Token], i: int) -> bool:
    return tokens[i].text == "." and is_short_title(tokens[i - 1])


def is_short_title(token: Token) -> bool:
    return plain(token) in words.HONORIFICS or plain(token) in words.TITLE_ABBREVIATIONS


def make_name(document: Document, first: int, stop: int, label: str) -> Name:
    tokens = document.tokens[first:stop]
    text = tokens[0].text + "".join(
        " " * (b.start > a.end) + b.text for a, b in zip(tokens, tokens[1:], strict=False)
    )
    return Name(document, first, stop, label, text, _parts(text))


@lru_cache(maxsize=1 << 14)
def _parts(text: str) -> Parts:
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    parts = letters.lower().replace(".", "").replace("&", " and ").replace("-", " ").replace(",", " ").split()
    parts = [bare for part in parts if (bare := part.strip("\"'“”‘’"))]  # Ana "Nita" Ortiz
    return tuple(parts) or (text,)
