"""The default method's preprocessing: its mentions, joined by a backbone's links."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from xcoref.core.records.candidates import Candidate, make_candidates
from xcoref.core.records.chains import ChainType
from xcoref.core.records.document import Span
from xcoref.methods.backbones.rules import RulesBackbone, pronoun_links, rule_links
from xcoref.methods.cascade.backbone import FIRST_PASS, Backbone, SpanLink, mention_finder
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Link, Partition
from xcoref.methods.default.constraints import Constraints, binding, chain_type
from xcoref.text.analysis.mentions import find_mentions

_SORTS = (
    {ChainType.PERSON_NE, ChainType.PERSON_NN},
    {ChainType.PERSON_NES, ChainType.PERSON_NNS, ChainType.GROUP_NE, ChainType.GROUP},
    {ChainType.COUNTRY_NE, ChainType.COUNTRY},
)


def first_pass(context: Context, given: Sequence[Span] | None, backbone: Backbone | None) -> Partition:
    """A link between different people or countries is refused, which splits the backbone's chain."""
    analysis = context.analysis
    mentions = find_mentions(analysis) if given is None else make_candidates(context.documents, given)
    chains = Partition(mentions, lambda mention: binding(analysis, mention, "referent"), "referent")
    if backbone is None:
        return chains
    trained = not isinstance(backbone, RulesBackbone)
    pronouns = () if trained else pronoun_links(analysis, mentions, context.embeddings)
    chains.apply(FIRST_PASS, rule_links(analysis, mentions, pronouns))
    if trained:
        found = sorted(backbone.resolve(context.documents, given).links, key=lambda link: -link.score)
        links = _aligned(mentions, found)
        chains.apply(FIRST_PASS, (link for link in links if given or _is_reliable(link, chains)))
    return chains


def _is_reliable(link: Link, chains: Partition) -> bool:
    """Pronouns, and people or places within an article. The sieves judge the rest better, seeing it all."""
    sides = chains.of(link.left), chains.of(link.right)
    if any(all(mention.is_pronoun for mention in side.mentions) for side in sides):
        return True
    alike = any(sides[0].type in sort and sides[1].type in sort for sort in _SORTS)
    return alike and link.left.document is link.right.document


def backbone_alone(context: Context, given: Sequence[Span] | None, backbone: Backbone | None) -> Partition:
    """The backbone's own mentions and chains, typed but not constrained."""
    assert backbone is not None
    analysis = context.analysis
    found = backbone.resolve(context.documents, given)
    mentions = make_candidates(context.documents, found.spans if given is None else given)
    chains = Partition(
        mentions, lambda mention: Constraints((), chain_type(analysis.traits(mention))), "referent"
    )
    chains.apply(FIRST_PASS, _aligned(mentions, found.links))
    return chains


def _aligned(mentions: Sequence[Candidate], links: Iterable[SpanLink]) -> Iterator[Link]:
    find = mention_finder(mentions)
    for link in links:
        if (left := find(link.left)) and (right := find(link.right)):
            yield Link(left, right, link.rule, link.score, link.reason)
