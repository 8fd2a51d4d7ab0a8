"""An example of a sieve of your own."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import xcoref


@dataclass(frozen=True, kw_only=True)
class SameQuote(xcoref.Sieve):
    """Where two outlets print the same words, the mentions in them are the same too."""

    name: str = "same-quote"
    min_words: int = 8  # of the text that starts at the mention

    def __call__(self, chains: Any, context: Any) -> Iterator[xcoref.Link]:
        first: dict[tuple[str, ...], Any] = {}
        for mention in chains.mentions:
            words = mention.document.text[mention.start : mention.start + 400].split()[: self.min_words]
            if len(words) == self.min_words:
                earlier = first.setdefault((mention.text, *words), mention)
                if self.matrix.allows(chains.of(earlier).type, chains.of(mention).type):
                    yield xcoref.Link(earlier, mention, "same-quote", 0.9, "the same words follow both")
