import os

import pytest

from xcoref.core import atomic


def test_text_is_written_as_given_into_new_folders(tmp_path):
    atomic.write_text(tmp_path / "a" / "b.txt", "é\r\n😀\n")
    assert (tmp_path / "a" / "b.txt").read_bytes() == "é\r\n😀\n".encode()
    assert os.listdir(tmp_path / "a") == ["b.txt"]


def test_an_interrupted_write_keeps_the_earlier_file(tmp_path):
    (tmp_path / "f").write_text("earlier")
    with pytest.raises(KeyboardInterrupt), atomic.replacing(tmp_path / "f") as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert (tmp_path / "f").read_text() == "earlier"
    assert os.listdir(tmp_path) == ["f"]


def test_an_error_names_the_target_not_the_draft(tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(OSError) as caught:
        atomic.write_bytes(tmp_path / "folder", b"")
    assert caught.value.filename == str(tmp_path / "folder")
    assert os.listdir(tmp_path) == ["folder"]


@pytest.mark.skipif(os.name == "nt", reason="POSIX links and modes")
def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    (tmp_path / "file").touch(0o600)
    (tmp_path / "link").symlink_to(tmp_path / "file")
    atomic.write_text(tmp_path / "link", "new")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "file").read_text() == "new"
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o600
