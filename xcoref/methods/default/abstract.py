"""S5: events and abstract entities."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from xcoref.cascade.context import Context
from xcoref.cascade.partition import Link, Partition
from xcoref.methods.default.phrases import Phrases
from xcoref.methods.default.steps import WeighingSieve


@dataclass(frozen=True, kw_only=True)
class Abstract(WeighingSieve):
    """Events join by their trigger, participants, time and place.

    "Acme bought Bolt" joins "the purchase of Bolt", but not "Crane bought Delta".
    """

    name: str = "abstract"
    number: str = "S5"

    levels = ("referent", "concept")

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        reader = context.shared(Phrases)
        if chains.level == "referent":
            taken = set(filter(reader.is_abstract, chains))
            phrases = [
                p for p in reader.read(chains) if chains.of(p.mention) in taken and not p.mention.is_pronoun
            ]
            yield from self.referents(chains, context, phrases, "events")
        else:
            types = self.matrix.types
            taken = {c for c in chains if c.type in types and not all(m.is_pronoun for m in c.mentions)}
            yield from self.concepts(
                chains, context, [p for p in reader.read(chains) if chains.of(p.mention) in taken]
            )
