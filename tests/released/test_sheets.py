"""Checking sheets of format 2, which every later release must score alike. Their answers are arbitrary."""

import json
from pathlib import Path

import pytest

from xcoref.cli import main

SHEETS = Path(__file__).parent / "v3" / "sheets"


@pytest.mark.parametrize(
    ("name", "voice", "pools"),
    [
        ("concept.csv", "own", {"concept": (4, 6, 18), "same head": (2, 2, 5), "related": (1, 2, 61)}),
        ("tone.csv", "both", {"blame": (0, 3, 25), "praise": (0, 2, 2), "neither": (0, 4, 743)}),
        ("portrayal.xlsx", "both", {"negative": (0, 0, 0), "neutral": (2, 5, 13), "positive": (2, 4, 5)}),
    ],
)
def test_a_filled_sheet_keeps_its_answers_and_its_design(name, voice, pools, capsys):
    assert main(["check", str(SHEETS / name), "--json"]) == 0
    scores = json.loads(capsys.readouterr().out)
    assert (scores["field"], scores["voice"]) == (Path(name).stem, voice)
    assert {pool: tuple(counts.values()) for pool, counts in scores["coders"][0]["pools"].items()} == pools
