"""S5 under strict identity: events and abstract entities, by trigger, participants, time and place."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from xcoref.cascade.context import Context
from xcoref.cascade.partition import Link, Partition
from xcoref.cascade.sieve import Sieve
from xcoref.methods.default.identity.likeness import Likeness
from xcoref.methods.default.identity.linkage import Linkage
from xcoref.methods.default.identity.readings import Reader
from xcoref.methods.default.identity.reasons import Reasons
from xcoref.methods.default.identity.vocabulary import Vocabulary


@dataclass(frozen=True, kw_only=True)
class Abstract(Sieve):
    """ "Acme bought Bolt" joins "the purchase of Bolt", but not "Crane bought Delta"."""

    name: str = "abstract"
    number: str = "S5"
    synonyms: bool = True
    marks: bool = True
    min_evidence: float = 0.8
    context_weight: float = 1.5

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        reader = context.shared(Reader)
        taken = set(filter(reader.is_abstract, chains))
        readings = reader.events(mention for mention in chains.mentions if chains.of(mention) in taken)
        linkage = Linkage(chains, self.matrix, readings, self.marks)
        reasons = Reasons(context.shared(Vocabulary), "trigger")
        yield from linkage.by_word(_same_trigger, reasons.same_word)
        if self.synonyms:
            yield from linkage.by_meaning(self._like_trigger, reasons.like_words, context.embeddings.dim)

    def _like_trigger(self, pairs: Likeness) -> np.ndarray:
        """Words that share sentences, as "killed" and "injured" do, name different events."""
        evidence = pairs.words + self.context_weight * pairs.pooled_context
        return evidence - pairs.sentences - pairs.vagueness - self.min_evidence


def _same_trigger(pairs: Likeness) -> np.ndarray:
    return pairs.mean_context - pairs.sentence_pairs - pairs.vagueness / 2
