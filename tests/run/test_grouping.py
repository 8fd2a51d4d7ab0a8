import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.cluster import hierarchy
from sklearn.metrics import adjusted_rand_score

from xcoref.core.records.document import Article
from xcoref.evaluation.corpora import read_ecb
from xcoref.reading import read_topic
from xcoref.run import linkage
from xcoref.run.grouping import group_articles

STRIKE = "Nickel miners in Sudbury went on strike over wages at the Falcon pit."
STRIKE_AGAIN = "The Sudbury strike began when miners left the Falcon nickel pit."


def ids(articles):
    return sorted(sorted(article.id for article in group) for group in group_articles(articles))


def partition(groups):
    return sorted(map(sorted, groups))


@given(st.integers(0, 10_000), st.integers(2, 40))
def test_blocks_and_rounds_give_exact_average_linkage(seed, count):
    rows = np.random.default_rng(seed).random((count, 12)) ** 6
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    labels = hierarchy.fcluster(hierarchy.linkage(rows, "average", "cosine"), 0.6, "distance")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(linkage, "_BLOCK_CELLS", 100)
        found = linkage.link(sparse.csr_matrix(rows), np.full(count, np.nan), linkage.GroupingLimits(0.4, 0))
    assert partition(found) == partition(np.flatnonzero(labels == label) for label in set(labels))


@pytest.mark.parametrize(("within", "stories"), [(0.6, 2), (0.95, 1)])
def test_two_tight_groups_stay_apart_unless_they_are_wire_copies(within, stories):
    similarity = np.kron(np.eye(2), np.full((5, 5), within - 0.3)) + 0.3 + np.eye(10) * (1 - within)
    rows = sparse.csr_matrix(np.linalg.cholesky(similarity))
    assert len(linkage.link(rows, np.full(10, np.nan), linkage.GroupingLimits())) == stories


@pytest.mark.parametrize(("date", "stories"), [("2024-03-03T08:00", 1), ("", 1), ("2024-06-01", 2)])
def test_like_texts_far_apart_in_time_are_two_stories(date, stories):
    assert (
        len(ids([Article("a", STRIKE, date="2024-03-01"), Article("b", STRIKE_AGAIN, date=date)])) == stories
    )


def test_odd_piles():
    assert ids([Article("a", STRIKE)]) == [["a"]]
    assert ids([Article("a", "..."), Article("b", "the")]) == [["a"], ["b"]]
    assert [len(group) for group in ids([Article(str(n), STRIKE) for n in range(30)])] == [30]


def test_ecb_development_subtopics_are_found_whatever_the_order_and_ids(shared):
    documents = read_ecb(shared / "data" / "ecb-plus.zip", "dev").documents
    subtopics = {document.id: document.subtopic for document in documents}
    groups = group_articles([document.article for document in documents])
    labels = [(subtopics[article.id], n) for n, group in enumerate(groups) for article in group]
    assert adjusted_rand_score(*zip(*labels, strict=True)) >= 0.85
    shuffled = random.Random(0).sample(documents, len(documents))
    renamed = group_articles([replace(d.article, id=str(n), source="") for n, d in enumerate(shuffled)])
    assert [[a.text for a in group] for group in renamed] == [[a.text for a in group] for group in groups]


def test_newswcl50_stories_are_separated_alone_and_together(shared):
    folders = [path for path in (shared / "data" / "newswcl50").iterdir() if path.is_dir()]
    stories = [[replace(a, date="") for a in read_topic(folder).articles] for folder in folders]
    expected = partition([article.id for article in story] for story in stories)
    assert ids([article for story in stories for article in story]) == expected
    assert [len(ids(story)) for story in stories] == [1] * len(stories)
