import pytest

from xcoref.core.config import Settings
from xcoref.core.records.document import Article, Topic
from xcoref.methods.pipeline.story import Pipeline


@pytest.fixture(scope="module")
def read(models):
    """``read(text)(word)`` is the mention headed by that word, which the text holds once."""

    def read(text, mentions=None, **settings):
        topic = Topic("t", (Article("a", text),))
        result = Pipeline(Settings(evidence="rules", **settings), models).run(topic, mentions)
        found = [m for chain in result.chains for m in chain.mentions]
        return lambda word: next(m for m in found if text[slice(*m.head_span)] == word)

    return read
