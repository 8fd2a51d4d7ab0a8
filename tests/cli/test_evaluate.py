"""``evaluate`` and ``ablate``, end to end."""

import json
from dataclasses import replace

import pytest

from xcoref.cli import main
from xcoref.core.config import Settings
from xcoref.core.records.document import Article, Span
from xcoref.evaluation import systems
from xcoref.evaluation.comparison import Comparison
from xcoref.evaluation.corpora import Corpus, GoldDocument, GoldMention, read_newswcl50
from xcoref.evaluation.protocol import Protocol, make_units
from xcoref.evaluation.systems import Runner, System

TEXT = "Mayor Ann Vale opened the bridge. Vale praised the bridge. The mayor thanked the workers."
LABELS = [
    ("Mayor Ann Vale", 0, 0, "vale", "ACTOR"), ("the bridge", 0, 4, "bridge", "OBJECT"),
    ("Vale", 1, 0, "vale", "ACTOR"), ("the bridge", 1, 2, "bridge", "OBJECT"),
    ("The mayor", 2, 0, "vale", "ACTOR"), ("the workers", 2, 3, "workers", "GROUP"),
]  # fmt: skip


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for topic in "01":
        labels = folder / f"{topic}_Bridge" / "annotation" / "2019_annot"
        labels.mkdir(parents=True)
        rows = []
        for doc in (f"{topic}_L", f"{topic}_R"):
            (labels.parents[1] / f"{doc}.json").write_text(json.dumps({"text": TEXT}))
            for text, sentence, token, chain, type in LABELS:
                place = {"doc_id": doc, "sent_id": sentence, "tokens_number": [token]}
                rows.append({**place, "tokens_str": text, "coref_chain": chain, "mention_type": type})
        (labels / f"concept_mentions_{topic}.json").write_text(json.dumps(rows))
    return folder


@pytest.fixture
def run(corpus, models, monkeypatch, capsys):
    monkeypatch.setattr(systems, "Models", lambda: models)

    def run(command, *flags):
        kind = ["xcoref"] if command == "reproduce" else ["newswcl50"]
        quick = [] if command == "reproduce" or "--evidence" in flags else ["--evidence", "rules"]
        assert main([command, *kind, str(corpus), "--format", "json", *quick, *map(str, flags)]) == 0
        return {table["name"]: table for table in json.loads(capsys.readouterr().out)["tables"]}

    return run


def test_methods_side_by_side_in_every_format(run, tmp_path):
    tables = run(
        "evaluate", "--method", "lemma,xcoref", "--by", "topic,type", "--errors", 3, "--out", tmp_path
    )
    lemma, xcoref = tables["scores"]["rows"]
    assert (lemma["MUC R"], lemma["MUC P"]) == (pytest.approx(800 / 9), 100)  # "the mayor" stays apart
    assert tables["differences"]["rows"][0]["Change"] == pytest.approx(
        xcoref["CoNLL F1"] - lemma["CoNLL F1"], abs=1e-3
    )
    assert (
        "24 mentions in 6 chains, from 4 documents. Gold mentions are given. Singletons are kept"
        in tables["scores"]["notes"][0]
    )
    assert tables["scores"]["settings"]["lemma"]["supervised"] is False
    assert [row["Topic"] for row in tables["by-topic"]["rows"]] == ["0_Bridge"] * 2 + ["1_Bridge"] * 2
    assert [row["Gold type"] for row in tables["by-type"]["rows"][::2]] == ["ACTOR", "OBJECT", "GROUP"]
    assert sorted(path.suffix for path in tmp_path.glob("[!.]*")) == [".csv", ".json", ".md", ".tex"]


def test_raw_text_is_scored_by_concept_f1_and_misses_are_listed(run):
    tables = run("evaluate", "--method", "lemma", "--mentions", "found", "--errors", 1)
    (row,) = tables["scores"]["rows"]
    assert "CoNLL F1" not in row
    assert row["Concept R"] == pytest.approx(400 / 6)
    assert [(miss["Apart"], miss["Gold chain"]) for miss in tables["missed-merges"]["rows"]] == [(2, "vale")]


def test_ablation_agrees_with_evaluate(run, tmp_path):
    tables = run("ablate", "--method", "paper", "--out", tmp_path / "paper.tex")
    stages, sieves = tables["stages"]["rows"], tables["sieves"]["rows"]
    assert [row["After"][:2] for row in stages] == ["fi", "S1", "S2", "S3", "S4", "S5"]
    for flags, expected in [
        ((), stages[-1]["CoNLL F1"]),
        (("--skip-sieves", "S5"), sieves[-1]["Without it"]),
    ]:
        assert run("evaluate", "--method", "paper", *flags)["scores"]["rows"][0]["CoNLL F1"] == expected
    assert sieves[-1]["Without it"] == stages[-2]["CoNLL F1"] < stages[-1]["CoNLL F1"]
    assert sieves[-1]["Merge precision"] == 100
    assert (tmp_path / "paper.png").read_bytes().startswith(b"\x89PNG")


def test_each_document_is_parsed_once(run, models, monkeypatch):
    parser, parsed = models.parser(Settings()), []
    parse = type(parser).parse
    monkeypatch.setattr(
        type(parser), "parse", lambda self, articles: parsed.extend(articles) or parse(self, articles)
    )
    run("evaluate", "--method", "lemma,paper", "--mentions", "gold,found")
    assert len(parsed) == 4


def test_gold_chains_and_types_never_reach_a_method(corpus, models):
    labelled = read_newswcl50(corpus)
    blanked = tuple(
        replace(d, mentions=tuple(GoldMention(m.span, "x") for m in d.mentions)) for d in labelled.documents
    )
    protocol, system = Protocol("newswcl50"), System("xcoref", Settings(evidence="rules"))
    a, b = (
        Runner(models).run(system, make_units(c, protocol), protocol) for c in (labelled, Corpus("", blanked))
    )
    assert [outcome.response for outcome in a] == [outcome.response for outcome in b]


def test_found_mentions_count_only_in_validated_sentences_and_of_the_scored_kind(models):
    text = "Dogs chased cats. Birds sang."
    mentions = (GoldMention(Span("d", 0, 4, "entity"), "a"), GoldMention(Span("d", 5, 11, "event"), "b"))
    document = GoldDocument(
        Article("d", text), mentions, ((0, 17), (18, 29)), (range(1), range(1, 2)), frozenset({0})
    )
    protocol = Protocol("ecb+", mentions="found", kind="entities")
    units = make_units(Corpus("ecb+", (document,)), protocol)
    (outcome,) = Runner(models).run(System("paper", Settings(method="paper")), units, protocol)
    assert [m.text for m in outcome.key] == ["Dogs"]
    assert [m.text for m in outcome.response if m.scored] == ["Dogs", "cats"]


def test_trained_rows_are_marked():
    def label(**options):
        return System("row", Settings(**options)).label

    assert label() == label(evidence="rules", backbone="xcore") == label(method="xcore") == "row (supervised)"
    assert (
        label(evidence="rules") == label(method="paper") == label(method="lemma", backbone="xcore") == "row"
    )


def test_lemma_on_the_real_topics(shared, models):
    protocol = Protocol("newswcl50")
    units = make_units(read_newswcl50(shared / "data" / "newswcl50"), protocol)
    outcomes = Runner(models).run(System("lemma", Settings(method="lemma")), units, protocol)
    assert 100 * Comparison(protocol, units, {"": outcomes}).total("").scores.conll == pytest.approx(
        50.8, abs=1.5
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("evaluate newswcl50 {}/absent", "no such file or folder"),
        ("evaluate ecb+ {}", "no ECB+ files"),
        ("evaluate newswcl50 {} --kind events", "are for ecb+"),
        ("evaluate newswcl50 {} --split test", "has no splits"),
        ("evaluate newswcl50 {} --splits 2", "for --method xcore"),
        ("evaluate newswcl50 {} --scope corpus --by topic", "needs --scope unit"),
        ("evaluate newswcl50 {} --skip-sieves S9", "unknown sieve"),
        ("evaluate newswcl50 {} --method lemma,paper --skip-sieves T5", "unknown sieve"),
        ("evaluate newswcl50 {0} --out {0}/scores.xlsx", "not saved in this format"),
        ("reproduce xcore", "give --ecb"),
        ("evaluate newswcl50 {0} --out {0}/0_Bridge/0_L.json/x", "not a folder"),
        ("ablate newswcl50 {} --method lemma --skip-sieves 1", "nothing to leave out"),
    ],
)
def test_bad_usage_is_one_line(corpus, capsys, arguments, message):
    assert main([argument.format(corpus) for argument in arguments.split()]) == 2
    assert message in capsys.readouterr().err.splitlines()[-1]


def test_repeated_flags_add_up_and_granularities_get_a_row_each(run):
    tables = run(
        "evaluate", "--granularity", "concept", "--granularity", "identity", "--by", "topic", "--by", "type"
    )
    assert [row["Method"] for row in tables["scores"]["rows"]] == ["xcoref, concept", "xcoref, identity"]
    assert tables["scores"]["settings"]["xcoref, identity"]["granularity"] == "identity"
    assert {"by-topic", "by-type"} <= set(tables)


def test_several_methods_are_ablated_with_a_row_for_each_sieve(corpus, run, capsys):
    flags = ["--method", "xcoref", "--method", "paper", "--skip-sieves", "S1", "--skip-sieves", "S2"]
    flags += ["--evidence", "rules"]
    assert main(["ablate", "newswcl50", str(corpus), "--format", "json", *flags]) == 0
    stages, sieves, paper, _ = json.loads(capsys.readouterr().out)["tables"]
    assert "S4 groups, concepts" in [row["After"] for row in stages["rows"]]
    assert [row["Sieve"][:2] for row in sieves["rows"]] == ["S3", "S4", "S5"]
    assert paper["title"].startswith("paper after each sieve")


def test_a_skipped_sieve_leaves_other_methods_alone_and_every_table_says_so(run):
    whole = run("evaluate", "--method", "lemma,paper")["scores"]["rows"]
    tables = run("evaluate", "--method", "lemma,paper", "--skip-sieves", "S5", "--by", "type")
    lemma, paper = tables["scores"]["rows"]
    assert lemma == whole[0] and paper["CoNLL F1"] < whole[1]["CoNLL F1"]
    for table in tables.values():
        (note,) = [note for note in table["notes"] if "skip_sieves S5" in note]
        assert note.startswith("Not the default in paper: ")


def test_configurations_are_compared_in_one_table(run, tmp_path):
    (tmp_path / "whole.toml").write_text("method = 'paper'")
    (tmp_path / "strict.toml").write_text(
        "method = 'paper'\nsieves = ['S2']\nthresholds.S5.max_distance = 0.1"
    )
    tables = run("evaluate", "--config", tmp_path / "whole.toml", "--config", tmp_path / "strict.toml")
    assert [row["Method"] for row in tables["scores"]["rows"]] == ["paper, whole", "paper, strict"]
    assert tables["differences"]["rows"][0]["Change"] < 0
    note = tables["scores"]["notes"][-1]
    assert "strict: sieves S2;" in note and "thresholds (S5 = (max_distance = 0.1))" in note


def test_the_paper_s_tables_agree_with_evaluate_and_stand_beside_the_published(run, monkeypatch, tmp_path):
    monkeypatch.setenv("GENSIM_DATA_DIR", str(tmp_path))
    tables = run("reproduce")

    def figures(table, method):
        rows = tables[f"table-{table}"]["rows"]
        return [(r["Vectors"], r["Figures"], r["CoNLL F1"]) for r in rows if r["Method"] == method]

    (whole,) = run("evaluate", "--method", "paper")["scores"]["rows"]
    assert figures(1, "paper") == [
        ("word2vec", "published", 48.6),
        ("fasttext", "published", 53.3),
        ("glove", "ours", whole["CoNLL F1"]),
        ("glove", "published", 54.1),
    ]
    early = run("evaluate", "--method", "paper", "--skip-sieves", "S5", "--by", "type")
    assert figures(2, "S4") == [
        ("glove", "ours", early["scores"]["rows"][0]["CoNLL F1"]),
        ("glove", "published", 40.4),
    ]
    (groups,) = [row for row in early["by-type"]["rows"] if row["Gold type"] == "GROUP"]
    assert figures(3, "S4")[2:] == [("glove", "ours", groups["CoNLL F1"]), ("glove", "published", 39.6)]
    assert any("ACTOR-I" in note for note in tables["table-1"]["notes"])


def test_both_kinds_of_evidence_get_a_row_and_the_trained_one_is_marked(run):
    rows = run("evaluate", "--method", "lemma,xcoref", "--evidence", "rules,learned")["scores"]["rows"]
    assert [row["Method"] for row in rows] == ["lemma", "xcoref, rules", "xcoref, learned (supervised)"]
