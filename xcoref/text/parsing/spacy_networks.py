"""Makes the networks of a spaCy pipeline faster through thinc's own switches. Their outputs stay."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc
    from thinc.api import Model

_ATTRIBUTES = ("LANG", "LOWER", "NORM", "PREFIX", "SUFFIX", "SHAPE", "IS_SPACE")
_ONCE_A_WORD = "xcoref_once_a_word"


def speed_up(nlp: Language) -> None:
    """Multiply with NumPy's BLAS in place of BLIS, and embed each distinct word of a batch once.

    Attributes that no network reads, such as ``like_url``, are no longer worked out for new words.
    """
    from spacy.attrs import IDS
    from thinc.api import Model, NumpyOps

    vocab: Any = nlp.vocab
    vocab.lex_attr_getters = {IDS[name]: vocab.lex_attr_getters[IDS[name]] for name in _ATTRIBUTES}

    class InferenceOps(NumpyOps):
        def maxout(self, X: Any) -> Any:
            """Only training needs to know which piece was the largest."""
            return reduce(np.maximum, np.moveaxis(X, -1, 0)), None

    ops = InferenceOps(use_blis=False)
    for _, component in nlp.pipeline:
        network = getattr(component, "model", None)
        nodes = list(network.walk()) if network else []
        for node in nodes:
            if type(node.ops) is NumpyOps:  # not on a GPU, nor with Apple's own BLAS
                node.ops = ops
        for node in nodes:
            if node.has_ref("embed") and (embed := node.get_ref("embed")).name != _ONCE_A_WORD:
                once: Model = Model(_ONCE_A_WORD, _embed, layers=[embed])
                node.layers[node.layers.index(embed)] = once
                node.set_ref("embed", once)


def _embed(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Any], Callable[[Any], Any]]:
    """A word's embedding depends on its spelling, its norm and the space after it, not on its context."""
    from spacy.tokens import Doc

    vocab = docs[0].vocab
    numbers: dict[tuple[int, ...], int] = {}
    words = (doc.to_array(["ORTH", "NORM", "SPACY"]).tolist() for doc in docs)
    rows = [[numbers.setdefault(tuple(word), len(numbers)) for word in doc] for doc in words]
    distinct: Any = Doc(
        vocab, [vocab.strings[word[0]] for word in numbers], [bool(word[2]) for word in numbers]
    )
    distinct.from_array(["NORM"], np.array([word[1] for word in numbers], np.uint64))
    (vectors,) = model.layers[0].predict([distinct])
    return [vectors[row] for row in rows], lambda gradient: []
