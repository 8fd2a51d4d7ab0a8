"""S3 to S5 with the learned evidence: each merges the chains that its matrix admits, likeliest first.

Mentions that the user chose are all about the story, and can be long paraphrases that the scorer has
never seen. So with those the bar is lower, and S4 and S5 go on to weigh the rules' evidence for what is left.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from statistics import fmean

from xcoref.core.records.chains import ChainType
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Cluster, Decision, Link, Partition
from xcoref.methods.default.abstract import Abstract
from xcoref.methods.default.constraints import NAMED, Constraints
from xcoref.methods.default.contrasts import DOUBTFUL
from xcoref.methods.default.descriptions import Descriptions
from xcoref.methods.default.groups import Groups
from xcoref.methods.default.linkage import Linkage
from xcoref.methods.default.part_of import PartOfLinker, needs_no_country
from xcoref.methods.default.phrases import read_phrases

# The mean probability that two chains need. It grows with the smaller one, since fusing two established
# concepts misleads more than leaving them apart. It also grows with the larger one until that is
# established: the labels cover main concepts only, so the scorer underrates the links of minor ones.
BAR, SMALLER, LARGER, ESTABLISHED = 0.14, 0.12, 0.095, 8
LOADED = 0.08  # taken off where the smaller chain praises or blames: a missed label is lost to the finding
GIVEN = 0.3  # the share of the bar that holds where the user chose the mentions
USUAL = 600  # mentions in a story. In a longer one, a chain's size counts as in one of this length
SURE = 0.15  # added in S3, which goes first and must leave doubtful descriptions to S4 and S5
PLAUSIBLE = 0.05  # below this, a title or a label that the parse shows is taken for a wrong parse
CONTRASTED = 0.05  # added where the story contrasts two chains in a way that is often misread

Admits = Callable[[Cluster, Cluster], bool]


@dataclass(frozen=True, kw_only=True)
class LearnedDescriptions(Descriptions):
    """After the titles and labels that sentences state, any description can join a name."""

    levels = ("referent", "concept")

    def __call__(self, chains: Partition, context: Context) -> Iterator[Decision]:
        if chains.level == "referent":
            plausible = _plausible(chains)
            yield from (d for d in self.stated(chains, context) if not isinstance(d, Link) or plausible(d))
            return

        def admits(a: Cluster, b: Cluster) -> bool:
            types = {a.type, b.type}
            if ChainType.COUNTRY_NE in types and types.isdisjoint((ChainType.COUNTRY, ChainType.MISC)):
                return False  # what acts for a country is for S4
            wanted = self.titles if ChainType.PERSON_NE in types else self.short_names
            return wanted and (a.type in NAMED) != (b.type in NAMED) and self.matrix.allows(a.type, b.type)

        raised = SURE + self.min_evidence - Descriptions.min_evidence
        yield from _merges(chains, context, raised, admits, marks=True)


@dataclass(frozen=True, kw_only=True)
class LearnedGroups(Groups):
    levels = ("concept",)

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        phrases = read_phrases(chains, context)
        homeless = [phrase for phrase in phrases if not phrase.traits.entity and needs_no_country(phrase)]
        if context.country and self.countries and self.home_country:  # the user's word is no matter of odds
            states = [p for p in phrases if p.traits.entity and p.traits.entity.relation == "country"]
            yield from PartOfLinker(chains, context.analysis, phrases).links(states + homeless, self.matrix)
        barred = set() if self.home_country else {phrase.mention for phrase in homeless}
        words = _same_words(chains, context, self.synonyms)

        def admits(a: Cluster, b: Cluster) -> bool:
            types = a.type, b.type
            if ChainType.COUNTRY_NE in types:
                wanted = self.countries and barred.isdisjoint(b.mentions if a.type in NAMED else a.mentions)
            else:
                wanted = self.members or ChainType.GROUP_NE not in types
            # A thing waits for S5, where other things compete for it.
            return wanted and ChainType.MISC not in types and self.matrix.allows(*types) and words(a, b)

        yield from _merges(chains, context, self.min_evidence - Groups.min_evidence, admits, self.marks)
        if context.given_mentions:
            yield from super().__call__(chains, context)


@dataclass(frozen=True, kw_only=True)
class LearnedAbstract(Abstract):
    levels = ("concept",)

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        words = _same_words(chains, context, self.synonyms)

        def admits(a: Cluster, b: Cluster) -> bool:
            return self.matrix.allows(a.type, b.type) and words(a, b)

        raised = self.min_evidence - Abstract.min_evidence
        yield from _merges(chains, context, raised, admits, self.marks)
        if context.given_mentions:
            yield from super().__call__(chains, context)


def _merges(
    chains: Partition, context: Context, raised: float, admits: Admits, marks: bool
) -> Iterator[Link]:
    """With ``marks``, what the story contrasts stays apart, however alike it reads."""
    if not (reading := chains.reading):
        return
    scale = min(USUAL / max(len(chains.mentions), 1), 1)

    share, loaded = GIVEN if context.given_mentions else 1, (1 - reading.tones[:, 0]).tolist()

    @cache
    def tone(chain: Cluster, _size: int) -> float:
        return fmean(loaded[mention.id] for mention in chain.mentions if not mention.is_pronoun)

    def bar(a: Cluster, b: Cluster) -> float:
        few, many = sorted((a, b), key=lambda chain: (linkage.sizes[chain], chain.id))
        small, large = (1 + (linkage.sizes[chain] - 1) * scale for chain in (few, many))
        usual = BAR + SMALLER * math.log(small) + LARGER * math.log(min(large, ESTABLISHED))
        return share * max(usual - LOADED * tone(few, len(few)), BAR) + raised

    contrasts = {chain: Constraints() for chain in chains}
    for phrase in read_phrases(chains, context) if marks else ():
        contrasts[chains.of(phrase.mention)].absorb(Constraints(phrase.contrasts))

    def allowed(a: Cluster, b: Cluster) -> bool:
        if (margin := linkage.mean(a, b) - bar(a, b)) < 0 or not admits(a, b):
            return False
        return all(
            margin >= CONTRASTED and kind.startswith(DOUBTFUL) for kind in contrasts[a].clashes(contrasts[b])
        )

    linkage = Linkage(chains, reading)
    for link in linkage.links(share * BAR + raised, allowed):
        contrasts[chains.of(link.left)].absorb(contrasts.pop(chains.of(link.right)))
        yield link


def _plausible(chains: Partition) -> Callable[[Link], bool]:
    """Refuses a stated link that the scores put down to a wrong parse. Pronouns have no scores."""
    if not (reading := chains.reading):
        return bool
    likely = reading.pairs.concept >= PLAUSIBLE
    pairs = set(zip(reading.pairs.left[likely].tolist(), reading.pairs.right[likely].tolist(), strict=True))

    def plausible(link: Link) -> bool:
        ends = tuple(sorted((link.left.id, link.right.id)))
        scored = (reading.blocks[ends[0]] == reading.blocks[ends[1]]).any() and not link.left.is_pronoun
        return ends in pairs or not scored

    return plausible


def _same_words(chains: Partition, context: Context, synonyms: bool) -> Admits:
    """Without ``synonyms``, two chains must have one usual head word."""
    phrases = read_phrases(chains, context)

    def usual(chain: Cluster) -> str:
        return Counter(phrases[m.id].key for m in chain.mentions if not m.is_pronoun).most_common(1)[0][0]

    return lambda a, b: synonyms or usual(a) == usual(b) != ""
