"""Files of format version 1, which every later release must open. Never edit those in v1/."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

import xcoref
from xcoref.cli import main

V1 = Path(__file__).parent / "v1"


@pytest.fixture(autouse=True)
def _loaded_models(models, monkeypatch):
    monkeypatch.setattr("xcoref.methods.pipeline.story.Models", lambda: models)


def holds(loaded, stored):
    """Whether everything stored is still there. A later release may add fields."""
    if isinstance(stored, dict):
        return all(key in loaded and holds(loaded[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(loaded) == len(stored) and all(map(holds, loaded, stored))
    return loaded == stored


def test_a_result_opens_whole():
    result, stored = xcoref.load(V1), json.loads((V1 / "chains.json").read_bytes())
    del stored["format_version"]
    loaded = asdict(result)
    assert holds(loaded | {"documents": loaded["articles"]}, stored)
    assert len(result.mentions) == 28


def test_a_result_is_explained_and_exported(tmp_path, capsys):
    assert main(["explain", str(V1), "hooligans", "protesters"]) == 0
    assert "People on the bridge" in capsys.readouterr().out
    assert main(["export", str(V1), "--format", "wordings", "--out", str(tmp_path / "w.csv")]) == 0
    assert "People on the bridge,person-nns,Rioters" in (tmp_path / "w.csv").read_text("utf-8-sig")


def test_a_configuration_keeps_its_meaning():
    result = xcoref.resolve(V1 / "articles", config=V1 / "config.toml")
    sieves = {sieve["name"]: sieve for sieve in result.settings["sieves"]}
    assert list(sieves) == ["name-heads", "descriptions", "groups", "abstract", "the-bridge"]
    assert (sieves["groups"]["min_evidence"], sieves["groups"]["home_country"]) == (1.5, False)
    assert not any("country-ne" in pair for pair in sieves["groups"]["matrix"])
    assert any({"the bridge", "the crossing"} <= {m.text for m in c.mentions} for c in result.chains)


def test_corrections_still_apply():
    stored = {"config": V1 / "config.toml", "corrections": V1 / "corrections.json"}
    result = xcoref.resolve(V1 / "articles", **stored, evidence="rules")  # the thresholds were set for rules
    chains = {chain.name: {mention.text for mention in chain.mentions} for chain in result.chains}
    assert all("its rule is gone" in warning for warning in result.warnings)  # none is about a correction
    assert {"Rioters", "the hooligans", "The protesters"} <= chains["People on the bridge"]
    assert "Ms. Lund" in chains["Ada Lund"] and not {"The mayor", "she"} & chains["Ada Lund"]


def test_a_checkpoint_gives_its_answers(monkeypatch):
    pytest.importorskip("transformers")
    monkeypatch.chdir(V1)  # it names its tiny encoder by a relative path
    text = "Anna opened the bridge. She left. Omar opened the school. He left. Anna praised the bridge."
    result = xcoref.resolve([text], method="xcore", checkpoint="checkpoint", device="cpu", offline=True)
    assert [mention.text for mention in result.chains[0].mentions] == ["Anna", "She", "Anna"]
