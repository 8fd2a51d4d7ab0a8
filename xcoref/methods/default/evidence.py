"""Every kind of evidence that two chains belong together, or apart.

A kind is one function from ``Pairs`` to a table of values near 0 to 1. Its weight in each step stands in
``resources/data/xcoref/weights.toml``. To add one, write the function and give it a weight.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np

from xcoref.methods.default.pairs import Pairs, anything
from xcoref.methods.default.phrases import Phrase

_SAME_WORD = 0.6  # one word twice is weak evidence, once an earlier step has left the two apart
_NAME_LIKENESS = 0.4
_KNOWN = ("definite", "demonstrative")

Compute = Callable[[Pairs], np.ndarray]


class Evidence(NamedTuple):
    compute: Compute
    reason: str  # what a merge's explanation says when this evidence carried it


EVIDENCE: dict[str, Evidence] = {}


def evidence(reason: str = "") -> Callable[[Compute], Compute]:
    def register(compute: Compute) -> Compute:
        EVIDENCE[compute.__name__] = Evidence(compute, reason)
        return compute

    return register


# What one phrase has.


def _key(phrase: Phrase) -> Iterable[str]:
    return (phrase.key,) if phrase.key and phrase.meaning else ()


def _has_meaning(phrase: Phrase) -> float:
    return phrase.meaning is not None


def _vector(phrase: Phrase) -> Any:
    return phrase.meaning.vector if phrase.meaning else ()


def _senses(phrase: Phrase) -> Any:
    return phrase.meaning.senses if phrase.meaning else ()


def _context(phrase: Phrase) -> Any:
    return phrase.context


def _sentence(phrase: Phrase) -> Iterable[Hashable]:
    return ((phrase.mention.document, phrase.head.sentence),)


def _article(phrase: Phrase) -> Iterable[Hashable]:
    return (phrase.mention.document,)


def _sort(phrase: Phrase) -> Iterable[str]:
    return (phrase.sort,)


def _is_named(phrase: Phrase) -> float:
    return phrase.named


def _vagueness(phrase: Phrase) -> float:
    return phrase.vagueness


# The evidence.


@evidence("their head words are alike in meaning")
def like_words(pairs: Pairs) -> np.ndarray:
    same = pairs.mean(_key, _has_meaning)
    return pairs.mean(_vector, _has_meaning) * (1 - same) + _SAME_WORD * same


@evidence("WordNet relates their head words")
def related_senses(pairs: Pairs) -> np.ndarray:
    return pairs.mean(_senses, _has_meaning) * (1 - pairs.mean(_key, _has_meaning))


@evidence("one is a name and the other a noun of its sort")
def name_and_noun(pairs: Pairs) -> np.ndarray:
    """A name has no meaning to compare, so it is taken to be somewhat like any word of its sort."""
    a, b = pairs.total(_is_named)
    alike = like_words(pairs) + related_senses(pairs) / 2
    return np.maximum(_NAME_LIKENESS - alike, 0) * (a + b > 0) * (pairs.mean(_sort, anything) > 0.5)


@evidence("the articles say the same of both")
def shared_context(pairs: Pairs) -> np.ndarray:
    return pairs.cosine(_context, doubt=1.0, spread=0.02)


@evidence()
def mean_context(pairs: Pairs) -> np.ndarray:
    return pairs.mean(_context, anything)


@evidence()
def one_sentence(pairs: Pairs) -> np.ndarray:
    """Words that share sentences, as "killed" and "injured" do, name different things."""
    return pairs.matches(_sentence) / np.minimum(*pairs.total(anything))


@evidence()
def mean_sentence(pairs: Pairs) -> np.ndarray:
    return pairs.mean(_sentence, anything)


@evidence("one article uses both")
def one_article(pairs: Pairs) -> np.ndarray:
    return pairs.matches(_article) > 0


@evidence()
def vague_word(pairs: Pairs) -> np.ndarray:
    """Reporting verbs and everyday words recur by chance."""
    return np.maximum(*pairs.share(_vagueness))
