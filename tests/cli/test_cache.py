import pytest

from xcoref.cli import main

FILES = ("parses/p-1/ab/one", "parses/p-1/cd/two", "models/m/data", "wikipedia.sqlite", "thesis/draft.txt")


@pytest.fixture
def remaining(tmp_path, monkeypatch):
    monkeypatch.setenv("XCOREF_CACHE", str(tmp_path))
    for name in FILES:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(bytes(100_000))
    return lambda: sorted(p.relative_to(tmp_path).as_posix() for p in tmp_path.rglob("*") if p.is_file())


def test_list_gives_counts_and_sizes(remaining, capsys):
    assert main(["cache"]) == 0
    shown = capsys.readouterr().out
    assert "0.2 MB  p-1 (2 texts)" in shown and "0.4 MB  in all" in shown
    assert remaining() == sorted(FILES)


def test_clear_takes_parses_unless_told_more_and_never_other_files(remaining):
    assert main(["cache", "clear", "thesis"]) == 2
    assert main(["cache", "clear"]) == 0
    assert remaining() == sorted(FILES[2:])
    assert main(["cache", "clear", "all"]) == 0
    assert remaining() == ["thesis/draft.txt"]


def test_a_cache_that_does_not_exist_is_empty(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XCOREF_CACHE", str(tmp_path / "none"))
    assert main(["cache", "list"]) == main(["cache", "clear"]) == 0
    assert "0.0 MB  in all" in capsys.readouterr().out
