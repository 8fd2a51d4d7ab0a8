"""Part of S5: the labels that someone in the text puts on a thing or a person."""

from __future__ import annotations

from collections.abc import Iterator

from xcoref.candidates import Candidate
from xcoref.clusters import Link, Partition
from xcoref.document import Token
from xcoref.resources.matrices import TypeMatrix
from xcoref.sieves.refined.phrases import Cast

_NAMING = frozenset({"call", "label", "dub", "brand", "term", "deem", "name", "nickname"})
_NAMING_AS = _NAMING | {"describe", "know", "dismiss", "denounce", "characterize", "portray", "hail", "slam", "decry"}
_LARGEST_LABEL = 4  # mentions


def join_labels(chains: Partition, cast: Cast, matrix: TypeMatrix) -> Iterator[Link]:
    """ "She called the inquiry a witch hunt." This runs last, so that a label cannot bridge two concepts."""
    at = {(m.document, m.head.i): m for m in chains.mentions}
    for label in chains.mentions:
        for head in _labelled(label):
            if (mention := at.get((label.document, head.i))) and not label.is_pronoun:
                own, other = chains.of(label), chains.of(mention)
                heads = {cast.analysis.traits(m).lemma for m in own.mentions[:_LARGEST_LABEL]}
                small = len(own) <= _LARGEST_LABEL and len(own) < len(other) and len(heads) == 1
                if small and matrix.allows(own.type, other.type):
                    yield Link(mention, label, "called-so", 0.6, "the text reports that it is called so")


def _labelled(label: Candidate) -> list[Token]:
    """The head of what ``label`` is put on."""
    document, head = label.document, label.head
    parent = document.tokens[head.head]
    if label.is_verb:
        return []
    if head.dep == "oprd" and parent.lemma in _NAMING:
        verb = parent
    elif head.dep == "pobj" and parent.text == "as" and document.tokens[parent.head].lemma in _NAMING_AS:
        verb = document.tokens[parent.head]
    else:
        return []
    if document.children(verb.i, "neg"):
        return []
    return [document.tokens[verb.head]] if verb.dep == "acl" else document.children(verb.i, "dobj", "nsubjpass")
