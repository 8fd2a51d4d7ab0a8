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


def test_the_paper_s_tables_agree_with_evaluate(evaluate, trained, corpus, tmp_path, capsys):
    ecb = tmp_path / "ecb"
    (ecb / "2").mkdir(parents=True)
    words = "".join(
        f'<token t_id="{n}" sentence="0">{w}</token>' for n, w in enumerate(["Anna", "left", "."])
    )
    for n in range(3):
        (ecb / "2" / f"2_{n}ecb.xml").write_text(
            f'<Document>{words}<Markables><HUMAN_PART_PER m_id="1"><token_anchor t_id="0"/></HUMAN_PART_PER>'
            '</Markables><Relations><CROSS_DOC_COREF note="Anna"><source m_id="1"/></CROSS_DOC_COREF>'
            "</Relations></Document>"
        )
    listing = "Topic,File,Sentence Number\n" + "".join(f"2,{n}ecb,0\n" for n in range(3))
    (ecb / "ECBplus_coreference_sentences.csv").write_text(listing)
    flags = ["--litbank", corpus, "--ecb", ecb, "--split", "dev", "--samples", 1, "--checkpoint", trained]
    capsys.readouterr()
    assert main(["reproduce", "xcore", *map(str, flags), "--offline", "--format", "json"]) == 0
    tables = {table["name"]: table["rows"] for table in json.loads(capsys.readouterr().out)["tables"]}
    (appended,) = evaluate("--mentions", "found", "--merging", "append", "--splits", "2").values()
    assert [row["2 splits"] for row in tables["table-2-litbank"][:2]] == [appended["CoNLL F1"], 72.4]
    assert [row["Full"] for row in tables["table-5-litbank"][-2:]] == [100, 100]
    assert [row["Full"] for row in tables["table-2-ecb+"][:2]] == [0, 11.8]  # each link is across articles
