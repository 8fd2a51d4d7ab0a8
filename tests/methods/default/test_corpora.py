"""The default method on real stories. The floors lie a little under the figures in the results page."""

import json
import subprocess
import sys

import pytest

from xcoref.cli import main


def test_the_wide_stories_keep_their_score(shared, capsys):
    path = shared / "data" / "stories" / "wide.jsonl"
    flags = ["--split", "check", "--mentions", "found", "--method", "xcoref,lemma", "--format", "json"]
    assert main(["evaluate", "stories", str(path), *flags]) == 0
    scores, trust, *_ = (table["rows"] for table in json.loads(capsys.readouterr().out)["tables"])
    assert scores[0]["Concept F1"] >= max(78, scores[1]["Concept F1"] + 8)
    assert trust[0]["Institutions F1"] >= 80


@pytest.mark.parametrize("cases", ["linguistic.json", "concepts.json"])
def test_every_linguistic_case_passes(shared, cases):
    command = [sys.executable, shared / "tools" / "linguistic_cases.py", shared / "cases" / cases]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
