"""Stock spaCy loads its model and parses a JSON list of texts. Usage: benchmark_floor.py MODEL TEXTS"""

import json
import sys
from importlib import import_module

model, texts = sys.argv[1:]
sys.modules["torch"] = None  # type: ignore[assignment]  # as if it were not installed
nlp = import_module("spacy").load(model)
with open(texts, encoding="utf-8") as file:
    for _ in nlp.pipe(json.load(file)):
        pass
