"""Labels that a sentence applies: "called the plan a sham", "described as a hero", "she is a fraud"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from xcoref.core.records.document import Document, Token
from xcoref.text.analysis import words
from xcoref.text.analysis.descriptions import subjects
from xcoref.text.analysis.nouns import plain
from xcoref.text.analysis.titles import equated, is_denied, negates
from xcoref.text.analysis.verb_labels import label_heads

_NOUNS = ("NOUN", "PROPN")
_RELATIVE = ("WP", "WDT")


class Label(NamedTuple):
    target: Token  # the head of the phrase that is labelled
    label: Token
    rule: str  # called, is, beside or fronted; or denied, where the sentence says that it does not apply


def denials(found: Mapping[Document, Sequence[Label]]) -> dict[tuple[Document, int], list[tuple[str, str]]]:
    """By each head's position: a sentence that denies a label, and the head's part in it."""
    marks = defaultdict(list)
    for document, own in found.items():
        for target, label, _ in (one for one in own if one.rule == "denied"):
            for part, head in ("target", target), ("label", label):
                marks[document, head.i].append((f"denial at {label.i} of {document.id}", part))
    return dict(marks)


def labels(document: Document) -> Iterator[Label]:
    """A list of labels gives one for each: "a liar and a cheat"."""
    for token in document.tokens:
        if token.pos in ("VERB", "AUX"):
            found = _of_verb(document, token)
        elif token.pos == "NOUN" or token.dep == "appos":
            found = _beside(document, token)
        else:
            continue
        for target, label, rule in found:
            listed = document.children(label.i, "conj") if rule != "beside" else []
            denied = [noun for noun in document.children(label.i, "appos") if is_denied(document, noun)]
            for noun in (label, *listed, *denied):
                if noun.pos in _NOUNS and noun.i != target.i:
                    contrary = is_denied(document, noun) or _is_negated(document, token, noun)
                    yield Label(target, noun, "denied" if contrary else rule)


def _is_negated(document: Document, verb: Token, noun: Token) -> bool:
    """ "Is not a hero but a fraud" denies only the first. "Denied that she is a spy" denies it too."""
    if verb.pos not in ("VERB", "AUX"):
        return False
    if verb.dep == "ccomp" and document.tokens[verb.head].lemma == "deny":
        return not document.children(verb.head, "neg")
    contrast = noun.dep == "conj" and any(plain(t) == "but" for t in document.children(noun.head, "cc"))
    return not contrast and any(negates(document, t) for t in document.children(verb.i, "neg"))


def _of_verb(document: Document, verb: Token) -> Iterator[Label]:
    if document.children(verb.i, "expl"):
        return
    if verb.lemma in ("be", "become", "remain"):
        unreal = any(
            t.tag in ("MD", "TO") or plain(t) in ("if", "whether") for t in document.children(verb.i)
        )
        for target in () if unreal else subjects(document, verb)[:1]:
            yield from (Label(target, noun, "is") for noun in document.children(verb.i, "attr"))
    elif verb.lemma in words.LABELLING_AS and (labelled := _labelled(document, verb)):
        # The name in "a network called Tarn" is nobody's label, but it stands for the same thing.
        names = (
            document.children(verb.i, "oprd") if verb.dep == "acl" and verb.lemma in words.LABELLING else []
        )
        for noun in dict.fromkeys((*label_heads(document, verb), *names)):
            yield Label(labelled, noun, "called")
    if verb.lemma in words.LABELLING:  # a small clause, in which the labelled phrase is the subject
        for noun in document.children(verb.i, "ccomp", "oprd"):
            yield from (Label(target, noun, "called") for target in document.children(noun.i, "nsubj"))


def _labelled(document: Document, verb: Token) -> Token | None:
    """The object of a verb of naming, wherever it stands: "whom he called", "was called", "referred to X"."""
    objects = document.children(verb.i, "dative", "dobj", "nsubjpass")
    for prep in document.children(verb.i, "prep") if verb.lemma == "refer" else ():
        objects += document.children(prep.i, "pobj") if plain(prep) == "to" else []
    if verb.dep in ("relcl", "acl") and all(t.tag in _RELATIVE for t in objects):
        return document.tokens[verb.head]
    if not objects and verb.tag == "VBN" and verb.dep == "advcl":  # "Seen as a hero, Ortiz..."
        objects = subjects(document, verb)
    return objects[0] if objects and objects[0].tag not in _RELATIVE else None


def _beside(document: Document, head: Token) -> Iterator[Label]:
    """An apposition between common nouns, or a description that opens the sentence before its subject."""
    tokens = document.tokens
    opener = tokens[document.sentences[head.sentence].start]
    if head.pos == "NOUN" and plain(opener) in ("a", "an") and opener.head == head.i:
        end = next((t for t in tokens[head.i : head.i + 12] if t.text == ","), None)
        after = tokens[end.i + 1 : end.i + 6] if end else ()
        subject = next((t for t in after if t.dep in ("nsubj", "nsubjpass", "appos")), None)
        verbless = end and all(t.tag not in ("VBD", "VBZ", "VBP") for t in tokens[head.i : end.i])
        if subject and verbless and subject.tag in ("NNP", "PRP"):
            yield Label(subject, head, "fronted")
    if head.dep == "appos" and head.tag == "NN" and document.children(head.i, "det", "poss"):
        yield from (
            Label(other, head, "beside") for other, _ in equated(document, head) if other.i == head.head
        )
