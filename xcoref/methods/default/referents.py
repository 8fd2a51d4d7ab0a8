"""Divides the concepts that the learned evidence found into referents."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from xcoref.cascade.context import Context
from xcoref.cascade.partition import Cluster, Link, Partition
from xcoref.cascade.sieve import Sieve, sieve_label
from xcoref.methods.default.constraints import binding
from xcoref.methods.default.linkage import LEARNED
from xcoref.methods.default.phrase import Phrase
from xcoref.methods.default.phrases import Phrases
from xcoref.methods.default.steps import WeighingSieve
from xcoref.records.chains import ChainType

# The names that a singular noun of each category can stand for.
_MAY_BE = {"org": ("org", "thing"), "place": ("place",), "thing": ("thing", "org"), "event": ("thing",)}


def find_referents(concepts: Partition, context: Context, sieves: Sequence[Sieve]) -> Partition:
    """Starts again from the names. A person is one referent; the rest join only within their concept."""
    referents = Partition(concepts.mentions, partial(binding, context.analysis, level="referent"), "referent")
    referents.applied, referents.reading = concepts.applied, concepts.reading
    mentions = concepts.mentions
    for merge in concepts.merges:
        left, right = mentions[merge.left], mentions[merge.right]
        if merge.level == "referent" or concepts.of(left).type == ChainType.PERSON_NE:
            referents.apply(merge.sieve, [Link(left, right, merge.rule, merge.score, merge.reason)])
    phrases = context.shared(Phrases).read(concepts)
    for sieve in sieves:
        if isinstance(sieve, WeighingSieve):
            for concept in concepts:
                own = sorted((phrases[m.id] for m in concept.mentions), key=lambda phrase: phrase.mention.id)
                if len({referents.of(mention) for mention in concept.mentions}) > 1:
                    referents.apply(sieve_label(sieve), sieve.referents(referents, context, own))
        elif "concept" in sieve.levels:
            referents.apply(sieve_label(sieve), _described(concepts, referents, phrases))
    for concept in concepts:
        if concept.page:
            referents.set_page(concept.mentions[0], concept.page)
    return referents


def _described(concepts: Partition, referents: Partition, phrases: Sequence[Phrase]) -> Iterator[Link]:
    """Within a concept, "the bureau" joins the name that it most likely means, if that is likely enough."""
    if not concepts.reading:
        return
    options: dict[Phrase, dict[Cluster, list[tuple[float, float, int]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    pairs, named = concepts.reading.pairs, [bool(phrase.traits.bearer) for phrase in phrases]
    for *ends, concept, referent in zip(*(column.tolist() for column in pairs), strict=True):
        if named[ends[0]] != named[ends[1]]:
            noun, name = (phrases[n] for n in sorted(ends, key=named.__getitem__))
            fits = name.traits.category in _MAY_BE.get(noun.traits.category, ())
            if fits and not (noun.is_plural or noun.is_verb) and _together(concepts, noun, name):
                options[noun][referents.of(name.mention)].append(
                    (concept * referent, concept, name.mention.id)
                )
    for noun, names in options.items():
        scores = max(names.values(), key=lambda scores: sum(row[0] for row in scores) / len(scores))
        both, concept = (sum(row[n] for row in scores) / len(scores) for n in (0, 1))
        if both > concept / 2:
            name = concepts.mentions[max(scores)[2]]
            yield Link(name, noun.mention, LEARNED, both, "in their sentences the two read as the very same")


def _together(chains: Partition, a: Phrase, b: Phrase) -> bool:
    return chains.of(a.mention) is chains.of(b.mention)
