"""No choice of --out changes a file that xcoref did not write."""

import shutil
import tempfile
from contextlib import chdir
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import xcoref
from xcoref.cli import main

V1 = Path(__file__).parents[1] / "released" / "v1-output"
FOLDERS = [
    ".",
    "site",
    "site/flood",
    "site/.draft",
    "site/_earlier",
    "news",
    "news/flood",
    "news/out",
    "flood",
]
NAMES = [
    "report.html",
    "index.html",
    "mentions.csv",
    "topics.csv",
    "concepts.csv",
    "chains.json",
    ".lock",
    "a.txt",
]
SOURCES = ["--topic news/flood", "--corpus news", "--corpus news --topics-from text"]


@settings(suppress_health_check=list(HealthCheck))
@given(
    st.sets(st.tuples(st.sampled_from(FOLDERS), st.sampled_from(NAMES)), max_size=5),
    st.lists(st.tuples(st.sampled_from(SOURCES), st.sampled_from(FOLDERS)), min_size=2, max_size=3),
)
def test_no_run_changes_a_user_s_file(study, planted, runs):
    with tempfile.TemporaryDirectory() as root, chdir(root):
        shutil.copytree(study.corpus, "news")
        for folder, name in planted:
            Path(folder).mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(study.texts["comet-0"])
        mine = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
        for source, out in runs:
            assert main(["run", *source.split(), "--out", out, "--method", "lemma"]) in (0, 2, 3)
            assert {path: path.read_bytes() for path in mine} == mine


def test_a_topic_s_results_never_go_into_the_folder_of_the_articles(study, capsys):
    (study.corpus / "comet").rename(study.corpus / "news")
    assert study.run("--out", study.root) == 2
    assert "holds the articles" in capsys.readouterr().err


def test_an_edited_table_of_topics_is_used_and_kept(study):
    assert study.run() == 0
    mine = "doc,topic,why\n" + "".join(f"{doc},all,one week\n" for doc in study.texts)
    (study.out / "topics.csv").write_text(mine)
    (study.out / "flood" / "notes.txt").write_text("mine")
    assert study.run("--topics-from", study.out / "topics.csv") == 0
    assert (study.out / "topics.kept.csv").read_text() == mine
    assert study.files(study.out / "flood") == {"notes.txt": b"mine"}
    assert xcoref.load(study.out).topics == ("all",)


def test_a_reserved_topic_name_is_made_safe(study):
    (study.corpus / "comet").rename(study.corpus / "con.txt")
    assert study.run() == 0
    assert "con-story.txt" in xcoref.load(study.out).topics


def test_a_story_s_folder_from_release_1_is_ours_and_its_files_are_kept(study):
    shutil.copytree(V1 / "bridge", study.out, ignore=shutil.ignore_patterns(".*"))
    earlier = study.files()
    assert (
        main(["run", "--topic", str(study.corpus / "flood"), "--out", str(study.out), "--method", "lemma"])
        == 0
    )
    assert {name: study.files()[name.replace(".", ".kept.")] for name in earlier} == earlier
    assert xcoref.load(study.out).topic == "flood"


def test_a_corpus_s_folder_from_release_1_opens_and_is_ours(study):
    shutil.copytree(V1, study.out)
    assert [story.topic for story in xcoref.load(study.out)] == ["bridge"]
    assert study.run() == 0
    assert (study.out / "_earlier" / "bridge" / "chains.json").exists() and not (
        study.out / "bridge"
    ).exists()


@pytest.mark.parametrize("saved", [False, True])
def test_a_story_moves_a_corpus_s_tables_aside(study, caplog, saved):
    assert study.run() == 0
    table = (study.out / "mentions.csv").read_bytes()
    if saved:
        xcoref.load(study.out / "flood").save(study.out)
    else:
        assert (
            main(
                ["run", "--topic", str(study.corpus / "flood"), "--out", str(study.out), "--method", "lemma"]
            )
            == 0
        )
    assert (study.out / "_earlier" / "corpus" / "mentions.csv").read_bytes() == table
    assert not (study.out / "index.html").exists() and "tables and report of a corpus" in caplog.text
    assert study.run() == 0
    corpus = xcoref.load(study.out)
    assert "flood" in corpus.topics and (study.out / "mentions.csv").read_bytes() == table
