"""S2: short and long forms of one name."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Link, Partition
from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.default.anchors import Anchors


@dataclass(frozen=True, kw_only=True)
class NameHeads(Sieve):
    """ "Ms. Ortiz" joins "Ana Ortiz", and "WHO" the "World Health Organization", if the topic has both."""

    name: str = "name-heads"
    number: str = "S2"
    short_forms: bool = True

    levels = ("referent",)

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        analysis = context.analysis
        anchors = Anchors(chains, self.matrix)
        named = [(m, t, t.name, t.entity) for m in chains.mentions if (t := analysis.traits(m)).name]
        for mention, traits, name, entity in sorted(named, key=lambda row: -len(row[2].parts)):
            if entity is None or (traits.category == "people" and not traits.plural):
                continue
            if traits.category == "person":
                rule, score = "personal-name", 0.95 if len(name.parts) > 1 else 0.9
            elif name.text.isupper() and len(name.parts) == 1:
                rule, score = "acronym", 0.95
            else:
                rule, score = "name-variant", 0.9
            key = entity if self.short_forms or traits.category == "person" else (entity, len(name.parts))
            yield from anchors.join(key, mention, rule, score, f"both are forms of “{entity.label}”")
