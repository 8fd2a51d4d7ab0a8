"""S5: events and abstract entities."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from xcoref.cascade.context import Context
from xcoref.cascade.partition import Link, Partition
from xcoref.cascade.sieve import Sieve
from xcoref.methods.default.refined.families import Family, Term, find_families
from xcoref.methods.default.refined.instances import link_family
from xcoref.methods.default.refined.phrases import Cast, Phrase
from xcoref.methods.default.refined.rest import cluster_rest
from xcoref.records.chains import ChainType

_TYPES = frozenset({ChainType.MISC, ChainType.COUNTRY})
_DERIVED_SENSES = 3


@dataclass(frozen=True, kw_only=True)
class Abstract(Sieve):
    """Head words form families, parties split each family, and the rare rest is clustered."""

    name: str = "abstract"
    number: str = "S5"
    min_evidence: float = 1.0
    context_weight: float = 1.0
    wordnet_weight: float = 0.3
    derivations: bool = True
    participants: bool = True
    max_distance: float = 0.4

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        cast = Cast(chains, context.analysis)
        types = _TYPES & self.matrix.types
        phrases = cast.phrases(types)
        nouns = self._families([p for p in phrases if not p.is_verb], context)
        verbs = self._families([p for p in phrases if p.is_verb], context)
        if self.derivations:
            _nominalise(verbs, nouns, cast, context)
        marks = attrgetter("parties") if self.participants else None
        for family in nouns + verbs:
            yield from link_family(family, marks, chains, self.matrix)
        if self.max_distance:
            yield from cluster_rest(chains, cast, context.embeddings, types, self.matrix, self.max_distance)

    def _families(self, phrases: Sequence[Phrase], context: Context) -> list[Family]:
        terms: dict[tuple[str, str, str], Term] = {}
        for phrase in phrases:
            key = phrase.said.lemma, "n", ""
            if phrase.is_verb:
                key = phrase.said.lemma, "v", phrase.object()
            elif phrase.is_vague:  # "the tax thing" is about tax, and "a thing" about nothing
                if not phrase.said.modifiers or phrase.said.determiner != "definite":
                    continue
                key = phrase.said.modifiers[-1], "n", ""
            terms.setdefault(key, Term(*key)).phrases.append(phrase)
        weights = self.context_weight, self.wordnet_weight
        return find_families(list(terms.values()), context, self.min_evidence, *weights)


def _nominalise(verbs: Sequence[Family], nouns: Sequence[Family], cast: Cast, context: Context) -> None:
    """Move "met with Ortiz" into the family of "meeting", if a meeting has one of its words or parties."""
    noun_terms = {term.lemma: (term, family) for family in nouns for term in family}
    known = {id(f): {k for t in f for p in t.phrases for k in (*p.parties, *p.content)} for f in nouns}
    for verb in (term for family in verbs for term in family):
        derived = [
            noun_terms[lemma]
            for lemma, pos in sorted(context.wordnet.derivations(verb.lemma, "v", _DERIVED_SENSES))
            if pos == "n" and lemma in noun_terms and cast.analysis.nouns.category(lemma) != "person"
        ]
        if derived:
            noun, family = max(derived, key=lambda pair: len(pair[0].phrases))
            moved = [p for p in verb.phrases if not known[id(family)].isdisjoint((*p.parties, *p.content))]
            verb.phrases = sorted(set(verb.phrases) - set(moved), key=hash)
            reason = f"“{verb.lemma}” is the verb of “{noun.lemma}”, with a word or a party in common"
            family.append(Term(verb.lemma, "v", verb.object, moved, "verb-and-noun", 0.7, reason))
