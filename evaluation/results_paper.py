"""The figures printed in the XCoref paper (Zhukova, Hamborg, Donnay and Gipp), for the results page."""

from __future__ import annotations

# Table 1: MUC, B³, CEAF-e and CoNLL F1, by our name for the method and by word vectors.
METHODS = {
    ("lemma", ""): (83.8, 52.0, 13.9, 49.9),
    ("EeCDCR", "glove"): (78.6, 47.2, 13.7, 46.5),
    ("tca", "word2vec"): (80.6, 49.4, 14.9, 48.3),
    ("tca-preproc", "word2vec"): (80.3, 50.9, 15.6, 48.9),
    ("tca-preproc", "fasttext"): (79.6, 49.0, 16.0, 48.2),
    ("tca-preproc", "glove"): (82.4, 51.4, 19.6, 51.2),
    ("paper-interm", "word2vec"): (77.8, 52.0, 14.8, 48.2),
    ("paper-interm", "fasttext"): (80.2, 50.2, 19.4, 50.0),
    ("paper-interm", "glove"): (81.6, 52.0, 20.0, 51.2),
    ("paper", "word2vec"): (79.1, 50.4, 16.3, 48.6),
    ("paper", "fasttext"): (83.9, 53.5, 22.4, 53.3),
    ("paper", "glove"): (84.7, 55.0, 22.6, 54.1),
}

# Table 2: CoNLL F1 after the first pass and each of the five sieves, with GloVe.
STAGES = {
    "paper-interm": (24.7, 32.9, 34.4, 36.5, 39.3, 51.2),
    "paper": (24.7, 32.9, 34.4, 36.5, 40.4, 54.1),
}

# Table 3: CoNLL F1 on the mentions of groups of people after S4, with GloVe.
GROUPS = {"paper-interm": 36.8, "paper": 39.6}
