"""How many workers a corpus gets, and what they need of the program that starts them."""

import subprocess
import sys

import pytest

import xcoref
from xcoref.core.config import Settings
from xcoref.run import local, runners

from ..waiting import PATIENCE

LARGE = [20_000] * 100


@pytest.mark.parametrize(
    ("stories", "gigabytes", "settings", "jobs"),
    [
        (LARGE, 64, {}, 8),
        ([2_000] * 20, 64, {}, 1),
        ([500_000] * 3, 64, {}, 3),
        (LARGE, 4, {}, 2),
        (LARGE, 4, {"evidence": "rules"}, 6),
        ([*LARGE, 2_000_000], 10, {}, 2),
        (LARGE, 0.5, {}, 1),
        (LARGE, 64, {"linker": "wikipedia"}, 1),
        (LARGE, 64, {"custom_sieves": [xcoref.Sieve()]}, 1),
    ],
)
def test_workers_fit_the_cores_the_work_and_the_memory(monkeypatch, stories, gigabytes, settings, jobs):
    monkeypatch.setattr(local, "cores", lambda: 8)
    monkeypatch.setattr(runners, "free_memory", lambda: gigabytes * 1e9)
    assert runners.fitting_jobs(Settings(device="cpu", **settings), stories) == jobs


def test_a_container_s_limit_counts(monkeypatch, tmp_path):
    files = [tmp_path / name for name in ("absent", "unlimited", "limited")]
    files[1].write_text("max\n")
    monkeypatch.setattr(runners, "_limit_files", lambda: files)
    assert runners.free_memory() > 1e8
    files[2].write_text("100000000\n")
    assert runners.free_memory() < 1e8


SCRIPT = """
import logging, os, sys
import numpy, xcoref
from xcoref.run import local, runners

class Threads(xcoref.Sieve):
    def __call__(self, chains, context):
        logging.getLogger("xcoref").warning("%s %s", os.getpid(), os.environ["OMP_NUM_THREADS"])
        return ()

print(os.getpid())
os.environ["OMP_NUM_THREADS"] = "8"
runners._WORTH_A_WORKER, runners.free_memory, local.cores = 1, lambda: 1e12, lambda: 2
logging.basicConfig(stream=sys.stdout, format="%(message)s")
sieve = {"name": "threads", "class": "threads:Threads"}
xcoref.resolve_corpus(*sys.argv[1:], method="lemma", custom_sieves=[sieve])
"""


def test_a_script_without_a_main_guard_gets_workers_of_one_thread(study):
    (study.root / "script.py").write_text(SCRIPT)
    (study.root / "threads.py").write_text("from __main__ import Threads")
    command = [sys.executable, study.root / "script.py", study.corpus, study.out]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    script, *lines = map(str.split, done.stdout.splitlines())
    workers, threads = map(set, zip(*lines, strict=True))
    assert (len(lines), len(workers - set(script)), threads) == (3, 2, {"1"})
