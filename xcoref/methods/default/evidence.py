"""Every kind of evidence that two chains belong together, or apart.

A kind is one function from ``Pairs`` to a table of values near 0 to 1. Its weight in each step stands in
``resources/data/xcoref/weights.toml``. To add one, write the function and give it a weight.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from xcoref.methods.default.pairs import Pairs

_SAME_WORD = 0.6  # one word twice is weak evidence, once an earlier step has left the two apart
_NAME_LIKENESS = 0.4
_UNRELATED = 0.5  # up to this cosine, two wordings share only their subject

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


@evidence("their head words are alike in meaning")
def like_words(pairs: Pairs) -> np.ndarray:
    same = pairs.mean("words", "has_meaning")
    return pairs.mean("vector", "has_meaning") * (1 - same) + _SAME_WORD * same


@evidence("their words are near in meaning")
def like_wordings(pairs: Pairs) -> np.ndarray:
    return _nearness(pairs.cosine("wording"))


@evidence("they have the same head word")
def same_plural(pairs: Pairs) -> np.ndarray:
    """ "Two rockets" and "3,000 rockets" are two referents, but a story's rockets are one concept."""
    return pairs.cosine("plural_words")


@evidence("WordNet relates their head words")
def related_senses(pairs: Pairs) -> np.ndarray:
    return pairs.mean("senses", "has_meaning") * (1 - pairs.mean("words", "has_meaning"))


@evidence("one is a name and the other a noun of its sort")
def name_and_noun(pairs: Pairs) -> np.ndarray:
    """A name has no meaning to compare, so it is taken to be somewhat like any word of its sort."""
    a, b = pairs.total("named")
    alike = like_words(pairs) + related_senses(pairs) / 2
    return np.maximum(_NAME_LIKENESS - alike, 0) * (a + b > 0) * (pairs.mean("sorts", "one") > 0.5)


@evidence("the articles say the same of both")
def shared_context(pairs: Pairs) -> np.ndarray:
    return pairs.cosine("context", doubt=1.0, spread=0.02)


@evidence()
def mean_context(pairs: Pairs) -> np.ndarray:
    return pairs.mean("context", "one")


@evidence("the same words go with both")
def shared_words(pairs: Pairs) -> np.ndarray:
    return pairs.cosine("content", doubt=1.0)


@evidence("the same names go with both")
def same_owner(pairs: Pairs) -> np.ndarray:
    return pairs.cosine("participants", doubt=1.0)


@evidence()
def other_owner(pairs: Pairs) -> np.ndarray:
    return np.sqrt(np.multiply(*pairs.share("is_owned"))) * (1 - pairs.cosine("participants"))


@evidence()
def one_sentence(pairs: Pairs) -> np.ndarray:
    """Words that share sentences, as "killed" and "injured" do, name different things."""
    return pairs.matches("sentence") / np.minimum(*pairs.total("one"))


@evidence()
def mean_sentence(pairs: Pairs) -> np.ndarray:
    return pairs.mean("sentence", "one")


@evidence("one follows closely on the other")
def follows(pairs: Pairs) -> np.ndarray:
    return np.log1p(pairs.matches("next_sentences", "sentence") / np.minimum(*pairs.total("one")))


@evidence("one article uses both")
def one_article(pairs: Pairs) -> np.ndarray:
    return pairs.matches("article") > 0


@evidence()
def definite(pairs: Pairs) -> np.ndarray:
    """ "The move" points back to something. "A move" does not."""
    return pairs.of_smaller(pairs.share("is_definite"))


@evidence()
def both_definite(pairs: Pairs) -> np.ndarray:
    return np.sqrt(np.multiply(*pairs.share("is_definite")))


@evidence()
def people(pairs: Pairs) -> np.ndarray:
    """Outlets vary their words for people more than those for things."""
    return np.multiply(*pairs.share("is_people"))


@evidence()
def smaller_size(pairs: Pairs) -> np.ndarray:
    """Joining two established chains takes evidence in proportion to their size."""
    return np.log(np.maximum(np.minimum(*pairs.total("is_noun")), 1))


@evidence()
def larger_size(pairs: Pairs) -> np.ndarray:
    return np.log(np.maximum(np.maximum(*pairs.total("is_noun")), 1))


@evidence()
def verbs(pairs: Pairs) -> np.ndarray:
    return np.add(*pairs.share("is_verb"))


@evidence()
def vague_word(pairs: Pairs) -> np.ndarray:
    """Reporting verbs and everyday words recur by chance."""
    return np.maximum(*pairs.share("vagueness"))


@evidence()
def other_sort(pairs: Pairs) -> np.ndarray:
    return 1 - pairs.mean("sorts", "one")


@evidence()
def other_number(pairs: Pairs) -> np.ndarray:
    return np.abs(np.subtract(*pairs.share("is_plural", "one")))


def _nearness(cosines: np.ndarray) -> np.ndarray:
    return np.maximum(cosines - _UNRELATED, 0) / (1 - _UNRELATED)
