"""A real scheduler and worker processes. Each has a cache and a working folder of its own."""

import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from xcoref.cli import main
from xcoref.edits.judge.prompts import read_header
from xcoref.resources.store import cache_dir
from xcoref.run import fingerprints

from ..waiting import PATIENCE, until

pytest.importorskip("distributed")

HERE = Path(__file__).parent


class Nodes:
    def __init__(self, root):
        self.root, self.processes = root, []

    def start(self, *arguments):
        home = self.root / str(len(self.processes))
        shutil.copytree(cache_dir() / "parses", home / "parses")
        for kind in ("models", "vectors"):
            if (cache_dir() / kind).exists():
                shutil.copytree(cache_dir() / kind, home / kind, symlinks=True)
        path = os.pathsep.join(filter(None, [str(HERE), os.environ.get("PYTHONPATH")]))
        env = os.environ | {"XCOREF_CACHE": str(home), "PYTHONPATH": path}
        command = [sys.executable, HERE / "node.py", *arguments]
        self.processes.append(subprocess.Popen(command, cwd=home, env=env, stdout=subprocess.PIPE, text=True))
        return self.processes[-1]


@pytest.fixture(scope="module")
def nodes(tmp_path_factory, _parsed):
    nodes = Nodes(tmp_path_factory.mktemp("cluster"))
    try:
        nodes.address = nodes.start().stdout.readline().strip()
        assert nodes.address
        for worker in [nodes.start(nodes.address), nodes.start(nodes.address)]:
            assert worker.stdout.readline()
        yield nodes
    finally:
        for process in nodes.processes:
            process.kill()
            process.communicate()


def test_the_output_equals_the_serial_one(study, nodes):
    assert study.run("--scheduler", nodes.address) == 0
    assert study.files() == study.clean_files()


def test_a_judged_corpus_is_the_same_on_any_workers(study, nodes):
    study.clean_files()
    folder = study.root / "prompts"
    assert main(["export", str(study.root / "clean"), "--format", "judge-prompts", "--out", str(folder)]) == 0
    for prompt in folder.glob("prompt-*.txt"):
        reply = f'{{"check": "{read_header(prompt.read_text()).check}", "concepts": [["c1", "c2"]]}}'
        (folder / prompt.name.replace("prompt", "reply")).write_text(reply)
    judged = study.clean_files("--judge-replies", folder)
    assert "judge" in [merge["sieve"] for merge in json.loads(judged["flood/chains.json"])["merges"]]
    for workers in (["--scheduler", nodes.address], ["--jobs", 2]):
        assert study.run("--judge-replies", folder, *workers) == 0 and study.files() == judged
        shutil.rmtree(study.out)


def test_one_topic_is_parsed_on_the_cluster_and_cached_here(study, nodes, monkeypatch):
    topic = ["run", "--topic", str(study.corpus / "flood"), "--method", "lemma"]
    vectors = study.root / "vectors.txt"
    vectors.write_text("harbour 1 0\ndocks 1 0.1\n")
    topic += ["--embeddings", str(vectors)]
    assert main([*topic, "--out", str(study.root / "serial")]) == 0
    monkeypatch.setenv("XCOREF_CACHE", str(study.root / "no-models"))
    assert main([*topic, "--out", str(study.out), "--scheduler", nodes.address, "--offline"]) == 0
    assert study.files() == study.files(study.root / "serial")
    assert len(list(study.root.glob("no-models/parses/*/*/*"))) == 2


def test_other_code_on_a_worker_is_refused(study, nodes, monkeypatch, capsys):
    monkeypatch.setattr(fingerprints, "code_version", lambda: "another")
    assert study.run("--scheduler", nodes.address) == 1
    assert "install the same release everywhere" in capsys.readouterr().err
    assert not study.files()


def test_a_failing_topic_fails_alone(study, nodes, capsys):
    (study.traps / "Vela.raise").touch()
    assert study.run("--scheduler", nodes.address) == 3
    assert "comet: ValueError: a trap" in capsys.readouterr().out


def test_files_travel_even_to_a_worker_that_replaces_killed_ones(study, nodes, monkeypatch):
    monkeypatch.chdir(study.root)  # relative paths mean nothing to the workers
    Path("vectors.txt").write_text("harbour 1 0 0\ndocks 1 0.1 0\nwages 0 0 1\n")
    Path("matrix.csv").write_text(",misc\nmisc,1\n")
    study.config.write_text(study.config.read_text() + "\n[matrices]\nS5 = 'matrix.csv'")
    flags = ["--embeddings", "vectors.txt", "--config", "trap.toml", "--method", "paper"]
    clean = study.clean_files(*flags)
    (study.traps / "Lagos.wait").touch()
    client = study.start(*flags, "--scheduler", nodes.address)
    assert study.trapped() in [worker.pid for worker in nodes.processes[1:]]
    for worker in nodes.processes[1:]:
        worker.kill()
    (study.traps / "Lagos.wait").unlink()
    nodes.start(nodes.address)
    _, said = client.communicate(timeout=PATIENCE)
    assert client.returncode == 0, said
    assert study.files() == clean
    assert list(nodes.root.glob("3/received/*/vectors.txt"))


def test_a_lost_scheduler_ends_the_run_with_one_line(study, nodes):
    (study.traps / "Vela.wait").touch()

    def running(limit):
        env = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": limit}
        client = study.start("--scheduler", nodes.address, env=env)
        until(lambda: any(study.traps.glob("pid-*")) or client.poll() is not None)
        return client.poll() is None and client

    # The limit that ends the run soon also bounds its first connection, which a busy machine can overstep.
    client = running("3s") or running("60s")
    nodes.processes[0].kill()
    _, said = client.communicate(timeout=PATIENCE)
    assert client.returncode == 1
    assert "lost the cluster" in said.splitlines()[-1] and "Traceback" not in said, said


def test_an_address_that_is_wrong_gets_one_line(study, capsys):
    import dask

    with dask.config.set({"distributed.comm.timeouts.connect": "200ms"}), socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert study.run("--scheduler", f"tcp://127.0.0.1:{deaf.getsockname()[1]}") == 1
        assert study.run("--scheduler", "tcp://127.0.0.1:port") == 2
    assert len(capsys.readouterr().err.splitlines()) == 2
