"""Makes the networks of a spaCy pipeline faster for inference. Their outputs stay, but for rounding."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial, reduce
from itertools import count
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
                encode = node.get_ref("encode")
                node.layers[0] = Model(_ONCE_A_WORD, _embed, layers=[embed])
                node.set_ref("embed", node.layers[0])
                if encode.ops is ops:
                    layers = [
                        _Window(n) for n in encode.walk(order="dfs_pre") if n.name == "maxout>>layernorm"
                    ]
                    node.layers[1] = Model("xcoref_encode", partial(_encode, layers), layers=[encode])


def _embed(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Any], Callable[[Any], Any]]:
    distinct, rows = _distinct_words(*docs)
    (vectors,) = model.layers[0].predict([distinct])
    return [vectors[row] for row in rows], lambda gradient: []


@lru_cache(maxsize=1)  # the entities' network asks again for the parser's batch
def _distinct_words(*docs: Doc) -> tuple[Doc, list[np.ndarray]]:
    """A word's embedding depends on its spelling, its norm and the space after it, not on its context."""
    from spacy.tokens import Doc

    numbers: dict[tuple[int, ...], int] = defaultdict(count().__next__)
    words = (map(tuple, doc.to_array(["ORTH", "NORM", "SPACY"]).tolist()) for doc in docs)
    rows = [np.fromiter(map(numbers.__getitem__, own), int) for own in words]
    spellings, norms, spaces = zip(*numbers, strict=True)
    distinct: Any = Doc(docs[0].vocab, list(spellings), list(map(bool, spaces)))
    return distinct.from_array(["NORM"], np.array(norms, np.uint64)), rows


class _Window:
    """One layer of spaCy's MaxoutWindowEncoder: a maxout over three words, then a layer norm."""

    def __init__(self, layer: Any) -> None:
        maxout, norm = layer.layers
        weights = np.concatenate([maxout.get_param("W"), maxout.get_param("b")[..., None]], axis=-1)
        self._weights = np.concatenate(weights.swapaxes(0, 1))  # piece by piece, with the bias last
        self._scale, self._shift = (norm.get_param(name)[:, None] for name in ("G", "b"))

    def __call__(self, windows: np.ndarray) -> np.ndarray:
        width = len(self._scale)
        found = (self._weights @ windows).reshape(-1, width, windows.shape[1]).max(axis=0)
        found -= found.mean(axis=0)
        found *= (np.einsum("ij,ij->j", found, found) / width + 1e-8) ** -0.5
        found *= self._scale
        found += self._shift
        return found


def _encode(
    layers: Sequence[_Window], model: Any, texts: list[Any], is_train: bool
) -> tuple[list[Any], Callable[[Any], Any]]:
    """With a column for each word, where thinc has a row, every step runs along whole rows of memory."""
    pad = model.layers[0].attrs["pad"]
    flat = model.ops.flatten(texts, pad=pad)
    length, width = flat.shape
    windows = np.zeros((3 * width + 1, length), np.float32)
    before, words, after = windows[:-1].reshape(3, width, length)
    words[:], windows[-1] = flat.T, 1
    for layer in layers:
        before[:, 1:], after[:, :-1] = words[:, :-1], words[:, 1:]
        words += layer(windows)
    lengths = model.ops.asarray1i(list(map(len, texts)))
    return model.ops.unflatten(words.T.copy(), lengths, pad=pad), lambda gradient: []
