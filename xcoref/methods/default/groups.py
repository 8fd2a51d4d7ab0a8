"""S4: people, groups, places and concrete things; and countries and organisations with their agents."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.chains import ChainType
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Link, Partition
from xcoref.methods.cascade.sieve import Levels
from xcoref.methods.default.part_of import PartOfLinker
from xcoref.methods.default.phrase import Phrase
from xcoref.methods.default.phrases import abstract_chains, read_phrases
from xcoref.methods.default.steps import WeighingSieve
from xcoref.text.analysis import words
from xcoref.text.analysis.nouns import plain


@dataclass(frozen=True, kw_only=True)
class Groups(WeighingSieve):
    """Phrases for the same people become one referent; a country or a body then takes in its parts.

    "The guards" join "the officers" if the articles say the same of both, and "Peruvian officials" join Peru.
    """

    name: str = "groups"
    number: str = "S4"
    members: bool = True
    countries: bool = True
    home_country: bool = True

    levels: ClassVar[Levels] = ("referent", "concept")

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        phrases = read_phrases(chains, context)
        if chains.level == "referent":
            yield from self.referents(chains, context, phrases)
        else:
            part_of = PartOfLinker(
                chains, context.analysis, phrases, self.countries, self.home_country, self.members
            )
            yield from part_of.links(phrases, self.matrix)
            actors = [phrase for phrase in phrases if chains.of(phrase.mention).type != ChainType.MISC]
            yield from self.concepts(chains, context, actors)

    def referents(self, chains: Partition, context: Context, phrases: Sequence[Phrase]) -> Iterator[Link]:
        taken = {chains.of(p.mention) for p in phrases if _says_who(p.mention)} - abstract_chains(
            chains, phrases
        )
        entities = [phrase for phrase in phrases if chains.of(phrase.mention) in taken]
        return self._referents(chains, context, entities, "entities")


def _says_who(mention: Candidate) -> bool:
    """An "it" or a "we" without an antecedent could be anything."""
    return not mention.is_pronoun or plain(mention.head) in words.PRONOUN_GENDERS
