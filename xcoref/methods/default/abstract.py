"""S5: events and abstract entities."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Link, Partition
from xcoref.methods.cascade.sieve import Levels
from xcoref.methods.default.phrase import Phrase
from xcoref.methods.default.phrases import abstract_chains, read_phrases
from xcoref.methods.default.steps import WeighingSieve


@dataclass(frozen=True, kw_only=True)
class Abstract(WeighingSieve):
    """Events join by their trigger, participants, time and place.

    "Acme bought Bolt" joins "the purchase of Bolt", but not "Crane bought Delta".
    """

    name: str = "abstract"
    number: str = "S5"

    levels: ClassVar[Levels] = ("referent", "concept")

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        phrases = read_phrases(chains, context)
        if chains.level == "referent":
            yield from self.referents(chains, context, phrases)
        else:
            types = self.matrix.types
            taken = {c for c in chains if c.type in types and not all(m.is_pronoun for m in c.mentions)}
            yield from self.concepts(chains, context, [p for p in phrases if chains.of(p.mention) in taken])

    def referents(self, chains: Partition, context: Context, phrases: Sequence[Phrase]) -> Iterator[Link]:
        taken = abstract_chains(chains, phrases)
        events = [p for p in phrases if chains.of(p.mention) in taken and not p.mention.is_pronoun]
        return self._referents(chains, context, events, "events")
