import pytest

from xcoref.cli import main
from xcoref.core.config import Settings
from xcoref.core.records.document import Article, Topic
from xcoref.methods.pipeline.story import Pipeline
from xcoref.run import parsing
from xcoref.run.local import LocalWorkers
from xcoref.text.parsing.parse_cache import CachedParser


def test_workers_parse_a_topic_as_one_process_does(models, monkeypatch):
    monkeypatch.setattr(parsing, "_SHARE", 1)
    articles = [Article(str(n), f"Ada Okafor met {n} miners.\n\nThey “cheered” her.") for n in range(2, 7)]
    pipeline = Pipeline(Settings(evidence="rules"), models)
    models.parser(Settings()).parse(articles[2:3])  # one is cached
    _, found = parsing.parse_with(LocalWorkers(2), pipeline, Topic("t", tuple(articles)))
    expected = models.parser(Settings(cache=False)).parse(articles)
    assert [(d.article, d.tokens, d.entities) for d in found] == [
        (d.article, d.tokens, d.entities) for d in expected
    ]


@pytest.mark.parametrize("source", ["--topic", "--corpus"])
def test_an_article_that_the_parser_fails_on_is_named_and_the_others_finish(
    study, capsys, monkeypatch, source
):
    parse = CachedParser.parse

    def failing(self, articles):
        if any(article.id == "flood-1" for article in articles):
            raise IndexError("no such token")
        return parse(self, articles)

    monkeypatch.setattr(CachedParser, "parse", failing)
    path = study.corpus / "flood" if source == "--topic" else study.corpus
    assert main(["run", source, str(path), "--out", str(study.out), "--evidence", "rules"]) == 3
    assert "the parser failed on it (IndexError: no such token)" in capsys.readouterr().out
    table = (study.out / "mentions.csv").read_text()
    assert "flood-0" in table and "flood-1" not in table
