"""``--embeddings`` to word vectors: ``glove``, a gensim-data name, or a file."""

from __future__ import annotations

import difflib
import os
from pathlib import Path

import numpy as np

from xcoref.core.errors import InputError
from xcoref.resources import spacy_model
from xcoref.resources.protocols import Embeddings
from xcoref.resources.vector_lookup import WordVectors

ALIASES = {"word2vec": "word2vec-google-news-300", "fasttext": "fasttext-wiki-news-subwords-300"}
# The English tables of gensim-data. Listed here, so that a mistyped name needs no network to be noticed.
GENSIM_NAMES = (
    *ALIASES.values(),
    *(f"glove-wiki-gigaword-{dim}" for dim in (50, 100, 200, 300)),
    *(f"glove-twitter-{dim}" for dim in (25, 50, 100, 200)),
    "conceptnet-numberbatch-17-06-300",
)
# The metadata of spaCy's model names another source, so the values decide whether its table is GloVe.
_GLOVE = {"the": (0.27204, -0.06203, -0.1884), "dog": (-0.40176, 0.37057, 0.021281)}


def load_embeddings(name: str, *, offline: bool = False) -> Embeddings:
    """The vectors of that name or file. Whatever must be fetched or converted for them is, once.

    A name wins over a file that is called the same; ``./glove`` means the file.
    """
    if name == "glove":
        return _load_glove(offline)
    if name in ALIASES or name in GENSIM_NAMES:
        from xcoref.resources.vector_gensim import load_gensim_data

        return load_gensim_data(ALIASES.get(name, name), offline=offline)
    path, member = _locate(name)
    from xcoref.resources.vector_files import load_file

    return load_file(path, member)


def _load_glove(offline: bool) -> WordVectors:
    """The Common Crawl table inside spaCy's English model, read in place."""
    model = spacy_model.model_path(offline=offline)
    table = spacy_model.word_table(model)
    for word, values in _GLOVE.items():
        row = table.row(word)
        if (
            row is None
            or row >= len(table.vectors)
            or not np.allclose(table.vectors[row, :3], values, atol=1e-5)
        ):
            raise spacy_model.damaged(model, f"its vector of {word!r} is not GloVe's")
    return WordVectors(f"glove ({spacy_model.MODEL} {spacy_model.VERSION})", table)


def _locate(name: str) -> tuple[Path, str]:
    """The file, and the member if the name goes on inside a zip file."""
    path = Path(os.path.expanduser(name))
    if os.path.isfile(path):
        return path, ""
    for parent in path.parents:
        if parent.suffix.lower() == ".zip" and os.path.isfile(parent):
            return parent, path.relative_to(parent).as_posix()
    if name and os.path.isdir(path):
        raise InputError(f"{name}: a folder; --embeddings takes the vector file itself")
    close = difflib.get_close_matches(name.lower(), ["glove", *ALIASES, *GENSIM_NAMES], n=1, cutoff=0.75)
    guess = f" (did you mean {close[0]!r}?)" if close else ""
    raise InputError(
        f"unknown embeddings {name!r}{guess}: no such file; "
        "choose glove, word2vec, fasttext, an English gensim-data name or a vector file"
    )
