"""What the parse and the names say of a story's phrases, as numbers for the pair scorer.

No feature holds a word: each says what a phrase is like, or what two phrases share.
"""

from __future__ import annotations

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np

from xcoref.core.records.candidates import Candidate
from xcoref.core.records.document import Document
from xcoref.core.records.evidence import FeatureBlock
from xcoref.core.records.wording import wording
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Partition
from xcoref.methods.default.pairs import as_bag, products
from xcoref.methods.default.part_of import PartOfLinker
from xcoref.methods.default.phrase import Phrase
from xcoref.methods.default.phrases import read_phrases
from xcoref.methods.default.vocabulary import Vocabulary
from xcoref.text.analysis import words
from xcoref.text.analysis.entities import NamedEntity
from xcoref.text.quotations.speakers import Speakers

_CATEGORIES = ("person", "people", "org", "place", "time", "event", "thing")
_DETERMINERS = ("definite", "demonstrative", "possessed", "indefinite")
_RELATIONS = ("country", "demonym", "capital", "seat", "institution", "region", "city")
_ROLES = ("nsubj", "nsubjpass", "dobj", "pobj", "poss", "compound", "appos", "attr", "conj", "ROOT")
PLAIN, KEYS = 50, 18  # the lengths of a phrase's rows
_USUAL_ARTICLES = 4  # counts are scaled to a story of this many, so that a larger one looks the same
# The bags whose cosine is a feature. Where two are named, one phrase's first meets the other's second.
OVERLAPS = (
    *(("content",), ("participants",), ("owners",), ("context",), ("senses",), ("words",), ("sentence",)),
    *(("nearby",), ("kinds", "head"), ("members", "head"), ("content", "head"), ("participants", "name")),
    *(("wording",), ("vector",)),
)


class Features:
    """Of the phrases that are no pronouns, in the order of their ids."""

    def __init__(self, chains: Partition, context: Context) -> None:
        self._chains, self._analysis = chains, context.analysis
        self._vocabulary = context.shared(Vocabulary)
        everything = read_phrases(chains, context)
        phrases = [phrase for phrase in everything if not phrase.mention.is_pronoun]
        self.mentions = [phrase.mention for phrase in phrases]
        self._vote = cache(PartOfLinker(chains, context.analysis, everything).vote)
        self._quotation = cache(Speakers(context.analysis, chains.mentions).holding)
        self._labels = {
            (d, token.i): (d, label.target.i, label.label is token, label.rule)
            for d, found in context.analysis.labels.items()
            for label in found
            if label.rule != "denied"
            for token in (label.target, label.label)
        }
        self._counts = Counter(key for p in phrases for key in (_head(p), wording(p.mention.text)))
        self._spread = Counter(head for head, _ in {(_head(p), p.mention.document) for p in phrases})
        self._articles = {document: n for n, document in enumerate(context.documents)}
        self._names: dict[tuple[Document, int], list[Hashable]] = defaultdict(list)
        self._named = {chains.of(p.mention): p.traits.entity for p in phrases if p.traits.entity}
        for mention in chains.mentions:
            if entity := self._named.get(chains.of(mention)):
                self._names[mention.document, mention.head.sentence].append(entity)
        self._inner = {
            inner
            for n, outer in enumerate(self.mentions)
            for inner in itertools.takewhile(outer.holds, self.mentions[n + 1 : n + 9])
        }
        self._places = np.array([self._place(mention) for mention in self.mentions], np.int64)
        self._plains = np.array([self._plain(phrase) for phrase in phrases], np.float32)
        self._numbers = _numbered([self._keys(phrase) for phrase in phrases])
        self._bags = self._bags_of(phrases)

    def block(self, rows: np.ndarray) -> FeatureBlock:
        tables, chosen = np.empty((len(OVERLAPS), len(rows), len(rows)), np.float32), rows.tolist()
        for n, names in enumerate(OVERLAPS):
            sides = [list(map(self._bags[name].__getitem__, chosen)) for name in names]
            table = products(sides[0], sides[-1])
            tables[n] = table if len(sides) == 1 else np.maximum(table, table.T)
        return FeatureBlock(self._plains[rows], self._numbers[rows], self._places[rows], tables)

    def _place(self, mention: Candidate) -> tuple[int, ...]:
        return self._articles[mention.document], mention.head.sentence, mention.first, mention.stop

    def _plain(self, phrase: Phrase) -> list[float]:
        mention, traits, description = phrase.mention, phrase.traits, phrase.description
        label = self._labels.get((mention.document, mention.head.i), (None, None, False, ""))
        vote, scale = self._vote(phrase), _USUAL_ARTICLES / max(len(self._articles), _USUAL_ARTICLES)
        return [
            *_one_hot(_CATEGORIES, traits.category),
            *_one_hot(_DETERMINERS, description.determiner),
            *_one_hot(_RELATIONS, traits.entity and traits.entity.relation),
            *_one_hot(_ROLES, mention.head.dep),
            *(bool(traits.entity), bool(traits.titled), traits.located, traits.plural, mention.is_verb),
            *(label[2] and label[3] == "called", label[2] and label[3] != "called", mention in self._inner),
            *(bool(self._quotation(mention)), mention.text[0].isupper(), bool(description.numbers)),
            *(bool(phrase.owners), bool(vote), vote.score if vote else 0, 3 * phrase.vagueness),
            not words.OTHERS.isdisjoint(description.modifiers),
            mention.head.sentence == 0,
            math.log1p(mention.head.sentence) / 3,
            math.log(mention.stop - mention.first) / 2,
            math.log1p(scale * (self._counts[_head(phrase)] - 1)) / 2,
            math.log1p(scale * (self._counts[wording(mention.text)] - 1)) / 2,
            (self._spread[_head(phrase)] - 1) / len(self._articles),
        ]

    def _keys(self, phrase: Phrase) -> tuple[Hashable, ...]:
        """Two phrases can agree or differ in each. None is unknown."""
        mention, traits, description = phrase.mention, phrase.traits, phrase.description
        document, head, entity = mention.document, mention.head, traits.entity
        label, vote = self._labels.get((document, head.i)), self._vote(phrase)
        quotation, governor = self._quotation(mention), _governor(mention)
        states = self._analysis.states
        country = (entity and entity.country) or next(iter(states.owning(description)), None)
        return (
            self._named.get(self._chains.of(mention)),
            _head(phrase),
            self._vocabulary.stem(traits.lemma),
            wording(mention.text),
            self._chains.of(mention),
            traits.category,
            traits.plural,
            label and label[:2],
            vote and vote.whole,
            country,
            country or states.home.get(document) or None,
            quotation,
            (document, governor),
            (document.tokens[governor].lemma, head.dep),
            (document, head.head if head.dep in ("conj", "appos") else head.i),
            description.numbers or None,
            phrase.owners or None,
            description.modifiers[-1:] or None,
        )

    def _bags_of(self, phrases: Sequence[Phrase]) -> dict[str, list[Any]]:
        """A column for each name in OVERLAPS. Phrases share the bags of their sentence or their entity."""
        stem, unit = self._vocabulary.stem, cache(_unit)
        words, nearby, kinds = cache(self._words), cache(self._nearby), cache(self._kinds)
        mentions, entities = self.mentions, [phrase.traits.entity for phrase in phrases]
        return {
            "content": [unit(phrase.content) for phrase in phrases],
            "participants": [unit(phrase.participants) for phrase in phrases],
            "owners": [unit(phrase.owners) for phrase in phrases],
            "context": [phrase.context for phrase in phrases],
            "senses": [as_bag(phrase.senses) for phrase in phrases],
            "words": [words(m.document, m.first, m.stop) for m in mentions],
            "sentence": [words(m.document, *_around(m)) for m in mentions],
            "nearby": [nearby(m.document, m.head.sentence) for m in mentions],
            "kinds": [kinds(entity) if entity else {} for entity in entities],
            "members": [unit(tuple(map(stem, phrase.members))) for phrase in phrases],
            "head": [{stem(phrase.traits.lemma): 1.0} for phrase in phrases],
            "name": [unit((entity, entity.country) if entity else ()) for entity in entities],
            "wording": [as_bag(phrase.wording) for phrase in phrases],
            "vector": [as_bag(phrase.vector) for phrase in phrases],
        }

    def _words(self, document: Document, first: int, stop: int) -> dict[Hashable, float]:
        keys, rarity = self._vocabulary.keys[document], self._vocabulary.rarity
        return _unit({key: rarity[key] for key in keys[first:stop] if key})

    def _nearby(self, document: Document, sentence: int) -> dict[Hashable, float]:
        names = self._names
        return _unit(name for n in (-1, 0, 0, 1) for name in names.get((document, sentence + n), ())[:20])

    def _kinds(self, entity: NamedEntity) -> dict[Hashable, float]:
        return _unit(map(self._vocabulary.stem, sorted(self._analysis.kinds(entity))))


def _around(mention: Candidate) -> tuple[int, int]:
    sentence = mention.document.sentences[mention.head.sentence]
    return max(sentence.start, mention.first - 40), min(sentence.stop, mention.stop + 40)


@cache
def _one_hot(values: tuple[str, ...], value: str | None) -> tuple[bool, ...]:
    return tuple(value == one for one in values)


def _head(phrase: Phrase) -> Hashable:
    return phrase.traits.entity or (phrase.traits.lemma,)


def _governor(mention: Candidate) -> int:
    """The word of which a mention is an argument, through a preposition if need be."""
    head = mention.head
    return mention.document.tokens[head.head].head if head.dep == "pobj" else head.head


def _numbered(rows: Sequence[tuple[Hashable, ...]]) -> np.ndarray:
    numbers: dict[Hashable, int] = defaultdict(itertools.count().__next__, {None: -1})
    return np.array([[numbers[key] for key in row] for row in rows], np.int64)


def _unit(bag: Iterable[Hashable]) -> dict[Hashable, float]:
    weights = bag if isinstance(bag, dict) else Counter(bag)
    length = math.hypot(*weights.values())
    return {key: weight / length for key, weight in weights.items()}
