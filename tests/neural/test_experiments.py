"""The xCoRe paper's baselines and oracles, through ``xcoref evaluate``."""

import json

import pytest

from xcoref.cli import main
from xcoref.evaluation import systems


@pytest.fixture
def evaluate(trained, corpus, models, monkeypatch, capsys):
    monkeypatch.setattr(systems, "Models", lambda: models)

    def evaluate(*flags):
        model = ["--method", "xcore", "--checkpoint", str(trained), "--offline", "--format", "json"]
        capsys.readouterr()
        assert main(["evaluate", "litbank", str(corpus), "--split", "dev", *model, *flags]) == 0
        return {row["Method"]: row for row in json.loads(capsys.readouterr().out)["tables"][0]["rows"]}

    return evaluate


def test_gold_clusters_of_a_whole_document_are_the_key(evaluate):
    assert evaluate("--oracle", "clusters")["xcore, gold clusters (supervised)"]["CoNLL F1"] == 100


def test_appending_contexts_loses_only_the_links_between_them(evaluate):
    rows = evaluate("--oracle", "clusters", "--splits", "2", "--merging", "append,clusters,antecedents")
    appended = rows["xcore, append, 2 splits, gold clusters (supervised)"]
    assert len(rows) == 3
    assert appended["MUC R"] < appended["MUC P"] == 100


def test_found_mentions_are_scored(evaluate):
    assert evaluate("--mentions", "found")["xcore (supervised)"]["Mentions F1"] > 50
