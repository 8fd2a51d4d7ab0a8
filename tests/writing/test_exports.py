import csv
import io
import json
import re
import zipfile
from dataclasses import replace
from unittest import mock
from urllib.parse import unquote
from xml.etree import ElementTree

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xcoref import writing
from xcoref.cli import main
from xcoref.core.records.chains import Chain, ChainType, Mention
from xcoref.core.records.document import Article
from xcoref.core.records.result import Result
from xcoref.study.selection import Selection
from xcoref.writing.brat import brat
from xcoref.writing.conll import conll, conllu
from xcoref.writing.qdpx import qdpx
from xcoref.writing.xlsx import xlsx

QDA = {"": "urn:QDA-XML:project:1.0"}


def partition(result):
    return {frozenset((m.doc, m.start, m.end) for m in chain.mentions) for chain in result.chains}


def grouped(pairs):
    chains = {}
    for chain, span in pairs:
        chains.setdefault(chain, set()).add(span)
    return set(map(frozenset, chains.values()))


def read_conll(data):
    starts = {}
    for line in data.decode().split("\n"):
        if line and not line.startswith("#"):
            doc, _, _, _, start, end, marks = line.split()
            for opening, chain, closing in re.findall(r"(\(?)(\d+)(\)?)", marks):
                if opening:
                    starts.setdefault(chain, []).append(int(start))
                if closing:
                    yield chain, (unquote(doc), starts[chain].pop(), int(end))
    assert not any(starts.values())


def read_conllu(data):
    from udapi.block.read.conllu import Conllu
    from udapi.core.document import Document

    document, doc_of, doc = Document(), {}, None
    with mock.patch("gc.collect"):  # udapi collects after each file, which is slow beside spaCy
        Conllu(filehandle=io.StringIO(data.decode())).apply_on_document(document)
    for tree in document.trees:
        doc = doc_of[tree] = next(iter(re.findall(r"article_id = (.*)", tree.comment)), doc)
        assert tree.text == tree.compute_text()
    assert sum(bool(tree.newdoc) for tree in document.trees) == 1  # CorefUD's scorer cuts chains at a newdoc
    for mention in document.coref_mentions:
        first, last = (mention.words[i].misc["TokenRange"].split(":") for i in (0, -1))
        yield mention.entity.eid, (doc_of[mention.head.root], int(first[0]), int(last[1]))


@pytest.fixture(params=["awkward", "sample_result"])
def result(request):
    return request.getfixturevalue(request.param)


def uncrossed(chain):
    kept = []
    for doc, start, end in sorted(chain):
        if not any(doc == other and a < start < b < end for other, a, b in kept):
            kept.append((doc, start, end))
    return frozenset(kept)


def test_bracket_formats_round_trip(result):
    expected = set(map(uncrossed, partition(result)))
    assert grouped(read_conll(conll(result))) == grouped(read_conllu(conllu(result))) == expected


def loose(text, spans_by_chain):
    number = iter(range(99))
    return Result("t", (Article("d", text),), tuple(
        Chain(f"c{n}", "x", ChainType.MISC, tuple(
            Mention(next(number), "d", a, b, text[a:b], "x", (a, b), (a, b)) for a, b in spans
        ))
        for n, spans in enumerate(spans_by_chain, 1)
    ))  # fmt: skip


@given(st.sets(st.tuples(st.integers(0, 15), st.integers(1, 9)), min_size=1, max_size=8))
def test_nested_and_crossing_mentions_of_different_chains(places):
    text = "ab cd🙂e.\n\nf(g) hi|j klmn"
    spans = [(a, a + n) for a, n in sorted(places) if text[a : a + n] == text[a : a + n].strip()]
    result = loose(text, [[span] for span in spans])
    assert grouped(read_conll(conll(result))) == grouped(read_conllu(conllu(result))) == partition(result)


def test_what_brackets_cannot_hold_is_left_out_aloud(caplog):
    result = loose("a b c d", [[(0, 3), (2, 5), (0, 1)], [(0, 3), (6, 7)]])
    assert grouped(read_conll(conll(result))) == partition(loose("a b c d", [[(0, 3), (0, 1)], [(6, 7)]]))
    assert caplog.text.count("is left out") == 2


@pytest.mark.parametrize("format", ["conll", "conllu"])
def test_xcoref_score_reads_the_export(story, tmp_path, format, capsys):
    """Chains hold across documents: a response cut at the document's edge loses."""
    pieces = [(c, a) for c in story.chains for a in story.articles if any(m.doc == a.id for m in c.mentions)]
    cut = [
        replace(c, id=c.id + a.id, mentions=tuple(m for m in c.mentions if m.doc == a.id)) for c, a in pieces
    ]
    write = {"conll": conll, "conllu": conllu}[format]
    key, response = tmp_path / f"key.{format}", tmp_path / f"response.{format}"
    key.write_bytes(write(story))
    response.write_bytes(write(replace(story, chains=tuple(cut))))
    links = len(story.mentions) - len(story.chains)
    for other, recall in ((key, 1), (response, (len(story.mentions) - len(cut)) / links)):
        assert main(["score", str(key), str(other)]) == 0
        lines = capsys.readouterr().out.splitlines()
        figures = next(line for line in lines if line.lstrip().startswith("100.0")).split()
        assert figures[3] == f"{100 * recall:.1f}"  # MUC's recall


def test_brat_round_trips(result):
    files = {name: data.decode() for name, data in brat(result).items()}
    assert len({name.casefold() for name in files}) == 2 * len(result.articles) + 1
    assert not any("/" in name for name in files)
    pairs = []
    for name in (name for name in files if name.endswith(".ann")):
        text, lines = files[name[:-3] + "txt"], [line.split("\t") for line in files[name].splitlines()]
        doc = next(article.id for article in result.articles if article.text == text)
        chain_of = {line[1].split()[1]: line[2].split()[0] for line in lines if line[0][0] == "#"}
        for id, place, phrase in (line for line in lines if line[0][0] == "T"):
            parts = [tuple(map(int, part.split())) for part in place.split(" ", 1)[1].split(";")]
            assert phrase == " ".join(text[a:b] for a, b in parts)
            pairs.append((chain_of[id], (doc, parts[0][0], parts[-1][1])))
    assert grouped(pairs) == partition(result)


def test_qdpx_round_trips(result):
    assert qdpx(result) == qdpx(result)
    archive = zipfile.ZipFile(io.BytesIO(qdpx(result)))
    root = ElementTree.fromstring(archive.read("project.qde"))
    guids = [element.get("guid") for element in root.iter() if element.get("guid")]
    assert len(set(guids)) == len(guids)
    names = {code.get("guid"): code.get("name") for code in root.iterfind(".//Code", QDA)}
    pairs = []
    for source, article in zip(root.iterfind(".//TextSource", QDA), result.articles, strict=True):
        assert (
            archive.read(source.get("plainTextPath").replace("internal:/", "sources")).decode()
            == article.text
        )
        assert source.findtext("VariableValue/TextValue", None, QDA) == article.outlet
        for selection in source.iterfind("PlainTextSelection", QDA):
            span = (
                source.get("name"),
                int(selection.get("startPosition")),
                int(selection.get("endPosition")),
            )
            name = names[selection.find("Coding/CodeRef", QDA).get("targetGUID")]
            pairs.append((span if name == "mentioned once" else name, span))
    assert grouped(pairs) == partition(result)


def test_xlsx_keeps_formulas_as_text(awkward):
    book = openpyxl.load_workbook(io.BytesIO(xlsx(Selection([awkward]))))
    assert {cell.data_type for sheet in book for row in sheet for cell in row if cell.value} <= {
        "s",
        "n",
        "b",
    }
    rows = list(book["Mentions"].values)[1:]
    assert grouped((row[5], row[1:4]) for row in rows) == partition(awkward)
    assert {"=1+1", "#N/A", "'=x"} <= {row[4] for row in rows}


@pytest.fixture
def export(story, tmp_path):
    writing.save(story, tmp_path)
    return lambda *flags: main(["export", str(tmp_path), "--format", *map(str, flags)])


def test_wording_table(export, tmp_path):
    assert export("wordings", "--by", "group", "--semicolons") == 0
    with open(tmp_path / "export" / "wordings.csv", encoding="utf-8-sig", newline="") as file:
        rows = {row["wording"]: row for row in csv.DictReader(file, delimiter=";")}
    row = rows["migrants"]
    assert (row["total"], row["left (count)"], row["right (count)"]) == ("3", "2", "1")
    assert row["right (per 1000 words)"] == "47,619"  # 1 in 21
    assert rows["they"]["pronoun"] == "True"


def test_export_applies_corrections_and_leaves_the_result(export, story, tmp_path):
    file = tmp_path / "corrections.json"
    file.write_text(json.dumps({"corrections": [{"action": "rename", "chain": "Lund", "name": "Mayor"}]}))
    assert export("json", "--corrections", file) == 0
    assert writing.load(tmp_path / "export").chains[0].name == "Mayor"
    assert writing.load(tmp_path) == story


@pytest.mark.parametrize("format", ["csv", "xlsx", "qdpx", "brat", "conll", "conllu", "html"])
def test_every_format_is_written_where_asked(export, tmp_path, format):
    assert export(format, "--out", tmp_path / "new" / "mine") == 0
    assert (tmp_path / "new" / "mine").stat().st_size > 0


def test_a_table_is_not_written_under_another_format_s_ending(export, tmp_path, capsys):
    assert export("labels", "--out", tmp_path / "labels.json") == 2
    assert "end the name in .csv" in capsys.readouterr().err and not (tmp_path / "labels.json").exists()


def test_export_never_replaces_its_input_or_an_article(export, tmp_path, capsys):
    (tmp_path / "post.txt").write_text("mine")
    assert export("csv", "--out", tmp_path / "chains.json") == export("brat", "--out", tmp_path) == 2
    errors = capsys.readouterr().err
    assert "would replace its own input" in errors and "post.txt: xcoref did not write" in errors
    assert (tmp_path / "post.txt").read_text() == "mine"
