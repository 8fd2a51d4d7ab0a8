"""The floor: load spaCy and parse a JSON list of texts. Usage: benchmark_floor.py KIND MODEL TEXTS"""

import json
import sys

kind, model, texts = sys.argv[1:]
if kind == "tuned":
    from xcoref.pipeline.process import tune_process
    from xcoref.resources.spacy_model import load_spacy

    tune_process()
    nlp = load_spacy()
else:
    if kind == "no-torch":
        sys.modules["torch"] = None  # type: ignore[assignment]  # as if it were not installed
    import spacy

    nlp = spacy.load(model)
with open(texts, encoding="utf-8") as file:
    for _ in nlp.pipe(json.load(file)):
        pass
