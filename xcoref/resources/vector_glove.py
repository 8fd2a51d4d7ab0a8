"""The Common Crawl GloVe table inside spaCy's English model, read in place."""

from __future__ import annotations

import numpy as np

from xcoref.resources import spacy_model
from xcoref.resources.vector_lookup import WordVectors

# The model's own metadata names another source, so the values decide whether this is GloVe.
_KNOWN = {"the": (0.27204, -0.06203, -0.1884), "dog": (-0.40176, 0.37057, 0.021281)}


def load_glove(*, offline: bool) -> WordVectors:
    model = spacy_model.model_path(offline=offline)
    table = spacy_model.word_table(model)
    vectors = table.vectors
    for word, values in _KNOWN.items():
        row = table.row(word)
        if row is None or row >= len(vectors) or not np.allclose(vectors[row, :3], values, atol=1e-5):
            raise spacy_model.damaged(model, f"its vector of {word!r} is not GloVe's")
    return WordVectors(f"glove ({spacy_model.MODEL} {spacy_model.VERSION})", table)
