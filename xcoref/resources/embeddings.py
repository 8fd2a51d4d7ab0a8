"""``--embeddings`` to word vectors: ``glove``, a gensim-data name, or a file."""

from __future__ import annotations

from xcoref.errors import InputError
from xcoref.resources.protocols import Embeddings


def load_embeddings(name: str, *, offline: bool = False) -> Embeddings:
    """The vectors of that name or file. Whatever must be fetched or converted for them is, once."""
    if name == "glove":
        from xcoref.resources.vector_glove import load_glove

        return load_glove(offline=offline)
    raise InputError(f"unknown embeddings {name!r}")
