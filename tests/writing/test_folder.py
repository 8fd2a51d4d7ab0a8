"""xcoref replaces only its own files, and a kill never leaves old files beside new ones."""

import os
from pathlib import Path

import pytest

from xcoref import writing
from xcoref.core.errors import InputError, XcorefError
from xcoref.writing.folder import OutputFolder, write_files


def visible(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


class Killed(BaseException):
    pass


@pytest.mark.parametrize("name", writing.STORY_FILES)
def test_a_user_s_file_stops_the_save(story, tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match=f"{name}: xcoref did not write this file"):
        writing.save(story, tmp_path)
    assert os.listdir(tmp_path) == [name]


def test_each_edited_output_is_kept(story, awkward, tmp_path, caplog):
    for edit in (b"first", b"second"):
        writing.save(story, tmp_path)
        (tmp_path / "mentions.csv").write_bytes(edit)
    writing.save(awkward, tmp_path)
    kept = {"mentions.kept.csv": b"first", "mentions.kept-2.csv": b"second"}
    assert visible(tmp_path) == writing.render(awkward) | kept
    assert "was edited since xcoref wrote it; it is kept as mentions.kept.csv" in caplog.text


@pytest.mark.parametrize("step", range(1, 9))
def test_a_kill_at_any_step_leaves_one_result(story, awkward, tmp_path, monkeypatch, step):
    writing.save(story, tmp_path)
    steps, replace = [], os.replace

    def dying(*paths):
        steps.append(paths)
        if len(steps) >= step:
            raise Killed
        replace(*paths)

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(os, "replace", dying)
        patch.setattr(Path, "unlink", lambda *_, **__: None)  # a killed process tidies nothing
        writing.save(awkward, tmp_path)
    left = visible(tmp_path).items()
    assert left <= writing.render(story).items() or left <= writing.render(awkward).items()
    assert writing.render(writing.load(tmp_path)) == visible(tmp_path)
    writing.save(story, tmp_path)
    assert {name for name in os.listdir(tmp_path) if not name.startswith(".xcoref.")} == set(
        writing.STORY_FILES
    )


def test_a_file_that_is_open_elsewhere_leaves_the_earlier_result(story, awkward, tmp_path, monkeypatch):
    writing.save(story, tmp_path)
    replace = os.replace

    def refusing(source, target):
        if source.name == "mentions.csv":
            raise PermissionError(13, "Permission denied", str(source))
        replace(source, target)

    monkeypatch.setattr(os, "replace", refusing)
    with pytest.raises(XcorefError, match="mentions.csv: cannot write.*close it"):
        writing.save(awkward, tmp_path)
    assert visible(tmp_path) == writing.render(story) and writing.load(tmp_path) == story


def test_two_runs_cannot_share_a_folder(story, tmp_path):
    with OutputFolder(tmp_path).held(), pytest.raises(InputError, match="another run is writing"):
        writing.save(story, tmp_path)


def test_a_named_file_is_replaced_only_if_it_is_ours_or_empty(tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "mine").write_text("mine")
    for data in (b"one", b"two"):
        write_files({tmp_path / "ours": data, tmp_path / "empty": data})
    with pytest.raises(InputError, match="mine: xcoref did not write"):
        write_files({tmp_path / "ours": b"three", tmp_path / "mine": b"three"})
    assert visible(tmp_path) == {"empty": b"two", "mine": b"mine", "ours": b"two"}
