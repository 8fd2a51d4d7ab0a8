"""Divides the concepts that the learned evidence found into referents."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from xcoref.core.records.chains import ChainType
from xcoref.core.records.evidence import PairScores
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Cluster, Link, Partition
from xcoref.methods.cascade.sieve import Sieve, sieve_label
from xcoref.methods.default.constraints import binding
from xcoref.methods.default.linkage import Linkage
from xcoref.methods.default.phrase import Phrase
from xcoref.methods.default.phrases import read_phrases
from xcoref.methods.default.steps import WeighingSieve

SAME = 0.25  # the mean probability from which two chains of one concept name the very same thing
_BODIES, _PLACES = {ChainType.GROUP, ChainType.GROUP_NE}, {ChainType.COUNTRY, ChainType.COUNTRY_NE}


def find_referents(concepts: Partition, context: Context, sieves: Sequence[Sieve]) -> Partition:
    """Starts again from the names. A person is one referent; the rest join only within their concept."""
    referents = Partition(concepts.mentions, partial(binding, context.analysis, level="referent"), "referent")
    referents.applied, referents.reading = concepts.applied, concepts.reading
    mentions = concepts.mentions
    custom = {  # a user's sieve joins referents too, unless it runs last and the chains are concepts
        sieve_label(sieve)
        for n, sieve in enumerate(sieves)
        if not sieve.levels and (context.granularity == "identity" or any(s.levels for s in sieves[n:]))
    }
    for merge in concepts.merges:
        left, right = mentions[merge.left], mentions[merge.right]
        if (
            merge.level == "referent"
            or merge.sieve in custom
            or concepts.of(left).type == ChainType.PERSON_NE
        ):
            referents.apply(merge.sieve, [Link(left, right, merge.rule, merge.score, merge.reason)])
    phrases = read_phrases(concepts, context)
    for sieve in sieves:
        if isinstance(sieve, WeighingSieve):
            for concept in concepts:
                own = sorted((phrases[m.id] for m in concept.mentions), key=lambda phrase: phrase.mention.id)
                if len({referents.of(mention) for mention in concept.mentions}) > 1:
                    referents.apply(sieve_label(sieve), sieve.referents(referents, context, own))
        elif "concept" in sieve.levels:
            referents.apply(sieve_label(sieve), _described(concepts, referents, phrases))
    for mention, page in concepts.pages.items():
        referents.set_page(mention, page)
    return referents


def _described(concepts: Partition, referents: Partition, phrases: Sequence[Phrase]) -> Iterator[Link]:
    """Within a concept, "the bureau" joins the body, place or named thing that it most likely means."""
    if not (reading := concepts.reading):
        return
    pairs, concept = reading.pairs, np.array([concepts.of(mention).id for mention in concepts.mentions])
    single = np.array(
        [not p.is_verb and (p.named or not p.is_plural) and p.sort != "person" for p in phrases]
    )
    kept = (concept[pairs.left] == concept[pairs.right]) & single[pairs.left] & single[pairs.right]
    same = PairScores(*(column[kept] for column in pairs._replace(concept=pairs.concept * pairs.referent)))

    def admits(a: Cluster, b: Cluster) -> bool:
        types, named = (
            {a.type, b.type},
            [any(phrases[m.id].traits.entity for m in c.mentions) for c in (a, b)],
        )
        return types <= _BODIES or (sum(named) == 1 and (types == _PLACES or ChainType.MISC in types))

    for link in Linkage(referents, replace(reading, pairs=same)).links(SAME, admits):
        yield link._replace(reason="in their sentences the two read as the very same")
