"""The Common Crawl GloVe table inside spaCy's English model, read in place."""

from __future__ import annotations

import json
from pathlib import Path

import numpy as np

from xcoref.resources import spacy_model, store
from xcoref.resources.vector_lookup import WordVectors
from xcoref.resources.vector_table import Table, table_folder, write_index

# The model's own metadata names another source, so the values decide whether this is GloVe.
_KNOWN = {"the": (0.27204, -0.06203, -0.1884), "dog": (-0.40176, 0.37057, 0.021281)}


def load_glove(*, offline: bool) -> WordVectors:
    model = spacy_model.model_path(offline=offline)
    vectors = spacy_model.map_vectors(model)
    folder = table_folder(f"glove-{spacy_model.MODEL}-{spacy_model.VERSION}")
    table = Table(store.ensure_folder(folder, lambda draft: _index(model, draft)), vectors)
    for word, values in _KNOWN.items():
        row = table.row(word)
        if row is None or row >= len(vectors) or not np.allclose(vectors[row, :3], values, atol=1e-5):
            raise spacy_model.damaged(model, f"its vector of {word!r} is not GloVe's")
    return WordVectors(f"glove ({spacy_model.MODEL} {spacy_model.VERSION})", table)


def _index(model: Path, draft: Path) -> None:
    """Index the keys once. The model stores them under spaCy's ids, so only this step needs spaCy."""
    spacy_model.import_spacy()
    from spacy.strings import get_string_id
    from spacy.symbols import IDS

    rows = spacy_model.read_rows(model)
    try:
        strings = json.loads((model / "vocab" / "strings.json").read_bytes())
    except (OSError, ValueError):
        raise spacy_model.damaged(model, "its words cannot be read") from None
    # Words that are also spaCy's labels, such as "agent", are missing from strings.json.
    found = sorted((rows[key], word) for word in {*strings, *IDS} if (key := get_string_id(word)) in rows)
    write_index(draft, [word for _, word in found], [row for row, _ in found], {"source": model.name})
