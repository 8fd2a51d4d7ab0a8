"""A pile of articles to stories, by their text and date alone.

Each article is a TF-IDF vector of its words and word pairs; ``linkage`` clusters the vectors.
"""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from itertools import pairwise

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import FeatureHasher
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.preprocessing import normalize

from xcoref.core.records.document import Article
from xcoref.run.linkage import GroupingLimits, link

_WORD = re.compile(r"[^\W_]+")
_NEWS_WORDS = (
    "s t d m ll re ve don didn said says say told according new news just like people time year years"
)
_STOP_WORDS = (ENGLISH_STOP_WORDS | set(_NEWS_WORDS.split())) - {"fire", "bill"}

# Chosen on ECB+'s training topics.
_NAME_WEIGHT = 2.0  # of a number, or a word that the article never writes in lower case
_PAIR_WEIGHT = 0.5
_LEAD_WEIGHT = 3.0  # added for a word of the headline or the first lines
_LEAD_WORDS = 40
_TERMS = 400  # an article's heaviest terms are kept
# A small pile cannot tell which words are common: count as if this many unrelated articles were in it.
_PRIOR_ARTICLES = 100


def group_articles(articles: Sequence[Article], limits: GroupingLimits | None = None) -> list[list[Article]]:
    """The stories among ``articles``. Their order, ids and sources play no part."""
    articles = sorted(articles, key=lambda article: (article.text, article.date, article.id))
    days = np.array([_day(article.date) for article in articles])
    groups = link(_vectors(articles), days, limits or GroupingLimits())
    return [[articles[n] for n in sorted(group)] for group in sorted(groups, key=min)]


def keywords(articles: Sequence[Article], count: int) -> list[str]:
    """The words that open a story's articles and recur in them, to name it by."""
    scores: Counter[str] = Counter()
    for text in sorted(article.text[:3000] for article in articles):
        words = [word for word in _words(text) if len(word) > 2 and word.isalpha()]
        counts = Counter(words)
        scores.update({word: min(counts[word], 4) for word in words[:15]})
    return [word for word, _ in scores.most_common(count)]


def _words(text: str) -> list[str]:
    """Lower-cased words, with an empty string in place of each function word."""
    return ["" if word in _STOP_WORDS else word for word in _WORD.findall(text.lower())]


def _terms(text: str) -> dict[str, float]:
    words = _words(text)
    common = set(filter(str.islower, _WORD.findall(text)))
    lead = set(words[:_LEAD_WORDS])
    terms = {
        word: (1 + math.log(n) + _LEAD_WEIGHT * (word in lead)) * (1 if word in common else _NAME_WEIGHT)
        for word, n in Counter(filter(None, words)).items()
    }
    pairs = Counter(f"{a} {b}" for a, b in pairwise(words) if a and b)
    return terms | {pair: _PAIR_WEIGHT * (1 + math.log(n)) for pair, n in pairs.items()}


def _vectors(articles: Sequence[Article]) -> sparse.csr_matrix:
    """A row for each article. Terms are hashed, so memory does not grow with the vocabulary."""
    hasher = FeatureHasher(2**24, alternate_sign=False, dtype=np.float32)
    matrix = hasher.transform(_terms(article.text) for article in articles)
    frequency = np.bincount(matrix.indices)[matrix.indices]
    matrix.data *= np.log((len(articles) + _PRIOR_ARTICLES) / (frequency + 1))
    matrix = normalize(matrix, copy=False)
    matrix.data[frequency == 1] = 0  # counted in the length, but of no use in a product
    for start, stop in pairwise(matrix.indptr):
        row = matrix.data[start:stop]
        row[np.argsort(-row, kind="stable")[_TERMS:]] = 0
    matrix.eliminate_zeros()
    used, columns = np.unique(matrix.indices, return_inverse=True)
    return sparse.csr_matrix((matrix.data, columns, matrix.indptr), (len(articles), len(used) + 1), float)


def _day(iso: str) -> float:
    try:
        return date.fromisoformat(iso[:10]).toordinal()
    except ValueError:
        return math.nan
