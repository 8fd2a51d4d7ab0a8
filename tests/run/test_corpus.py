import csv
import json
import shutil

import pytest
from lxml import html

import xcoref
from xcoref import resolve_corpus
from xcoref.cli import main


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def groups(study):
    found = {}
    for row in rows(study.out / "topics.csv"):
        found.setdefault(row["topic"], []).append(row["doc"])
    return found


def flatten(study):
    for file in list(study.corpus.glob("*/*")):
        file.rename(study.corpus / file.name)
    for folder in [path for path in study.corpus.iterdir() if path.is_dir()]:
        folder.rmdir()


def test_each_folder_gets_what_a_run_on_it_alone_gives(study):
    (study.corpus / "README.md").write_text("Three stories.")
    assert study.run() == 0
    assert groups(study) == {name: [f"{name}-0", f"{name}-1"] for name in ("comet", "flood", "strike")}
    assert (study.out / "topics.csv").read_bytes().startswith(b"doc,topic\r\n")
    alone = ["--topic", study.corpus / "flood", "--out", study.root / "alone", "--config", study.config]
    assert main(["run", *map(str, alone)]) == 0
    inside, alone = study.files(study.out / "flood"), study.files(study.root / "alone")
    # Only the report differs: in a corpus it links to the study page.
    assert b'"inCorpus":true' in inside.pop("report.html") and b'"inCorpus":false' in alone.pop("report.html")
    assert inside == alone


def test_a_pile_is_grouped_and_the_grouping_can_be_edited(study):
    flatten(study)
    assert study.run() == 0
    found = groups(study)
    assert sorted(found.values()) == [[f"{name}-0", f"{name}-1"] for name in ("comet", "flood", "strike")]
    assert all(docs[0][:-2] in name for name, docs in found.items())
    table = study.root / "mine.csv"
    table.write_text("doc;topic\n" + "".join(f"{doc};../All news\n" for doc in list(study.texts)[1:]))
    assert study.run("--topics-from", table) == 3
    assert {name: len(docs) for name, docs in groups(study).items()} == {"All-news": 5}
    assert [row["doc"] for row in rows(study.out / "intake.csv") if row["used"] == "False"] == ["flood-0"]
    assert [path.parent.name for path in study.out.glob("*/chains.json")] == ["All-news"]
    assert {path.parent.name for path in study.out.glob("_earlier/*/chains.json")} == set(found)


def test_folders_can_be_grouped_by_text_instead(study):
    (study.corpus / "comet" / "comet-0.txt").rename(study.corpus / "flood" / "comet-0.txt")
    assert study.run("--topics-from", "text") == 0
    assert ["comet-0", "comet-1"] in groups(study).values()


def test_concepts_are_followed_by_full_name_or_page_but_not_by_surname(study):
    assert study.run() == 0
    topics = {}
    for row in rows(study.out / "concepts.csv"):
        topics.setdefault((row["concept"], row["concept_id"]), set()).add(row["topic"])
    recurring = {name: found for (name, _), found in topics.items() if len(found) > 1}
    assert recurring == {"Ada Okafor": {"flood", "strike"}, "Canada": {"flood", "strike"}}
    assert [name for name, _ in topics].count("Smith") == 2


def test_the_index_links_every_report_and_keeps_names_as_text(study):
    odd = "<img src=x> #1 & 100%"
    (study.corpus / "comet").rename(study.corpus / odd)
    (study.corpus / "strike").rename(study.corpus / "index.html")
    assert study.run() == 0
    page = html.parse(study.out / "index.html")
    assert not page.xpath("//img") and len(page.xpath("//script")) == 3
    stories = json.loads(page.getroot().get_element_by_id("data").text)["stories"]
    links = {story["name"]: story["report"] for story in stories}
    assert set(links) == {odd, "flood", "index.html-2"}
    assert links[odd] == "%3Cimg%20src%3Dx%3E%20%231%20%26%20100%25/report.html"
    assert (study.out / odd / "report.html").is_file()


def test_unreadable_topics_and_stray_articles_are_named(study, capsys):
    (study.corpus / "hollow").mkdir()
    (study.corpus / "stray.txt").write_text(study.texts["comet-0"])
    assert study.run() == 3
    shown = capsys.readouterr().out + (study.out / "index.html").read_text()
    assert shown.count("holds no articles") == shown.count("lies outside every topic folder") == 2
    assert len(groups(study)) == 3


def test_results_inside_the_corpus_are_not_read_as_a_topic(study):
    study.out = study.corpus / "out"
    assert study.run() == study.run() == study.run("--out", study.root / "elsewhere") == 0


def test_the_corpus_s_outlets_serve_every_topic(study):
    (study.corpus / "outlets.csv").write_text("file,outlet,group\n*-0,Post,left\n*-1,Herald,right\n")
    assert study.run() == 0
    assert [(a.outlet, a.group) for a in xcoref.load(study.out / "comet").articles] == [
        ("Post", "left"),
        ("Herald", "right"),
    ]


def test_given_mentions_go_to_their_topics(study, capsys):
    shutil.copy(study.corpus / "comet" / "comet-0.txt", study.corpus / "strike" / "flood-1.txt")
    file = study.root / "mentions.jsonl"
    file.write_text(
        '{"doc": "flood-0", "start": 0, "end": 5}\n{"doc": "strike/flood-1", "start": 6, "end": 10}'
    )
    assert study.run("--mentions", file) == 0
    texts = {name: [row["text"] for row in rows(study.out / name / "mentions.csv")] for name in groups(study)}
    assert texts == {"flood": ["Flood"], "strike": ["Vela"], "comet": []}
    file.write_text('{"doc": "flood-1", "start": 0, "end": 5}')
    assert study.run("--mentions", file) == 2
    assert "flood/flood-1" in capsys.readouterr().err


def test_corrections_reach_only_the_topics_that_they_concern(study, capsys):
    assert study.run() == 0
    file = study.root / "corrections.json"
    edits = [{"action": "rename", "chain": old, "name": "Jo Smith"} for old in ("Smith", "Nobody Known")]
    file.write_text(json.dumps({"corrections": edits}))
    assert study.run("--corrections", file) == 0
    said = capsys.readouterr().err
    assert "resolving 2 topics; 1 finished earlier" in said
    assert "correction 2 (rename “Nobody Known” to “Jo Smith”) matches no topic" in said
    assert {row["stories"] for row in rows(study.out / "concepts.csv") if row["concept"] == "Jo Smith"} == {
        "2"
    }


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--corpus missing", "no such file"),
        ("--corpus traps", "holds no articles"),
        ("--out news", "own folder"),
        ("--out trap.toml/out", "cannot write results here"),
        ("--corpus news/flood --topics-from folders", "no topic folders"),
        ("--topics-from folder", "not folders, text or a file"),
        ("--topics-from trap.toml", "needs the columns doc and topic"),
        ("--jobs -1", "--jobs must be"),
        ("--jobs 2 --scheduler tcp://127.0.0.1:1", "exclude each other"),
        ("--jobs 2 --embeddings trap.toml", "trap.toml"),
        ("--corrections trap.toml", "not valid JSON"),
        ("--mentions trap.toml", "not JSON"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(study, capsys, monkeypatch, flags, cause):
    monkeypatch.chdir(study.root)
    before = study.files(study.root)
    assert study.run(*flags.split()) == 2
    last = capsys.readouterr().err.splitlines()[-1]
    assert last.startswith("xcoref: error:") and cause in last
    assert study.files(study.root) == before and not study.out.exists()


def test_python_groups_a_list_of_texts_and_resumes(study):
    first = resolve_corpus(list(study.texts.values()), study.out, method="lemma")
    assert [(len(result.articles), result.settings["method"]) for result in first] == [(2, "lemma")] * 3
    assert not (first.resumed or first.failed or first.left_out)
    assert resolve_corpus(list(study.texts.values()), study.out, method="lemma").resumed == first.topics


def test_the_summary_and_the_index_give_each_topic_s_warnings_and_inputs(study, capsys):
    (study.corpus / "comet" / "blank.txt").touch()
    edit = {"action": "merge", "chain": "the docks", "into": "closed the"}
    (study.root / "c.json").write_text(json.dumps({"corrections": [edit]}))
    for _ in ("resolved", "resumed"):
        assert study.run("--corrections", study.root / "c.json") == 3
        out = capsys.readouterr().out
        (warning,) = xcoref.load(study.out / "flood").warnings
        assert f"flood: {warning}" in out and "blank.txt (in comet): has no text" in out
        shown = json.loads(html.parse(study.out / "index.html").getroot().get_element_by_id("data").text)
        assert [warning] in (story["warnings"] for story in shown["stories"])
    assert study.run() == 3
    assert "flood held 1 correction" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_table_of_topics_as_excel_saves_it(study, encoding):
    table = study.root / "mine.csv"
    table.write_text("doc;topic\r\n" + "".join(f"{doc};Müll\r\n" for doc in study.texts), encoding)
    assert study.run("--topics-from", table) == 0
    assert list(groups(study)) == ["Müll"]


def test_a_story_that_gets_a_new_name_warns_of_its_corrections_and_keeps_them(study, capsys):
    def run(name, *flags):
        (table := study.root / "topics.csv").write_text(f"doc,topic\nflood-0,{name}\nflood-1,{name}\n")
        assert study.run("--corpus", study.corpus / "flood", "--topics-from", table, *flags) == 0
        return capsys.readouterr().err

    run("old")
    story = xcoref.load(study.out)["old"]
    corrected = story.correct([{"action": "rename", "chain": story.chains[0], "name": "Mine"}])
    (file := study.root / "c.json").write_text(json.dumps({"corrections": corrected.settings["corrections"]}))
    run("old", "--corrections", file)
    for article in study.corpus.glob("flood/*"):
        article.write_text(f"{article.read_text()}\n\nThe rain has stopped.")
    assert "old held 1 correction" in run("new")
    assert "correction" not in run("newer", "--corrections", file)
    assert "Mine" in [chain.name for chain in xcoref.load(study.out)["newer"].chains]
