import pytest

from xcoref.core.config import Settings
from xcoref.core.records.document import Article, Span, Topic
from xcoref.methods.pipeline.story import Pipeline


class Story:
    """A result, asked about by wording. ``"she#1"`` is the second mention that reads "she"."""

    def __init__(self, result):
        self.result = result
        self.texts = [mention.text for mention in result.mentions]

    def mention(self, wording):
        text, _, n = wording.partition("#")
        found = [m for m in self.result.mentions if m.text == text]
        assert len(found) > int(n or 0), f"no mention {wording!r} among {self.texts}"
        return found[int(n or 0)]

    def chain(self, wording):
        return next(chain for chain in self.result.chains if self.mention(wording) in chain.mentions)

    def together(self, *wordings):
        return len({self.chain(wording).id for wording in wordings}) == 1

    def apart(self, *wordings):
        return len({self.chain(wording).id for wording in wordings}) == len(wordings)


@pytest.fixture(scope="session")
def story(models):
    """``story(*texts, given=[...])`` resolves the texts. ``given`` mentions are found in the first one."""

    def story(*texts, given=None, evidence="rules", **settings):
        topic = Topic("test", tuple(Article(f"d{n}", text) for n, text in enumerate(texts)))
        spans = given and [Span("d0", at := texts[0].index(t), at + len(t), kind) for t, kind in given]
        return Story(Pipeline(Settings(evidence=evidence, **settings), models).run(topic, spans))

    return story


@pytest.fixture
def resolve(models, parse):
    """Resolve texts. [Brackets] give the mentions, of ``kind``; without any, they are found."""

    def run(*marked, kind=None, evidence="rules", **settings):
        documents = parse(*(text.replace("[", "").replace("]", "") for text in marked))
        spans = []
        for document, text in zip(documents, marked, strict=True):
            start, *pieces = text.split("[")
            position = len(start)
            for piece in pieces:
                spans.append(Span(document.id, position, position + piece.index("]"), kind))
                position += len(piece) - 1
        topic = Topic("test", tuple(document.article for document in documents))
        pipeline = Pipeline(Settings(granularity="identity", evidence=evidence, **settings), models)
        return pipeline.resolve(topic, documents, spans or None)

    return run


@pytest.fixture
def chains(resolve):
    """The chains of several mentions, as sorted lists of their texts."""

    def run(*marked, **settings):
        found = resolve(*marked, **settings).chains
        return sorted(sorted(m.text for m in chain.mentions) for chain in found if len(chain.mentions) > 1)

    return run
