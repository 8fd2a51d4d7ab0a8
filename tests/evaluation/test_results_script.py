"""The script behind the results page takes minutes, so only its ties to the package are tested."""

import json
from importlib import import_module
from pathlib import Path

import pytest

from xcoref.core.config import Settings, make_settings
from xcoref.methods.configure import build_method


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "evaluation")
    return import_module("results")


def test_every_row_has_valid_settings(script):
    methods = [build_method(make_settings(options)) for options in script.SYSTEMS.values()]
    assert [method.uses_evidence for method in methods] == ["trained" in name for name in script.SYSTEMS]


def test_a_portrayal_is_scored_on_its_given_mention(script, models, tmp_path):
    sentences = {
        "Everyone admires the brave Ana Rojas.": "positive",
        "They despise the corrupt Ana Rojas.": "negative",
    }
    rows = [
        {"sentence": s, "start": len(s) - 10, "end": len(s) - 1, "portrayal": p} for s, p in sentences.items()
    ]
    (path := tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    row = script.marks.portrayal(script.Pipeline(Settings(), models), path, "dev", None)
    assert (row["Targets"], row["Left empty"], round(row["Macro F1"])) == (2, 0, 67)  # no neutral one
