"""The sieve that a configuration can define without code."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from xcoref.core.errors import InputError
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Link, Partition
from xcoref.methods.cascade.sieve import Sieve


@dataclass(frozen=True, kw_only=True)
class SameWords(Sieve):
    """Joins the chains in which a mention's head is, or ends, one of ``words``: "levee", "sea wall"."""

    words: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not all(isinstance(word, str) and word.strip() for word in self.words):
            raise InputError(f"the words of the sieve {self.name} must be words or phrases, in quotes")

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        wanted = [tuple(phrase.lower().split()) for phrase in self.words]
        first = None
        for mention in chains.mentions:
            before = [t.text.lower() for t in mention.tokens if t.i < mention.head.i]
            forms = [(*before, head.lower()) for head in (mention.head.text, mention.head.lemma)]
            if any(form[-len(phrase) :] == phrase for form in forms for phrase in wanted):
                if first is None and chains.of(mention).type in self.matrix.types:
                    first = mention
                elif first and self.matrix.allows(chains.of(first).type, chains.of(mention).type):
                    yield Link(first, mention, "listed-words", 1.0, f"both are on the list {self.name!r}")
