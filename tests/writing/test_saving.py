import csv
import errno
import json
import os
import re
from dataclasses import replace

import pytest

from xcoref import writing
from xcoref.cli.summary import print_summary
from xcoref.core.errors import InputError, XcorefError
from xcoref.core.records.result import Result
from xcoref.core.records.wording import count_words, wording
from xcoref.writing import notebook


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if not path.name.startswith(".xcoref.")}


def test_round_trip(awkward, tmp_path):
    writing.save(awkward, tmp_path)
    assert writing.load(tmp_path) == writing.load(tmp_path / "chains.json") == awkward


def test_a_real_result_round_trips_to_the_same_bytes(sample_result, tmp_path):
    writing.save(sample_result, tmp_path)
    assert writing.load(tmp_path) == sample_result
    assert writing.render(writing.load(tmp_path)) == contents(tmp_path)


def test_lone_surrogates_and_empty_results_round_trip(build, tmp_path):
    for result in (build({"a": "[Ada \ud83d|x] left."}), Result("empty", (), ())):
        writing.save(result, tmp_path)
        assert writing.load(tmp_path) == result


def test_equal_results_give_equal_bytes(story):
    one, other = (replace(story, settings=s) for s in ({"a": "1", "b": "2"}, {"b": "2", "a": "1"}))
    assert writing.render(one) == writing.render(other)


@pytest.mark.parametrize("failing_call", [1, 2, 3])
def test_a_full_disk_leaves_the_earlier_result(story, awkward, tmp_path, monkeypatch, failing_call):
    writing.save(story, tmp_path)
    before, calls = contents(tmp_path), []

    def fsync(descriptor):
        calls.append(descriptor)
        if len(calls) == failing_call:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(XcorefError, match="No space left"):
        writing.save(awkward, tmp_path)
    assert contents(tmp_path) == before


def test_a_file_in_place_of_the_folder(story, tmp_path):
    (tmp_path / "out").write_text("mine")
    with pytest.raises(InputError, match="not a folder"):
        writing.save(story, tmp_path / "out")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda d: d.update(format_version=99), "upgrade xcoref"),
        (lambda d: d.pop("chains"), "not an xcoref result"),
        (lambda d: d["documents"].pop(), "unknown document"),
        (lambda d: d["chains"][0].update(type="dragon"), "dragon"),
        (lambda d: d["chains"][0]["mentions"][0].update(start=1), "differs from the text"),
        (lambda d: d["chains"][0]["mentions"][0].update(start="0"), "valid 'start'"),
        (lambda d: d["chains"][0]["mentions"][0].update(head_span=[1]), "pair of offsets"),
        (lambda d: d["chains"][1]["mentions"].append(d["chains"][0]["mentions"][0]), "listed twice"),
        (lambda d: d["merges"][0].update(right=999), "not inside one chain"),
        (lambda d: d["merges"].append(7), "not an object"),
        (lambda d: d["settings"].update(corrections=[{"action": "merge"}]), "merge needs"),
    ],
)
def test_damage_is_named(story, tmp_path, damage, message):
    data = json.loads(writing.render(story)["chains.json"])
    damage(data)
    (tmp_path / "chains.json").write_text(json.dumps(data))
    with pytest.raises(InputError, match=f"chains.json: .*{message}"):
        writing.load(tmp_path)


def test_a_corpus_folder_and_a_cut_file(story, tmp_path):
    writing.save(story, tmp_path / "one")
    with pytest.raises(InputError, match="name one topic"):
        writing.load(tmp_path)
    os.truncate(tmp_path / "one" / "chains.json", 200)
    with pytest.raises(InputError, match="not a whole chains.json"):
        writing.load(tmp_path / "one")


def test_csv_guards_only_formulas_and_the_guard_comes_off(awkward, tmp_path):
    writing.save(awkward, tmp_path)
    with open(tmp_path / "mentions.csv", encoding="utf-8", newline="") as file:  # the mark is left in
        rows = list(csv.DictReader(file))
    texts = {article.id: article.text for article in awkward.articles}
    assert [r["text"] for r in rows if r["text"].startswith("'")] == ["'=1+1", "'@lund", "'-5%", "''=x"]
    assert len(rows) == len(awkward.mentions)
    for row in rows:
        text = re.sub(r"^'(?='*[=+\-@\t\r])", "", row["text"])
        assert text == texts[row["doc"]][int(row["start"]) : int(row["end"])]


def test_dataframe_and_notebook(awkward):
    html = notebook.notebook_html(awkward)
    assert "<img" not in html and "&lt;img" in html and "lost.txt" in html
    pytest.importorskip("pandas")
    assert list(awkward.to_dataframe()["text"]) == [m.text for m in awkward.mentions]


def test_summary(story, awkward, capsys):
    print_summary(story, "out")
    assert "Lund (3); mayor (2); Ada Lund; 1 pronoun" in capsys.readouterr().out
    print_summary(replace(awkward, topic="a\x1b[2Jb"), "out")
    out = capsys.readouterr().out
    assert "Left out: 1\n  lost.txt: has no text" in out
    assert f"Warnings: 1\n  {awkward.warnings[0]}" in out
    assert "\x1b" not in out and "DS_Store" not in out


def test_wordings():
    assert {wording(text) for text in ("The Caravan’s", "a\ncaravan", "caravan")} == {"caravan"}
    assert wording("the US") == wording("U.S.") != wording("us")
    assert wording("The") == "the"
    assert count_words("The U.S. won't — well-known.") == 4
