"""Weights of the learned evidence in format 1, as `xcoref train` of release 2.0.0 stores them."""

import shutil
from pathlib import Path

import xcoref


def test_they_give_their_known_answer_and_run(tmp_path):
    """The weights are a repeating pattern, which zips small. Loading compares their stored answer."""
    shutil.unpack_archive(Path(__file__).parent / "v3" / "weights.zip", tmp_path)
    result = xcoref.resolve(["Mayor Ana Rojas closed the bridge. Rojas blamed the floods."], weights=tmp_path)
    (mayor,) = (m for m in result.mentions if m.text == "Mayor Ana Rojas")
    assert result.settings["weights"] == str(tmp_path) and 0 < mayor.tone_probability < 1
