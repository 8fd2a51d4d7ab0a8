"""Invented topics with known parses and known vectors, so that each rule can be tested alone."""

import re
from dataclasses import replace

import numpy as np
import pytest

from xcoref.core.config import Settings
from xcoref.core.records.candidates import make_candidates
from xcoref.core.records.document import Article, Document, Entity, Span, Token
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Link, Partition
from xcoref.methods.cascade.sieve import run_cascade
from xcoref.methods.configure import build_method
from xcoref.methods.paper.preprocessing.chain_types import Typer
from xcoref.methods.paper.preprocessing.names import Names
from xcoref.resources.gazetteer import load_gazetteer
from xcoref.resources.wordnet import load_wordnet

CLOSED = {"the": ("DET", "DT"), "a": ("DET", "DT"), "he": ("PRON", "PRP"), "they": ("PRON", "PRP")}


class Vectors:
    """Words in one of the ``alike`` lists have the cosine ``cosine``; all other pairs have 0."""

    name, dim = "toy", 256

    def __init__(self, alike=(), cosine=0.8):
        self.theme = {word: n for n, words in enumerate(alike) for word in words.lower().split()}
        self.cosine, self.axis = cosine, {}

    def __contains__(self, word):
        return word.lower() in self.theme

    def vector(self, word):
        word = word.lower()
        vector = np.zeros(self.dim, dtype=np.float32)
        vector[self.axis.setdefault(word, 16 + len(self.axis))] = np.sqrt(1 - self.cosine * (word in self))
        if word in self:
            vector[self.theme[word]] = np.sqrt(self.cosine)
        return vector


def make_document(phrases):
    """One phrase a sentence. The last word is the head, ``~`` marks an adjective, ``[PERSON Ivo]`` a name,
    and what follows a comma is an apposition."""
    text, tokens, entities, spans = "", [], [], []
    for sentence, phrase in enumerate(phrases):
        start, first_head = len(text), None
        for part in phrase.split(", "):
            words = []
            for label, name, word in re.findall(r"\[(\w+) ([^]]+)]|(\S+)", part):
                first = len(tokens) + len(words)
                words += [(w, label) for w in (name or word).split()]
                if label:
                    entities.append(Entity(first, len(tokens) + len(words), label))
            head = len(tokens) + len(words) - 1
            for word, label in words:
                adjective, word = word.startswith("~"), word.lstrip("~")
                plural = word.endswith("s") and label not in ("GPE", "PERSON")
                noun = ("PROPN", "NNP") if word[0].isupper() else ("NOUN", "NN")
                pos, tag = CLOSED.get(word, ("ADJ", "JJ") if adjective else (noun[0], noun[1] + "S" * plural))
                dep, parent = "det" if pos == "DET" else "amod" if adjective else "compound", head
                if len(tokens) == head:
                    dep, parent = ("ROOT", head) if first_head is None else ("appos", first_head)
                lemma, at = word.removesuffix("s") if plural else word, len(text)
                tokens.append(
                    Token(
                        len(tokens), word, at, at + len(word), lemma, pos, tag, dep, parent, label, sentence
                    )
                )
                text += word + " "
            first_head = head if first_head is None else first_head
        spans.append(Span("d", start, len(text) - 1))
    return Document(Article("d", text), tuple(tokens), tuple(entities)), spans


def make_context(documents, vectors=None, linker=None):
    return Context(
        documents, vectors or Vectors(), load_wordnet(), load_gazetteer(), linker or load_gazetteer()
    )


class Story:
    """Each argument is a starting chain, with ``|`` between its mentions."""

    def __init__(self, *chains, alike=(), cosine=0.8, linker=None, pages=(), kinds=()):
        chains = [chain.split(" | ") for chain in chains]
        document, spans = make_document([phrase for chain in chains for phrase in chain])
        self.context = make_context([document], Vectors(alike, cosine), linker)
        spans = [s._replace(kind=kind) for s, kind in zip(spans, kinds or [None] * len(spans), strict=True)]
        mentions = make_candidates([document], spans)
        self.chains = Partition(
            mentions, Typer(mentions, Names([document], load_gazetteer()), load_wordnet())
        )
        self.firsts, rest = [], iter(mentions)
        for chain in chains:
            first, *others = [next(rest) for _ in chain]
            self.chains.apply("first pass", [Link(first, other, "test", 0.9, "given") for other in others])
            self.firsts.append(first)
        for first, page in zip(self.firsts, pages, strict=False):
            self.chains.set_page(first, page)

    def run(self, number, method="paper", granularity="concept", **changes):
        [sieve] = build_method(Settings(method=method, sieves=number, granularity=granularity)).sieves
        run_cascade([replace(sieve, **changes)], self.chains, self.context)
        return self

    @property
    def groups(self):
        """Which of the starting chains are now together, by their positions."""
        found = {}
        for n, first in enumerate(self.firsts):
            found.setdefault(self.chains.of(first), []).append(n)
        return list(found.values())

    @property
    def merges(self):
        texts = [mention.text for mention in self.chains.mentions]
        return [
            (m.rule, texts[m.left], texts[m.right]) for m in self.chains.merges if m.sieve != "first pass"
        ]

    @property
    def rules(self):
        return [rule for rule, _, _ in self.merges]

    def cluster(self, n=0):
        return self.chains.of(self.firsts[n])

    def phrase(self, n=0):
        return self.cluster(n).profile.phrase(self.firsts[n])


@pytest.fixture
def story():
    return Story


@pytest.fixture
def context():
    return make_context


@pytest.fixture
def document():
    return make_document
