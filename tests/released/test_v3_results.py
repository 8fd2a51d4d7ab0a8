"""Results of release 2.0.0, which every later release must open. store.py wrote v3/corpus/."""

import csv
import json
from dataclasses import asdict
from pathlib import Path

import xcoref
from xcoref.cli import main

from .test_v1 import holds

CORPUS = Path(__file__).parent / "v3" / "corpus"


def test_a_result_opens_whole():
    (result,), stored = xcoref.load(CORPUS), json.loads((CORPUS / "bridge" / "chains.json").read_bytes())
    assert stored.pop("format_version") == 3 and stored["suggestions"]
    unedited, loaded = stored.pop("unedited"), asdict(result)
    assert holds(loaded | {"documents": loaded["articles"]}, stored)
    assert all(any(getattr(m, field) for m in result.mentions) for field in ("tone", "portrayal", "reported"))
    before = [chain if isinstance(chain, str) else chain["id"] for chain in unedited["chains"]]
    assert [chain.id for chain in result.unedited.chains] == before
    assert len(result.unedited.merges) == len(unedited["merges"])


def test_its_tone_is_exported(tmp_path):
    assert main(["export", str(CORPUS), "--format", "tone", "--out", str(tmp_path / "tone.csv")]) == 0
    with (tmp_path / "tone.csv").open(encoding="utf-8-sig", newline="") as file:
        measured = sum(int(row["tone_mentions"]) for row in csv.DictReader(file))
    assert measured == sum(bool(m.code) and not m.pronoun for m in xcoref.load(CORPUS)["bridge"].mentions) > 0
