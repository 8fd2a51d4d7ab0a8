"""What S4 and S5 share: their thresholds, and the steps that weigh evidence at each level."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Link, Partition
from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.default.clustering import Clustering, Step
from xcoref.methods.default.constraints import Mark
from xcoref.methods.default.marks import phrase_marks
from xcoref.methods.default.phrase import Phrase
from xcoref.methods.default.weights import weights

_MIN_EVIDENCE, _WORDNET_WEIGHT = 0.8, 0.3  # the values at which the weights hold as they stand
_LOG_ODDS = 5  # for each unit of min_evidence


@dataclass(frozen=True, kw_only=True)
class WeighingSieve(Sieve):
    synonyms: bool = True
    marks: bool = True
    min_evidence: float = _MIN_EVIDENCE
    context_weight: float = 1.0
    wordnet_weight: float = _WORDNET_WEIGHT

    def referents(self, chains: Partition, context: Context, phrases: Sequence[Phrase]) -> Iterator[Link]:
        """Join those of ``phrases`` that are this sieve's and name the very same thing."""
        raise NotImplementedError

    def _referents(
        self, chains: Partition, context: Context, phrases: Sequence[Phrase], sort: str
    ) -> Iterator[Link]:
        """Join phrases with one head word, then those in other words."""
        word = "trigger" if sort == "events" else "head"
        marks = partial(_all_marks, context) if self.marks else _no_marks
        same_word = self._step(f"same-{word}", "same-word", marks, tuned=False)
        # Mentions that the user chose are about the story. Among all phrases, most like words are chance.
        if context.given_mentions:
            clustering = Clustering(chains, self.matrix, phrases)
            yield from clustering.by_word(same_word, lambda phrase: phrase.key)
            if self.synonyms:
                yield from clustering.by_meaning(self._step(f"like-{word}", f"other-words-{sort}", marks))
        else:
            named = {chains.of(phrase.mention) for phrase in phrases if phrase.traits.entity}
            unnamed = [phrase for phrase in phrases if chains.of(phrase.mention) not in named]
            yield from Clustering(chains, self.matrix, unnamed).by_word(same_word, _use)

    def concepts(self, chains: Partition, context: Context, phrases: Sequence[Phrase]) -> Iterator[Link]:
        """Join whole referents, which may differ in number or date, unless the story contrasts them."""
        if self.synonyms:
            step = self._step("like-words", "concept", _contrasts if self.marks else _no_marks)
            step = replace(
                step, threshold=step.threshold - context.given_mentions * weights()["given"]["concept"]
            )
            yield from Clustering(chains, self.matrix, phrases).by_meaning(step)

    def _step(
        self, rule: str, name: str, marks: Callable[[Phrase], Iterable[Mark]], tuned: bool = True
    ) -> Step:
        table = dict(weights()[name])
        threshold = table.pop("threshold") + tuned * _LOG_ODDS * (self.min_evidence - _MIN_EVIDENCE)
        scales = {
            "shared_context": self.context_weight,
            "related_senses": self.wordnet_weight / _WORDNET_WEIGHT,
        }
        return Step(rule, {name: w * scales.get(name, 1) for name, w in table.items()}, threshold, marks)


def _use(phrase: Phrase) -> Hashable:
    """In raw text, "the vote" is one thing and "voted" or "votes" may be any other."""
    return phrase.key, phrase.mention.is_verb, phrase.traits.plural


def _all_marks(context: Context, phrase: Phrase) -> Iterable[Mark]:
    return (*phrase_marks(phrase, context), *phrase.contrasts)


def _contrasts(phrase: Phrase) -> Iterable[Mark]:
    return phrase.contrasts


def _no_marks(phrase: Phrase) -> Iterable[Mark]:
    return ()
