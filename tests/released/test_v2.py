"""Files of release 1.1.0, which every later release must open. Never edit them.

store.py wrote v2/. v2-output/ is a corpus of the same articles, less its story's report.
"""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

import xcoref
from xcoref.app.workspace import Workspace
from xcoref.cli import main
from xcoref.edits.corrections import read_corrections
from xcoref.edits.judge.files import read_replies
from xcoref.run.judging import _read_journal
from xcoref.writing.folder import OutputFolder

from .test_v1 import holds

V2 = Path(__file__).parent / "v2"
STORY = V2 / "story"


@pytest.fixture(autouse=True)
def _loaded_models(models, monkeypatch):
    monkeypatch.setattr("xcoref.methods.pipeline.story.Models", lambda: models)


def test_a_result_opens_whole():
    result, stored = xcoref.load(STORY), json.loads((STORY / "chains.json").read_bytes())
    assert stored.pop("format_version") == 2
    unedited, loaded = stored.pop("unedited"), asdict(result)
    assert holds(loaded | {"documents": loaded["articles"]}, stored)
    assert result.judgement.model == "stand-in" and any(m.code == "Protesters" for m in result.mentions)
    before = [[m if isinstance(m, int) else m["id"] for m in c["mentions"]] for c in unedited["chains"]]
    assert [[m.id for m in chain.mentions] for chain in result.unedited.chains] == before
    assert len(result.unedited.merges) == len(unedited["merges"])


def test_a_result_is_explained_and_exported(tmp_path, capsys):
    assert main(["explain", str(STORY), "hooligans", "protesters"]) == 0
    assert "People on the bridge" in capsys.readouterr().out
    assert main(["export", str(STORY), "--format", "labels", "--out", str(tmp_path / "labels.csv")]) == 0
    assert "rioter" in (tmp_path / "labels.csv").read_text("utf-8-sig")


def test_corrections_open_whole_and_still_apply():
    stored = json.loads((V2 / "corrections.json").read_bytes())
    assert stored["format_version"] == 2
    assert holds(list(read_corrections(V2 / "corrections.json")), stored["corrections"])
    result = xcoref.resolve(V2 / "articles", corrections=V2 / "corrections.json", evidence="rules")
    chains = {chain.name: {mention.text for mention in chain.mentions} for chain in result.chains}
    assert {"the hooligans", "the protesters"} <= chains["People on the bridge"]
    assert chains["The office"] == {"The mayor"}
    assert any({"the crossing", "the old bridge"} <= texts for texts in chains.values())
    assert {"she"} in chains.values()


def test_a_codebook_keeps_its_meaning():
    result = xcoref.resolve(V2 / "articles", codebook=V2 / "codebook.csv", evidence="rules")
    listed = {(m.text, m.code) for m in result.mentions if m.coded_by == "codebook"}
    assert {("Rioters", "Protesters"), ("the crossing", "Bridge")} <= listed
    assert list(xcoref.Codebook.read(V2 / "codebook.csv").exclude["Bridge"]) == ["border crossing"]


def test_the_judge_s_replies_open():
    [exchange] = (judgement := xcoref.load(STORY).judgement).exchanges
    assert _read_journal(OutputFolder(STORY)) == {exchange.key(judgement.model): exchange.reply}
    [reply] = read_replies(V2 / "prompts")
    assert reply.check == json.loads(reply.text)["check"] and reply.story == "articles"


def test_filled_sheets_are_scored(capsys):
    assert main(["check", str(V2 / "sheet.csv"), str(V2 / "sheet.xlsx"), "--json"]) == 0
    scores = json.loads(capsys.readouterr().out)
    assert scores["concept"] == "Protesters" and len(scores["agreement"]) == 1
    assert [(c["unanswered"], c["precision"]["value"]) for c in scores["coders"]] == [(0, 1), (0, 1)]


def test_a_run_knows_the_stored_folder_as_its_own(tmp_path):
    out = shutil.copytree(STORY, tmp_path / "story")
    assert main(["run", "--topic", str(V2 / "articles"), "--out", str(out), "--method", "lemma"]) == 0
    assert xcoref.load(out).settings["method"] == "lemma"
    assert not list(out.glob("*.kept*"))  # which is how it sets aside a file that a user changed


def test_a_corpus_is_loaded_exported_opened_and_run_again(tmp_path):
    out = shutil.copytree(V2.with_name("v2-output"), tmp_path / "out")
    (story,) = xcoref.load(out)
    assert sum(m.code == "Protesters" for m in story.mentions) == 5
    assert main(["export", str(out), "--format", "labels", "--by", "story,group"]) == 0
    assert "protesters,rioter" in (out / "export" / "labels.csv").read_text("utf-8-sig").lower()
    assert Workspace(out).story("bridge").chains == story.chains
    shutil.copytree(V2 / "articles", tmp_path / "news" / "bridge")
    assert main(["run", "--corpus", str(tmp_path / "news"), "--out", str(out), "--method", "lemma"]) == 0
    assert xcoref.load(out)["bridge"].settings["method"] == "lemma" and not list(out.rglob("*.kept*"))
