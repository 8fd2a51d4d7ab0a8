"""Labelled corpora, read from a file, a folder or a zip. Nothing here loads a model."""

from xcoref.evaluation.corpora.conll import read_conll
from xcoref.evaluation.corpora.conllu import read_conllu
from xcoref.evaluation.corpora.ecb import read_ecb
from xcoref.evaluation.corpora.newswcl50 import read_newswcl50
from xcoref.evaluation.corpora.records import Corpus, GoldDocument, GoldMention
from xcoref.evaluation.corpora.stories import read_stories

__all__ = [
    "Corpus",
    "GoldDocument",
    "GoldMention",
    "read_conll",
    "read_conllu",
    "read_ecb",
    "read_newswcl50",
    "read_stories",
]
