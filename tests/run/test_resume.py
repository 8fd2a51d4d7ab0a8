"""Nothing lost: reruns, failures, signals and a disk that refuses."""

import errno
import os
import signal
import sys

import pytest

from xcoref.run import fingerprints
from xcoref.run.progress import watched
from xcoref.writing.folder import OutputFolder

from ..waiting import PATIENCE, until

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and process groups")


def resolved(study, capsys, *flags):
    """How many topics a run resolves."""
    capsys.readouterr()
    assert study.run(*flags) == 0
    return int(capsys.readouterr().err.partition("resolving ")[2].split()[0])


def test_a_rerun_repeats_only_what_changed(study, capsys):
    assert resolved(study, capsys) == 3
    first = study.files()
    assert resolved(study, capsys) == 0
    (study.out / "flood" / "notes.txt").write_text("mine")
    (study.out / "flood" / "mentions.csv").write_text("cut short")
    (study.out / "comet" / ".xcoref.json").write_text("{")
    assert resolved(study, capsys) == 2
    assert study.files() == first | {"flood/notes.txt": b"mine", "flood/mentions.kept.csv": b"cut short"}
    (study.corpus / "comet" / "comet-1.txt").write_text(study.texts["flood-1"])
    assert resolved(study, capsys) == 1


def test_settings_the_files_they_name_and_the_code_all_count(study, capsys, monkeypatch):
    matrix, vectors = study.root / "matrix.csv", study.root / "vectors.txt"
    matrix.write_text(",misc\nmisc,1\n")
    vectors.write_text("flood 1 0\nstrike 0 1\n")
    study.config.write_text(study.config.read_text() + f"\nmatrix = '{matrix}'")
    flags = ["--embeddings", vectors, "--method", "lemma"]
    assert [resolved(study, capsys, *flags) for _ in range(2)] == [3, 0]
    matrix.write_text(matrix.read_text().replace("1", "0"))
    assert resolved(study, capsys, *flags) == 3
    vectors.write_text("flood 1 0\nstrike 1 1\n")
    assert resolved(study, capsys, *flags) == 3
    monkeypatch.setattr(fingerprints, "code_version", lambda: "next")
    assert resolved(study, capsys, *flags) == 3


def test_a_failing_topic_is_named_and_keeps_its_earlier_result(study, capsys):
    assert study.run() == 0
    earlier = study.files(study.out / "strike")
    (study.traps / "Sudbury.raise").touch()
    assert study.run("--method", "lemma") == 3
    assert "strike: ValueError: a trap" in capsys.readouterr().out
    assert study.files(study.out / "strike") == earlier
    assert b"strike/report.html" not in study.files()["index.html"]
    (study.traps / "Sudbury.raise").unlink()
    assert resolved(study, capsys, "--method", "lemma") == 1


def test_a_run_in_which_every_topic_fails_is_a_failure(study, capsys):
    (study.traps / "e.raise").touch()
    assert study.run() == 1
    assert "every topic failed" in capsys.readouterr().err


@posix
@pytest.mark.parametrize(("number", "jobs"), [("SIGINT", 1), ("SIGINT", 2), ("SIGKILL", 2)])
def test_a_stopped_run_resumes_and_leaves_no_worker(study, capsys, number, jobs):
    clean = study.clean_files()
    (study.traps / "Vela.wait").touch()
    # A shell's background job, as the tests may be, inherits an ignored SIGINT.
    process = study.start("--jobs", jobs, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    study.trapped()
    # A topic is finished with its receipt, some time after its first file appears.
    until(lambda: all("notes" in OutputFolder(study.out / name).receipt for name in ("flood", "strike")))
    assert study.run() == 2
    assert "another run is writing here" in capsys.readouterr().err
    # A terminal interrupts the whole group; kill -9 hits the parent alone.
    (os.killpg if number == "SIGINT" else os.kill)(process.pid, getattr(signal, number))
    _, said = process.communicate(timeout=PATIENCE)  # returns when the workers, too, have closed the pipes
    assert "Traceback" not in said
    assert ("interrupted" in said) == (number == "SIGINT")
    (study.traps / "Vela.wait").unlink()
    assert resolved(study, capsys) == 1
    assert study.files() == clean


@posix
def test_a_killed_worker_s_topic_is_done_again(study):
    clean = study.clean_files()
    (study.traps / "Lagos.wait").touch()
    process = study.start("--jobs", 2, env=os.environ | {"PYTHONHASHSEED": "7"})
    os.kill(study.trapped(), signal.SIGKILL)
    (study.traps / "Lagos.wait").unlink()
    _, said = process.communicate(timeout=PATIENCE)
    assert process.returncode == 0
    assert "a worker was killed by signal 9" in said
    assert study.files() == clean


def test_a_topic_that_kills_every_worker_fails_alone(study, capsys):
    (study.traps / "Lagos.die").touch()
    assert study.run("--jobs", 2) == 3
    assert "flood: its worker ended with status 9" in capsys.readouterr().out
    assert sorted(path.parent.name for path in study.out.glob("*/chains.json")) == ["comet", "strike"]


@posix
def test_writes_that_the_system_refuses_leave_the_earlier_results_whole(study):
    import resource

    for path in study.corpus.glob("*/*.txt"):  # plain English needs no detector, which would be refused first
        path.write_text(f"{path.read_text()} It was the first that they have seen with their children.")
    assert study.run() == 0
    earlier = study.files()
    process = study.start(
        "--method", "lemma", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))
    )
    _, said = process.communicate(timeout=PATIENCE)
    assert process.returncode == 1
    assert "cannot write" in said.splitlines()[-1] and "Traceback" not in said
    assert study.files() == earlier
    assert not list(study.out.rglob(".xcoref-*"))


def test_a_disk_that_fills_up_keeps_whole_topics_only(study, capsys, monkeypatch):
    clean = study.clean_files()

    def fsync(descriptor):
        if (study.out / "strike").exists():
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        assert study.run() == 1
    assert "No space left on device; finished topics are kept" in capsys.readouterr().err
    assert study.files() == {name: data for name, data in clean.items() if name.startswith("flood/")}
    assert resolved(study, capsys) == 2
    assert study.files() == clean


def test_a_watcher_follows_a_run_and_can_cancel_it(study, capsys):
    class Cancelled(BaseException):
        pass

    seen = []

    def watcher(doing, share):
        seen.append((doing, share))
        if share > 0.5:
            raise Cancelled

    with watched(watcher), pytest.raises(Cancelled):
        study.run("--jobs", 1)
    assert seen[0] == ("reading", 0) and seen[1:] == sorted(seen[1:])
    assert {doing for doing, _ in seen[1:]} == {"resolving"}
    assert resolved(study, capsys) == 1
