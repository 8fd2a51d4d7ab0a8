"""What S4 and S5 share: their thresholds, and the steps that weigh evidence at each level."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from xcoref.cascade.context import Context
from xcoref.cascade.partition import Link, Partition
from xcoref.cascade.sieve import Sieve
from xcoref.methods.default.clustering import Clustering, Step
from xcoref.methods.default.phrases import Phrase
from xcoref.methods.default.weights import weights

_MIN_EVIDENCE, _WORDNET_WEIGHT = 0.8, 0.3  # the values at which the weights hold as they stand


@dataclass(frozen=True, kw_only=True)
class WeighingSieve(Sieve):
    synonyms: bool = True
    marks: bool = True
    min_evidence: float = _MIN_EVIDENCE
    context_weight: float = 1.0
    wordnet_weight: float = _WORDNET_WEIGHT

    def referents(
        self, chains: Partition, context: Context, phrases: Sequence[Phrase], sort: str
    ) -> Iterator[Link]:
        """Join phrases with one head word, then those in other words."""
        clustering = Clustering(chains, self.matrix, phrases)
        word = "trigger" if sort == "events" else "head"
        yield from clustering.by_word(self._step(f"same-{word}", "same-word", self.marks, tuned=False))
        # Mentions that the user chose are about the story. Among all phrases, most like words are chance.
        if self.synonyms and context.given_mentions:
            yield from clustering.by_meaning(self._step(f"like-{word}", f"other-words-{sort}", self.marks))

    def concepts(self, chains: Partition, context: Context, phrases: Sequence[Phrase]) -> Iterator[Link]:
        """Join whole referents, which may differ in number or in their owner."""
        if self.synonyms:
            step = self._step("like-words", "concept", marks=False)
            yield from Clustering(chains, self.matrix, phrases).by_meaning(step)

    def _step(self, rule: str, name: str, marks: bool, tuned: bool = True) -> Step:
        table = dict(weights()[name])
        threshold = table.pop("threshold") + tuned * (self.min_evidence - _MIN_EVIDENCE)
        scales = {
            "shared_context": self.context_weight,
            "related_senses": self.wordnet_weight / _WORDNET_WEIGHT,
        }
        return Step(rule, {name: w * scales.get(name, 1) for name, w in table.items()}, threshold, marks)
