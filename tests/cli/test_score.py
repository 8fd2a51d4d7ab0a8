import itertools
import json
from dataclasses import replace

import pytest

from xcoref import writing
from xcoref.cli import main
from xcoref.core.config import Settings
from xcoref.core.records.document import Article, Span, Topic
from xcoref.core.records.manifest import MANIFEST
from xcoref.methods.pipeline.story import Pipeline
from xcoref.writing.conll import conll, conllu


def block(name, tokens):
    rows = [
        f"{name}\t0\t{n}\t{t.partition('=')[0]}\t{t.partition('=')[2] or '-'}"
        for n, t in enumerate(tokens.split())
    ]
    return "\n".join([f"#begin document ({name}); part 000", *rows, "#end document", ""])


KEY = block("a", "Ann=(1) said she=(1) won")


@pytest.fixture
def score(tmp_path, capsys):
    """The row of scores, or None after an error; and the messages."""

    def score(key, response, *flags):
        paths = []
        for name, content in (("key", key), ("response", response)):
            if isinstance(content, str):
                path = tmp_path / (name + ".jsonl" * content.startswith("{"))
                path.write_text(content, encoding="utf-8")
                content = path
            paths.append(str(content))
        status = main(["score", *paths, "--format", "json", *flags])
        out, err = capsys.readouterr()
        assert status == (0 if out else 2)
        return json.loads(out)["tables"][0]["rows"][0] if out else None, err

    return score


@pytest.fixture(scope="module")
def result(models):
    """Given mentions, some nested: brackets cannot hold all that a method may find."""
    text = "Mayor Vale’s aide met the U.S. envoy.\n\n“#1 aide,” said Vale."
    phrases = ["Mayor Vale’s aide", "Mayor Vale", "Vale", "U.S.", "the U.S. envoy", "#1 aide"]
    topic = Topic("story", (Article("a (left)", text), Article("=b", text + " It rained.")))
    spans = [Span(a.id, text.rindex(p), text.rindex(p) + len(p)) for a in topic.articles for p in phrases]
    return Pipeline(Settings(method="lemma"), models).run(topic, spans)


@pytest.fixture(scope="module")
def exports(result, tmp_path_factory):
    folder = tmp_path_factory.mktemp("result")
    writing.save(result, folder)
    (folder / "a.conll").write_bytes(conll(result))
    (folder / "a.conllu").write_bytes(conllu(result))
    return folder


def test_every_form_of_a_result_equals_every_other(exports, score):
    for key, response in itertools.combinations(["a.conll", "mentions.csv", "a.conllu", "", "a.conll"], 2):
        row, err = score(exports / key, exports / response)
        assert (row["CoNLL F1"], row["LEA F1"], err) == (100, 100, ""), (key, response)


def test_an_outside_reader_finds_the_same_chains_in_the_conll_export(exports, result):
    from scorch.conll import parse_file

    ((_, chains),) = parse_file((exports / "a.conll").read_text("utf-8").splitlines())
    assert sorted(map(len, chains.values())) == sorted(len(chain.mentions) for chain in result.chains)


def test_other_tokens_over_the_same_text_are_matched(score):
    row, err = score(block("a", "U.S.=(1) and it=(1)"), block("a", "U=(5 . S .=5) and it=(5)"))
    assert (row["CoNLL F1"], err) == (100, "")


def test_recurring_ids_are_a_warning_until_the_user_says_what_they_mean(score):
    key, response = KEY + block("b", "Ann=(1) ran"), KEY + block("b", "Ann=(2) ran")
    row, err = score(key, response)
    assert row["MUC R"] == 100
    assert "--chains across" in err
    row, err = score(key, response, "--chains", "across")
    assert (row["MUC R"], err) == (50, "")


def test_singletons_can_be_removed(score):
    response = block("a", "Ann=(1) said she=(1) won=(2)")
    assert score(KEY, response)[0]["CoNLL F1"] < 100
    assert score(KEY, response, "--no-singletons")[0]["CoNLL F1"] == 100


@pytest.mark.parametrize(
    ("key", "response", "message"),
    [
        (KEY, block("a", "Ann=(1)|(2) said she=(1) won"), "repeated spans"),
        (KEY, block("a", "Bob=(1) said he=(1) won"), "matched by position"),
        (KEY, block("a", "Ann said she won"), "no mentions"),
        (
            "doc,start,end,chain\na,0,3,1\nb,0,3,2\n",
            '{"doc":"a","start":0,"end":3,"chain":0}',
            "count as missed: 1 (b)",
        ),
    ],
)
def test_doubts_are_warnings(score, key, response, message):
    row, err = score(key, response)
    assert row
    assert message in err


@pytest.mark.parametrize(
    ("key", "response", "message"),
    [
        (KEY, block("b", "Ann=(1) said she=(1) won"), "must hold the same documents"),
        (KEY, KEY + block("b", "Bob"), "that it lacks: 1 (b)"),
        (KEY, KEY + KEY, "two documents are named a"),
        (KEY, block("a", "Ann=(1) she=(1) won"), "the text of a differs"),
        (KEY, block("a", "Ann=(1 said she won"), "unbalanced brackets"),
        (KEY, "doc,start,end,chain,text\na,1,4,1,Ann\n", "same text"),
        (KEY, "doc,start,end,chain\na,0,3,1\n", "same text"),
        (KEY, "doc;start;end;chain\na;3;x;1\n", "line 2: expected"),
        (KEY, "Dear reader", "not CoNLL"),
        (block("a", "Ann said she won"), KEY, "the key has no mentions"),
    ],
)
def test_mismatches_are_errors(score, key, response, message):
    row, err = score(key, response)
    assert row is None
    assert message in err
    assert len(err.splitlines()) == 1


@pytest.mark.parametrize("folders", [("", "export"), ("story", "story/export", "_earlier/story")])
def test_a_folder_is_scored_without_its_exports_and_old_topics(exports, result, score, tmp_path, folders):
    for folder in folders:
        writing.save(result, tmp_path / "out" / folder)
    assert score(exports, tmp_path / "out")[0]["CoNLL F1"] == 100


def test_muc_without_links_is_said_to_be_undefined(tmp_path, capsys):
    (key := tmp_path / "key").write_text(block("a", "Ann=(1) saw Bo=(2)"))
    assert main(["score", str(key), str(key)]) == 0
    assert "MUC is undefined" in capsys.readouterr().out


def test_stories_that_share_document_ids_are_kept_apart(score, result, tmp_path, capsys):
    stories = []
    for topic in ("one", "two", "three"):
        mentions = [vars(m) | {"chain": chain.id} for chain in result.chains for m in chain.mentions]
        stories.append({"name": topic, "docs": {a.id: a.text for a in result.articles}, "mentions": mentions})
        if topic != "three":
            writing.save(replace(result, topic=topic), tmp_path / "out" / topic)
    labelled, out = "\n".join(map(json.dumps, stories)), tmp_path / "out"
    (out / "topics.csv").write_text("doc,topic\na,one\na,two\n")
    for format in ("csv", "conll", "conllu"):
        assert main(["export", str(out), "--format", format, "--out", str(tmp_path / format)]) == 0
    assert main(["export", str(out), "--format", "json"]) == 0  # copies that are no part of the corpus
    capsys.readouterr()
    for response in (out, out / "one" / "mentions.csv", *(tmp_path / f for f in ("csv", "conll", "conllu"))):
        row, messages = score(labelled, response)
        assert row["CoNLL F1"] == 100 and "the response lacks" in messages
    assert score(out, tmp_path / "csv")[0]["CoNLL F1"] == 100


def test_a_labelled_corpus_is_a_key(score, shared):
    row, _ = score(shared / "data" / "newswcl50", shared / "data" / "newswcl50-offsets.jsonl")
    assert min(row["CoNLL F1"], row["Concept F1"]) > 99.5  # a few spans are aligned otherwise


def test_the_tables_never_replace_a_file_of_the_users(score, tmp_path):
    (mine := tmp_path / "scores.md").write_text("mine")
    row, messages = score(KEY, KEY, "--out", str(tmp_path))
    assert row is None and "scores.md: xcoref did not write" in messages and mine.read_text() == "mine"
    mine.unlink()
    assert score(KEY, KEY, "--out", str(tmp_path))[0]
    (tmp_path / MANIFEST).unlink()  # as release 1.0.0 left them
    assert score(KEY, KEY, "--out", str(tmp_path))[0]
