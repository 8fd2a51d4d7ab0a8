from xcoref.batch import parsing
from xcoref.batch.local import LocalWorkers
from xcoref.config import Settings
from xcoref.pipeline.story import Pipeline
from xcoref.records.document import Article


def test_workers_parse_a_topic_as_one_process_does(models, monkeypatch):
    monkeypatch.setattr(parsing, "_SHARE", 1)
    articles = [Article(str(n), f"Ada Okafor met {n} miners.\n\nThey “cheered” her.") for n in range(2, 7)]
    pipeline = Pipeline(Settings(), models)
    models.parser(Settings()).parse(articles[2:3])  # one is cached
    found = parsing.parse_with(LocalWorkers(2), pipeline, articles)
    expected = models.parser(Settings(cache=False)).parse(articles)
    assert [(d.article, d.tokens, d.entities) for d in found] == [
        (d.article, d.tokens, d.entities) for d in expected
    ]
