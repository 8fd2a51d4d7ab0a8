"""The app's files of release 2.0.0, which every later release must open. store.py wrote v3/edited/."""

import json
import shutil
from pathlib import Path

import xcoref
from xcoref.app.workspace import Workspace
from xcoref.edits.corrections import read_corrections

EDITED = Path(__file__).parent / "v3" / "edited"


def test_corrections_open_whole():
    stored = json.loads((EDITED / "corrections.json").read_bytes())
    assert stored["format_version"] == 3
    assert list(read_corrections(EDITED / "corrections.json")) == stored["corrections"]


def test_the_history_is_redone_and_undone(tmp_path):
    opened = Workspace(shutil.copytree(EDITED, tmp_path / "out"))
    with opened.editing(opened.revision) as folder:
        opened.redo(folder)
        assert any(m.code == "Bridge" for m in opened.story("").mentions)
        assert opened.story("").judgement.model == "stand-in"
        for _ in range(7):
            opened.undo(folder)
    assert xcoref.load(tmp_path / "out").chains == xcoref.load(EDITED).unedited.chains


def test_a_run_applies_the_saved_edits(tmp_path, models, monkeypatch):
    monkeypatch.setattr("xcoref.methods.pipeline.story.Models", lambda: models)
    result = xcoref.resolve(
        EDITED.parents[1] / "v1" / "articles", evidence="rules", out=shutil.copytree(EDITED, tmp_path / "out")
    )
    first = {m.text: m for m in reversed(result.mentions)}
    assert result.chain_of(first["the protesters"]).name == "People on the bridge"
    assert (first["the protesters"].code, first["Rioters"].code) == ("", "Protesters")
    assert (first["The mayor"].tone, first["The mayor"].portrayal_probability) == ("praise", 1)
