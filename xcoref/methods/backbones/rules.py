"""The `rules` backbone: repeated names, titles, appositions and pronouns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from xcoref.core.records.candidates import Candidate, make_candidates
from xcoref.core.records.document import Document, Span
from xcoref.methods.backbones.pronouns import PronounResolver
from xcoref.methods.cascade.backbone import FirstPass, SpanLink
from xcoref.resources.gazetteer import Gazetteer
from xcoref.resources.wordnet import WordNet
from xcoref.text.analysis.mentions import find_mentions
from xcoref.text.analysis.titles import equated
from xcoref.text.analysis.topic import Analysis, analyse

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
        analysis = analyse(documents, self._wordnet, self._gazetteer)
        candidates = find_mentions(analysis) if mentions is None else make_candidates(documents, mentions)
        return FirstPass([c.span for c in candidates], list(rule_links(analysis, candidates)))


def rule_links(
    analysis: Analysis, mentions: Sequence[Candidate], pronouns: bool = True
) -> Iterator[SpanLink]:
    """The links among ``mentions``, surest first."""
    yield from _repeated_names(analysis, mentions)
    for _, group in groupby(mentions, key=lambda mention: mention.document):
        in_document = list(group)
        yield from _appositions(analysis, in_document)
        if pronouns:
            yield from PronounResolver(analysis, in_document).links()


def _repeated_names(analysis: Analysis, mentions: Sequence[Candidate]) -> Iterator[SpanLink]:
    first: dict[object, Candidate] = {}
    for mention in mentions:
        traits = analysis.traits(mention)
        if traits.name and traits.entity:
            # "A Democrat" is not "the Democrats", nor the last Democrat named.
            if traits.entity.category == "people" and not traits.plural:
                continue
            earlier = first.setdefault((traits.entity, traits.name.parts, mention.kind), mention)
            if earlier is not mention:
                yield SpanLink(earlier.span, mention.span, "same-name", 1.0, "the same name")


def _appositions(analysis: Analysis, mentions: Sequence[Candidate]) -> Iterator[SpanLink]:
    named = {name: m for m in reversed(mentions) if (name := analysis.traits(m).name)}
    at = {mention.head.i: mention for mention in mentions}
    for mention in mentions:
        traits = analysis.traits(mention)
        if traits.titled in named:
            titles = analysis.titles[traits.titled]
            rule = next(t.rule for t in titles if t.description is traits.description)
            yield SpanLink(named[traits.titled].span, mention.span, rule, 0.95, _REASONS[rule])
        elif mention.head.dep == "appos" and traits.category == "person" and not traits.name:
            # Between plurals an apposition mostly names a part: "refugees, many of them children".
            other = at.get(mention.head.head)
            equal = any(head.i == mention.head.head for head, _ in equated(mention.document, mention.head))
            if (
                other
                and equal
                and analysis.traits(other).category == "person"
                and not analysis.traits(other).name
            ):
                yield SpanLink(other.span, mention.span, "apposition", 0.8, _REASONS["apposition"])
