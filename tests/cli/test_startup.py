"""Asking for help must be instant, whatever is installed."""

import subprocess
import sys
from pathlib import Path

import pytest

from xcoref.cli.commands import _COMMANDS

# Every command's help in one process; then the packages beyond the standard library that it loaded.
PROBE = """
import contextlib, io, sys
before = set(sys.modules)
from xcoref.cli import main
for argv in [[], *([command] for command in sys.argv[1:])]:
    with contextlib.redirect_stdout(io.StringIO()) as out:
        try:
            main([*argv, "--help"])
        except SystemExit as stop:
            assert stop.code == 0 and out.getvalue().startswith("usage: xcoref"), argv
print(*sorted({name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names))
"""


@pytest.mark.parametrize("commands", [[], list(_COMMANDS)], ids=["xcoref", "each command"])
def test_help_imports_only_the_standard_library(commands):
    done = subprocess.run([sys.executable, "-c", PROBE, *commands], capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["xcoref"], "")


def test_a_plain_run_imports_no_library_that_it_does_not_need(tmp_path):
    sample = Path(__file__).parents[2] / "examples" / "news"
    code = "import sys; from xcoref.cli import main; assert not main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", code, "run", "--topic", sample, "--out", tmp_path / "out", "--no-cache"]
    command += ["--evidence", "rules"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    slow = {
        "torch",
        "sklearn",
        "scipy.cluster",
        "spacy.cli",
        "trafilatura",
        "openpyxl",
        "pandas",
    }
    assert "spacy" in loaded and not slow & set(loaded)
