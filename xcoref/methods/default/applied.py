"""Part of S3: a label joins the phrase that its sentence applies it to."""

from __future__ import annotations

from collections.abc import Iterator

from xcoref.analysis.story.analysis import StoryAnalysis
from xcoref.cascade.partition import Link, Partition
from xcoref.records.candidates import Candidate
from xcoref.records.chains import ChainType
from xcoref.records.wording import wording
from xcoref.resources.matrices import TypeMatrix

_RULES = {
    "called": ("applied-label", 0.8, "the sentence calls one the other"),
    "is": ("predicate", 0.6, "the sentence says that one is the other"),
    "fronted": ("fronted-description", 0.8, "the sentence opens by describing its subject"),
    "beside": ("apposition", 0.6, "the text sets one beside the other"),
}
_PERSONS = (ChainType.PERSON_NE, ChainType.PERSON_NN)


def applied_links(analysis: StoryAnalysis, chains: Partition, matrix: TypeMatrix) -> Iterator[Link]:
    """A label is recorded in ``chains.applied``, and draws no other use of its word into the chain."""
    at = {(mention.document, mention.head.i): mention for mention in chains.mentions}
    at |= {(m.document, name.head.i): m for m in chains.mentions if (name := analysis.traits(m).name)}
    for document in analysis.documents:
        for found in analysis.labels[document]:
            target, label = at.get((document, found.target.i)), at.get((document, found.label.i))
            if found.rule == "denied" or not target or not label or (traits := analysis.traits(label)).bearer:
                continue
            chain, own = chains.of(target), chains.of(label)
            if chain is not own:
                human = chain.type in _PERSONS
                # "The goal is peace" and "her priority is the budget" equate nothing with a name.
                stated = found.rule == "called" or (
                    (human or traits.category != "person")
                    and (traits.description.determiner == "indefinite" or traits.category == "person")
                )
                if not stated or len(own) > 3 or all(mention.is_pronoun for mention in chain.mentions):
                    continue
                if matrix.allows(chain.type, own.type):
                    yield Link(target, label, *_RULES[found.rule])
            if chains.of(label) is chains.of(target):
                chains.applied.add(label)
    yield from _echoes(chains, matrix)


def _echoes(chains: Partition, matrix: TypeMatrix) -> Iterator[Link]:
    """Other articles repeat a label of several words without saying again whom it is for."""
    said: dict[str, list[Candidate]] = {}
    for label in sorted(chains.applied, key=lambda mention: mention.id):
        if " " in (words := wording(label.text)) and any(t.dep in ("amod", "prep") for t in label.tokens):
            said.setdefault(words, []).append(label)
    for mention in chains.mentions:
        uses = said.get(wording(mention.text), []) if len(chains.of(mention)) == 1 else []
        if len({chains.of(use) for use in uses}) == 1:
            first = uses[0]
            if matrix.allows(chains.of(first).type, chains.of(mention).type):
                yield Link(first, mention, "repeated-label", 0.6, "a label that another sentence applies")
            if chains.of(first) is chains.of(mention):
                chains.applied.add(mention)
