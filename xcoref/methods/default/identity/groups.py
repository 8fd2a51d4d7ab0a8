"""S4 under strict identity: people, bodies, places, times and things."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from xcoref.analysis import words
from xcoref.analysis.nouns import plain
from xcoref.cascade.context import Context
from xcoref.cascade.partition import Link, Partition
from xcoref.cascade.sieve import Sieve
from xcoref.methods.default.identity.likeness import Likeness
from xcoref.methods.default.identity.linkage import Linkage
from xcoref.methods.default.identity.names import name_links
from xcoref.methods.default.identity.readings import Reader
from xcoref.methods.default.identity.reasons import Reasons
from xcoref.methods.default.identity.vocabulary import Vocabulary
from xcoref.records.candidates import Candidate


@dataclass(frozen=True, kw_only=True)
class Groups(Sieve):
    """ "The guards" join "the officers" if the articles say the same of both, but never "the prison"."""

    name: str = "groups"
    number: str = "S4"
    short_forms: bool = True
    synonyms: bool = True
    marks: bool = True
    min_evidence: float = 0.8
    context_weight: float = 1.5
    name_similarity: float = 0.4
    article_bonus: float = 0.1

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        reader = context.shared(Reader)
        taken = {c for c in chains if not reader.is_abstract(c) and any(map(_says_who, c.mentions))}
        mentions = [mention for mention in chains.mentions if chains.of(mention) in taken]
        if self.short_forms:
            yield from name_links(context.analysis, chains, self.matrix, mentions)
        linkage = Linkage(chains, self.matrix, reader.entities(mentions), self.marks)
        reasons = Reasons(context.shared(Vocabulary), "head")
        yield from linkage.by_word(_same_head, reasons.same_word)
        if self.synonyms:
            yield from linkage.by_meaning(self._like_head, reasons.like_words, context.embeddings.dim)

    def _like_head(self, pairs: Likeness) -> np.ndarray:
        """A name has no vector, so it is taken to be somewhat like any word of its sort."""
        alike = np.maximum(pairs.words, self.name_similarity * (pairs.named & pairs.one_sort))
        support = self.context_weight * pairs.pooled_context + self.article_bonus * pairs.one_article
        return alike + support - pairs.sentences - self.min_evidence


def _same_head(pairs: Likeness) -> np.ndarray:
    return pairs.mean_context - pairs.sentence_pairs


def _says_who(mention: Candidate) -> bool:
    """An "it" or a "we" without an antecedent could be anything."""
    word = plain(mention.head)
    return not mention.is_pronoun or word in words.MALE_PRONOUNS or word in words.FEMALE_PRONOUNS
