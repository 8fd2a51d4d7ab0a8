"""The tables and exports of a story or a corpus, whole or in part."""

import csv
import io
import json
import os
import subprocess
import sys
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import openpyxl
import pytest

import xcoref
from xcoref import writing
from xcoref.cli import main
from xcoref.core.records.manifest import MANIFEST
from xcoref.run.tables import all_mentions
from xcoref.study.codebook import Codebook
from xcoref.study.coding import apply_codebook
from xcoref.study.selection import Selection
from xcoref.writing.tables import csv_bytes
from xcoref.writing.tabulation import tabulate

SPEAKER = "Falk (of a-b, c:d|e)"


@pytest.fixture
def marked(story):
    """Falk is quoted with "illegal aliens", and the codebook lists "migrants" alone."""

    def mark(m, chain):
        m = replace(m, referent=f"r{chain.id}", referent_name=chain.name)
        if m.text == "illegal aliens":
            m = replace(m, quoted=True, speaker=SPEAKER, referent="r9", referent_name="aliens")
        if chain.name == "the migrants":
            m = replace(m, code="Migrants", coded_by="codebook" if m.head == "migrants" else "chain")
        return m

    chains = tuple(replace(c, mentions=tuple(mark(m, c) for m in c.mentions)) for c in story.chains)
    articles = tuple(replace(a, meta={"desk": a.id, "text": "x" * 999}) for a in story.articles)
    return replace(story, articles=articles, chains=chains, settings={"codebook": []})


@pytest.fixture
def corpus(marked, build, tmp_path):
    other = build({"post": "[Lund|a] left. [The mayor|b] and [the migrants|c] stayed."})
    writing.save(marked, tmp_path / "harbour")
    writing.save(replace(other, topic="hall"), tmp_path / "hall")
    (tmp_path / "topics.csv").write_text("doc,topic\npost,hall\npost,harbour\n")
    return tmp_path


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def export(folder, format, *flags):
    out = folder / "exported"
    assert main(["export", str(folder), "--format", format, "--out", str(out), *flags]) == 0
    return out.read_bytes() if out.is_file() else out


def test_mentions_say_who_speaks_and_carry_the_users_columns(corpus):
    rows = rows_of((corpus / "harbour" / "mentions.csv").read_bytes())
    (row,) = (row for row in rows if row["quoted"] == "True")
    names = "text", "label", "referent", "referent_name", "speaker", "code", "coded_by", "desk"
    expected = ["illegal aliens", "illegal aliens", "r9", "aliens", SPEAKER, "Migrants", "chain", "star"]
    assert [row[name] for name in names] == expected
    assert len(row["meta_text"]) == 300


@pytest.mark.parametrize("ending", ["\r\n", "\n"])
def test_the_topic_ends_each_row_of_a_corpus_and_no_line_within_a_cell(tmp_path, ending):
    texts, topic = ['a "b\r\nc", d', "", "e\nf"], "=g, h"
    (tmp_path / topic).mkdir()
    with (tmp_path / topic / "mentions.csv").open("w", encoding="utf-8-sig", newline="") as table:
        csv.writer(table, lineterminator=ending).writerows([("mention", "text"), *enumerate(texts)])
    rows = rows_of(b"".join(all_mentions(tmp_path, [topic])))
    assert [(row["text"], row["topic"]) for row in rows] == [(text, f"'{topic}") for text in texts]


def test_a_corpus_has_one_table_although_its_stories_differ_in_columns(corpus):
    rows = rows_of(export(corpus, "csv"))
    assert rows == rows_of(b"".join(all_mentions(corpus, ["hall", "harbour"])))
    assert {(row["topic"], row["desk"]) for row in rows} == {
        ("hall", ""),
        ("harbour", "post"),
        ("harbour", "star"),
    }


@pytest.mark.parametrize(
    ("table", "column"),
    [("chains", "mentions"), ("referents", "mentions"), ("wordings", "count"), ("labels", "mentions")],
)
def test_every_table_can_be_limited(corpus, table, column):
    def total(*flags):
        return sum(int(row[column]) for row in rows_of(export(corpus, table, *flags)))

    assert total("--voice", "quoted") == 1
    assert total("--voice", "own") == total() - 1
    assert total("--listed") == 3
    assert xcoref.load(corpus).to_dataframe(table, listed=True)[column].sum() == 3


def test_keys_add_up_and_referents_can_be_the_chains(corpus):
    labels = rows_of(export(corpus, "labels", "--by", "group", "--by", "desk,story"))
    assert list(labels[0])[:5] == ["concept", "label", "group", "desk", "story"]
    chains = rows_of(export(corpus / "harbour", "chains", "--granularity", "identity"))
    assert ("r9", "aliens", "1") in {(row["chain"], row["chain_name"], row["mentions"]) for row in chains}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["csv", "--listed"], "only a result with a codebook"),
        (["json", "--voice", "own"], "do not apply"),
        (["wordings", "--by", "month"], "labels takes any keys"),
    ],
)
def test_what_a_result_cannot_answer_is_refused(corpus, flags, message, capsys):
    assert main(["export", str(corpus / "hall"), "--format", *flags]) == 2
    assert message in capsys.readouterr().err


def test_annotation_formats_carry_referents_speakers_and_codes(corpus):
    from udapi.core.document import Document

    document = Document()
    document.from_conllu_string(export(corpus, "conllu").decode())
    assert [tree.newdoc for tree in document.trees if tree.newdoc] == ["hall", "harbour"]
    assert len(document.coref_entities) == 3 + 5
    (other,) = (m.other for m in document.coref_mentions if m.other["quoted"])
    assert (other["referent"], other["code"]) == ("r9", "Migrants")

    root = ElementTree.fromstring(zipfile.ZipFile(io.BytesIO(export(corpus, "qdpx"))).read("project.qde"))
    names = {code.get("guid"): code.get("name") for code in root.iterfind(".//{*}Code")}
    selection = root.find(".//{*}PlainTextSelection[@name='illegal aliens']")
    codes = [names[ref.get("targetGUID")] for ref in selection.iterfind(".//{*}CodeRef")]
    assert codes == ["the migrants (harbour/c2)", "aliens (harbour/r9)", SPEAKER, "Migrants"]
    assert [s.get("name") for s in root.iterfind(".//{*}TextSource")] == ["hall/post", "harbour/post", "star"]

    book = openpyxl.load_workbook(io.BytesIO(export(corpus, "xlsx", "--voice", "quoted")))
    header, row = book["Mentions"].values
    assert dict(zip(header, row, strict=True))["speaker"] == SPEAKER


def test_formats_of_one_story_get_a_folder_for_each(corpus):
    notes = (export(corpus, "brat") / "harbour" / "star.ann").read_text("utf-8")
    assert f"speaker: {SPEAKER}" in notes and "A1\tquoted T2" in notes
    assert xcoref.load(export(corpus, "json") / "hall").topic == "hall"


def test_explain_finds_the_story(corpus, capsys):
    def explain(*arguments):
        return main(["explain", str(corpus), *arguments]), "".join(capsys.readouterr())

    status, out = explain("Lund", "the mayor")
    assert status == 0 and "In the story harbour. Others that match: hall" in out and "concept level" in out
    assert "different chains" in explain("Lund", "the mayor", "--topic", "hall")[1]
    assert "two referents of one concept: “aliens” and “the migrants”" in explain("illegal aliens")[1]
    for arguments, message in [(["3"], "--topic"), (["Lund", "nobody"], "'nobody'")]:
        status, out = explain(*arguments)
        assert status == 2 and message in out


def test_wordings_grow_in_step_with_the_outlets(build, caplog):
    def size(outlets):
        story = build({f"o{n}": f"[thing{n}|c{n}] met [Lund|lund]." for n in range(outlets)})
        return len(csv_bytes(tabulate(Selection([story]), "wordings")))

    assert size(500) < 10 * size(50)
    assert "500 outlets come as a long table" in caplog.text


def test_a_very_long_sentence_is_cut_around_each_mention(build):
    story = build({"a": "[Lund|lund] spoke and spoke " * 200 + "."})
    for row in story.to_dataframe().itertuples():
        assert len(row.sentence) < 500 and story.articles[0].text.startswith(row.sentence, row.sentence_start)
        assert row.sentence[row.start - row.sentence_start :].startswith("Lund")


def test_a_mention_leads_to_its_chain_wording_and_outlet(marked):
    result = marked
    mention = result.mentions[1]
    assert (result.wording_of(mention), result.article_of(mention).outlet) == ("migrants", "Post")
    assert repr(mention) == "<Mention 1 'the migrants' at post:13-25>"
    assert repr(result.chain_of(mention)) == "<Chain c2 'the migrants' (person-ne): 5 mentions>"


@pytest.mark.parametrize("format", ["conll", "conllu", "xlsx", "labels", "chains", "speakers", "contrasts"])
def test_an_export_is_known_without_its_manifest_and_nothing_else_is(corpus, format):
    first = export(corpus, format)
    (corpus / MANIFEST).unlink()
    assert export(corpus, format)[:4] == first[:4]
    (mine := corpus / "mine").write_text("#begin document (a); part 000\na\t0\t0\tAnn\t(1)\n#end document\n")
    assert main(["export", str(corpus), "--format", format, "--out", str(mine)]) == 2
    assert "Ann" in mine.read_text()


def test_corrections_reach_their_story_and_are_coded(build, tmp_path):
    coded = apply_codebook(
        build({"a": "[The migrants|a] met [Lund|b]. [The newcomers|c] left."}), Codebook({"M": ["migrants"]})
    )
    writing.save(coded, tmp_path / "one")
    writing.save(replace(build({"b": "[Falk|a] left."}), topic="two"), tmp_path / "two")
    (tmp_path / "topics.csv").write_text("doc,topic\na,one\nb,two\n")
    merge = {"action": "merge", "chain": "The newcomers", "into": "The migrants"}
    (file := tmp_path / "mine.json").write_text(json.dumps({"corrections": [merge]}))
    rows = rows_of(export(tmp_path, "csv", "--corrections", str(file)))
    assert [row["text"] for row in rows if row["code"]] == ["The migrants", "The newcomers"]


def test_a_table_named_xlsx_is_a_workbook_and_a_false_name_is_refused(corpus, capsys):
    command = ["export", str(corpus), "--format"]
    assert main([*command, "labels", "--out", str(corpus / "l.xlsx")]) == 0
    header, *rows = openpyxl.load_workbook(corpus / "l.xlsx")["Labels"].values
    assert [row[header.index("mentions")] for row in rows] == [
        int(row["mentions"]) for row in rows_of(export(corpus, "labels"))
    ]
    for format, name in (("xlsx", "t.csv"), ("conll", "t.xlsx"), ("speakers", "t.png"), ("labels", "t.xls")):
        assert main([*command, format, "--out", str(corpus / name)]) == 2
        assert "end the name in" in capsys.readouterr().err and not (corpus / name).exists()


def test_a_workbook_says_that_tone_was_not_measured(corpus):
    book = openpyxl.load_workbook(io.BytesIO(export(corpus, "xlsx")))
    assert "not measured" in book["Tone"]["A2"].value and book["Speakers"]["A2"].value == SPEAKER


@pytest.mark.parametrize("mode", ["ab", "wb"])
@pytest.mark.skipif(not os.path.exists("/dev/stdout"), reason="needs /dev/stdout")
def test_an_export_to_standard_output_adds_to_the_file_behind_it(corpus, mode):
    command = [sys.executable, "-m", "xcoref", "export", corpus, "--format", "chains", "--out", "/dev/stdout"]
    with (log := corpus / "all.csv").open(mode, buffering=0) as stream:
        stream.write(b"mine\n")
        subprocess.run(command, stdout=stream, check=True)
        stream.write(b"more")
    assert log.read_bytes() == b"mine\n" + export(corpus, "chains") + b"more"
