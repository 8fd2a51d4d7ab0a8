"""Part of S3: a label joins the phrase that its sentence applies it to."""

from __future__ import annotations

from collections.abc import Iterator

from xcoref.core.records.chains import ChainType
from xcoref.methods.cascade.partition import Link, MarkLabel, Partition
from xcoref.resources.matrices import TypeMatrix
from xcoref.text.analysis.topic import Analysis

_RULES = {
    "called": ("applied-label", 0.8, "the sentence calls one the other"),
    "is": ("predicate", 0.6, "the sentence says that one is the other"),
    "fronted": ("fronted-description", 0.8, "the sentence opens by describing its subject"),
    "beside": ("apposition", 0.6, "the text sets one beside the other"),
}
_PERSONS = (ChainType.PERSON_NE, ChainType.PERSON_NN)


def applied_links(analysis: Analysis, chains: Partition, matrix: TypeMatrix) -> Iterator[Link | MarkLabel]:
    """A label is marked as one, and so draws no other use of its word into the chain."""
    at = {(mention.document, mention.head.i): mention for mention in chains.mentions}
    at |= {(m.document, name.head.i): m for m in chains.mentions if (name := analysis.traits(m).name)}
    for document in analysis.documents:
        for found in analysis.labels[document]:
            target, label = at.get((document, found.target.i)), at.get((document, found.label.i))
            if found.rule == "denied" or not target or not label or (traits := analysis.traits(label)).entity:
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
                yield MarkLabel(label)
