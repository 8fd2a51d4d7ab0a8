"""The `rules` backbone: repeated names, titles, appositions and pronouns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby

from xcoref.core.records.candidates import Candidate, make_candidates
from xcoref.core.records.document import Document, Span
from xcoref.methods.backbones.genders import likely_genders
from xcoref.methods.backbones.pronouns import PronounResolver
from xcoref.methods.backbones.speakers import with_speakers
from xcoref.methods.cascade.backbone import FirstPass, SpanLink
from xcoref.methods.cascade.partition import Link
from xcoref.resources.gazetteer import Gazetteer
from xcoref.resources.protocols import Embeddings
from xcoref.resources.wordnet import WordNet
from xcoref.text.analysis.mentions import find_mentions
from xcoref.text.analysis.titles import equated
from xcoref.text.analysis.topic import Analysis

_REASONS = {
    "title": "the title stands in front of the name",
    "apposition": "the text sets one beside the other",
    "copula": "the text says that one is the other",
}


class RulesBackbone:
    """First-pass coreference that needs no model and no labelled data."""

    name = "rules"

    def __init__(self, wordnet: WordNet, gazetteer: Gazetteer) -> None:
        self._wordnet = wordnet
        self._gazetteer = gazetteer

    def resolve(self, documents: Sequence[Document], mentions: Sequence[Span] | None) -> FirstPass:
        analysis = Analysis(documents, self._wordnet, self._gazetteer)
        found = find_mentions(analysis) if mentions is None else make_candidates(documents, mentions)
        links = [
            SpanLink(link.left.span, link.right.span, link.rule, link.score, link.reason)
            for link in rule_links(analysis, found, pronoun_links(analysis, found))
        ]
        return FirstPass([m.span for m in found], links)


def rule_links(analysis: Analysis, mentions: Sequence[Candidate], pronouns: Iterable[Link]) -> Iterator[Link]:
    """The links among ``mentions``, surest first: names, appositions, ``pronouns`` and speakers."""
    appositions = (link for own in _by_document(mentions) for link in _appositions(analysis, own))
    return with_speakers(
        analysis, mentions, chain(_repeated_names(analysis, mentions), appositions, pronouns)
    )


def pronoun_links(
    analysis: Analysis, mentions: Sequence[Candidate], vectors: Embeddings | None = None
) -> Iterator[Link]:
    """With ``vectors``, first names hint at genders."""
    genders = likely_genders(analysis, mentions, vectors)
    for own in _by_document(mentions):
        yield from PronounResolver(analysis, own, genders).links()


def _by_document(mentions: Sequence[Candidate]) -> Iterator[list[Candidate]]:
    return (list(group) for _, group in groupby(mentions, key=lambda mention: mention.document))


def _repeated_names(analysis: Analysis, mentions: Sequence[Candidate]) -> Iterator[Link]:
    first: dict[object, Candidate] = {}
    for mention in mentions:
        traits = analysis.traits(mention)
        if traits.name and traits.entity:
            # "A Democrat" is not "the Democrats", nor the last Democrat named.
            if traits.entity.category == "people" and not traits.plural:
                continue
            earlier = first.setdefault((traits.entity, traits.name.parts, mention.kind), mention)
            if earlier is not mention:
                yield Link(earlier, mention, "same-name", 1.0, "the same name")


def _appositions(analysis: Analysis, mentions: Sequence[Candidate]) -> Iterator[Link]:
    named = {name: m for m in reversed(mentions) if (name := analysis.traits(m).name)}
    at = {mention.head.i: mention for mention in mentions}
    for mention in mentions:
        traits = analysis.traits(mention)
        if traits.titled in named:
            titles = analysis.titles[traits.titled]
            rule = next(t.rule for t in titles if t.description is traits.description)
            yield Link(named[traits.titled], mention, rule, 0.95, _REASONS[rule])
        elif mention.head.dep == "appos" and traits.category == "person" and not traits.name:
            # Between plurals an apposition mostly names a part: "refugees, many of them children".
            other = at.get(mention.head.head)
            equal = any(head.i == mention.head.head for head, _ in equated(mention.document, mention.head))
            if other and equal and (own := analysis.traits(other)).category == "person" and not own.name:
                yield Link(other, mention, "apposition", 0.8, _REASONS["apposition"])
