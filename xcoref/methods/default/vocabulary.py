"""The words of a topic as strict identity compares them: stems, their rarity, and their meanings."""

from __future__ import annotations

import math
from collections import Counter
from functools import cached_property, lru_cache, partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from xcoref.core.records.document import Document, Token
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.strategies import unit_rows
from xcoref.resources.protocols import Embeddings
from xcoref.resources.wordnet import STOP_WORDS, WordNet

_REMEMBERED = 1 << 14  # words; their meanings take 40 MB
_SENSES = 8
_EVERYDAY_USES = 250  # in WordNet's tagged corpus
_HYPERNYM_SHARE = 0.7
_IRREGULAR_STEMS = {"dead": "die"}  # WordNet derives "death" from "die", but not "dead"


class Word(NamedTuple):
    """A common word, with the WordNet entry and the stem behind it: "Shootings", "shooting", "shoot"."""

    form: str
    base: str
    pos: str
    stem: str


class Meaning:
    """A word's vector, and its senses. A particle chooses those of a phrasal verb: "pass away" is "die"."""

    def __init__(self, wordnet: WordNet, embeddings: Embeddings, word: Word, particle: str = "") -> None:
        self._wordnet, self._word, self._particle = wordnet, word, particle
        forms = map(embeddings.vector, (word.base, word.stem))
        self.vector = unit_rows(sum(forms, embeddings.vector(word.form)))

    @cached_property
    def senses(self) -> dict[int, float]:
        """WordNet's synsets and their hypernyms, at length 1."""
        wordnet, word, particle = self._wordnet, self._word, self._particle
        entries = [(word.base, word.pos), (word.stem, "v")]
        if particle and wordnet.synsets(f"{word.base} {particle}", "v"):
            entries = [(f"{word.base} {particle}", "v")]
        senses: dict[int, float] = {}
        for entry in entries:
            common = [synset for synset in wordnet.synsets(*entry) if not wordnet.is_instance(synset)]
            for rank, synset in enumerate(common[:_SENSES]):
                for near in (synset, *wordnet.hypernyms(synset)):
                    weight = (1 if near == synset else _HYPERNYM_SHARE) / (1 + rank / 2)
                    senses[near] = max(senses.get(near, 0), weight)
        length = math.hypot(*senses.values())
        return {synset: weight / length for synset, weight in senses.items()}


class Vocabulary:
    def __init__(self, context: Context) -> None:
        self._embeddings, self._analysis = context.embeddings, context.analysis
        lexicon = _lexicon(context.wordnet, context.embeddings)
        self._word, self.meaning, self.is_everyday = lexicon.word, lexicon.meaning, lexicon.is_everyday
        self.keys = {d: [lexicon.key(t.text, t.pos) for t in d.tokens] for d in context.documents}
        for (document, i), name in self._analysis.name_at.items():
            entity = self._analysis.entity_of[name]
            if entity.category == "person" or entity.relation:
                self.keys[document][i] = entity.label
        sentences = [set(keys[s.start : s.stop]) for d, keys in self.keys.items() for s in d.sentences]
        counts = Counter(chain.from_iterable(sentences))
        self.rarity = {key: math.log(1 + len(sentences) / count) for key, count in counts.items()}
        self._common = {
            key
            for d, keys in self.keys.items()
            for t, key in zip(d.tokens, keys, strict=True)
            if t.text.islower()
        }

    def is_name(self, document: Document, token: Token) -> bool:
        """Whether a token is part of a name, and no word that the articles also write in lower case."""
        named = (document, token.i) in self._analysis.name_at
        return named and self.keys[document][token.i] not in self._common

    def word(self, token: Token) -> Word:
        """Read from the spelling, since taggers take the words of a headline for proper nouns."""
        return self._word(token.text.lower(), _parts(token.pos))

    def stem(self, lemma: str) -> str:
        return self._word(lemma, "nva").stem

    def direction(self, stems: tuple[str, ...]) -> np.ndarray:
        """The mean vector of some words, in which rare words count most."""
        vectors = [self._embeddings.vector(stem) * self.rarity.get(stem, 1) for stem in stems]
        return unit_rows(sum(vectors[1:], vectors[0]))


class _Lexicon:
    """What holds of a word in any story."""

    def __init__(self, wordnet: WordNet, embeddings: Embeddings) -> None:
        self._wordnet = wordnet
        self.word = lru_cache(_REMEMBERED)(self._find_word)
        self.key = lru_cache(2 * _REMEMBERED)(self._key)
        self.meaning = lru_cache(_REMEMBERED)(partial(Meaning, wordnet, embeddings))
        self.is_everyday = lru_cache(_REMEMBERED)(self._is_everyday)

    def _key(self, text: str, pos: str) -> str:
        """What stands for a word in a context, unless it names somebody. Function words have no key."""
        return self.word(text.lower(), _parts(pos)).stem if _is_content(text) else ""

    def _is_everyday(self, stem: str) -> bool:
        """Whether English uses a word so much that its repetition in a topic proves little."""
        return sum(sum(self._wordnet.sense_counts(stem, pos)) for pos in "nv") > _EVERYDAY_USES

    def _find_word(self, form: str, parts: str) -> Word:
        for pos in parts:
            if bases := self._wordnet.base_forms(form, pos):
                shorter = [b for b in bases if b != form and len(b) > 1 and not form.endswith("ss")]
                base = max(shorter, key=len, default=bases[0])
                return Word(form, base, pos, self._stem(base, pos))
        return Word(form, form, "n", form)

    def _stem(self, base: str, pos: str) -> str:
        """The verb that a word comes from, if any: "acquisition" gives "acquire"."""
        if pos == "v" or base in _IRREGULAR_STEMS:
            return _IRREGULAR_STEMS.get(base, base)
        verbs = self._wordnet.base_forms(base, "v")
        if verbs and (base.endswith(("ing", "ed")) or base in verbs):
            return next((verb for verb in verbs if verb != base and base.endswith(("ing", "ed"))), base)
        derived = self._wordnet.derivations(base, pos, 3)
        verbs = tuple(sorted(w for w, part in derived if part == "v" and w[0] == base[0] and " " not in w))
        return max(verbs, key=lambda verb: sum(self._wordnet.sense_counts(verb, "v")), default=base)


_lexicon = lru_cache(maxsize=1)(_Lexicon)


def is_content(token: Token) -> bool:
    return _is_content(token.text)


def _is_content(text: str) -> bool:
    return text.lower() not in STOP_WORDS and text[0].isalnum()


def _parts(pos: str) -> str:
    """WordNet's parts of speech, in the order in which they are tried."""
    return "vna" if pos in ("VERB", "AUX", "ADJ") else "nva"
