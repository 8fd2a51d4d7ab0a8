"""The lemma baseline."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from xcoref.core.records.candidates import Candidate
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Link, Partition
from xcoref.methods.cascade.sieve import Sieve


@dataclass(frozen=True, kw_only=True)
class SameLemma(Sieve):
    """Mentions merge when their heads have the same lemma, whatever its case."""

    name: str = "same-lemma"
    number: str = "L1"

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        types = [chains.of(mention).type for mention in chains.mentions]
        firsts: dict[str, list[Candidate]] = {}
        for mention in chains.mentions:
            lemma = (mention.head.lemma or mention.head.text).lower()
            for first in firsts.setdefault(lemma, []):
                own, other = chains.of(mention), chains.of(first)
                if self.matrix.allows(types[first.id], types[mention.id]) and chains.may_merge(other, own):
                    yield Link(first, mention, "same-head-lemma", 1.0, f"both are headed by “{lemma}”")
                    break
            else:
                firsts[lemma].append(mention)
