import pytest

from xcoref.config import Settings
from xcoref.pipeline.story import Pipeline
from xcoref.records.document import Span, Topic


@pytest.fixture
def resolve(models, parse):
    """Resolve texts. [Brackets] give the mentions, of ``kind``; without any, they are found."""

    def run(*marked, kind=None, **settings):
        documents = parse(*(text.replace("[", "").replace("]", "") for text in marked))
        spans = []
        for document, text in zip(documents, marked, strict=True):
            start, *pieces = text.split("[")
            position = len(start)
            for piece in pieces:
                spans.append(Span(document.id, position, position + piece.index("]"), kind))
                position += len(piece) - 1
        topic = Topic("test", tuple(document.article for document in documents))
        pipeline = Pipeline(Settings(granularity="identity", **settings), models)
        return pipeline.resolve(topic, documents, spans or None)

    return run


@pytest.fixture
def chains(resolve):
    """The chains of several mentions, as sorted lists of their texts."""

    def run(*marked, **settings):
        found = resolve(*marked, **settings).chains
        return sorted(sorted(m.text for m in chain.mentions) for chain in found if len(chain.mentions) > 1)

    return run
