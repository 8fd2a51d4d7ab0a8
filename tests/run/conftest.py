"""A small invented corpus whose parses are cached, so that no process here has to load spaCy."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from xcoref.cli import main

from ..waiting import until

HERE = Path(__file__).parent

# Longest first, which is the order in which they are resolved.
STORIES = {
    "flood": (
        "Flood closes Lagos harbour\n\n"
        "President Ada Okafor closed the Lagos harbour after the flood on Monday. "
        "Okafor said that Nigeria would rebuild the docks and pay the fishermen for their lost boats.",
        "Lagos harbour shut by flood\n\n"
        "The flood wrecked the docks of the Lagos harbour on Monday. Ada Okafor "
        "promised the fishermen new boats, and Ms. Okafor asked Canada for help with the work.",
    ),
    "strike": (
        "Miners strike in Sudbury\n\nNickel miners in Sudbury went on strike over wages. Ada B. Okafor urged "
        "Canada to settle the strike, and Smith agreed with her.",
        "Sudbury nickel strike begins\n\nThe miners of Sudbury began a strike at the nickel pit. Their union "
        "said that wages in Canada were too low.",
    ),
    "comet": (
        "Comet Vela lights the sky\n\nAstronomers photographed the comet Vela with a telescope, Smith said.",
        "Astronomers watch comet Vela\n\nThe comet Vela crossed the sky, and every telescope followed it.",
    ),
}


class Study:
    """A corpus of topic folders, an output folder, and ways to run the one into the other."""

    def __init__(self, root):
        self.root, self.corpus, self.out, self.traps = root, root / "news", root / "out", root / "traps"
        self.texts = {f"{topic}-{n}": t for topic, texts in STORIES.items() for n, t in enumerate(texts)}
        for doc, text in self.texts.items():
            folder = self.corpus / doc.partition("-")[0]
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{doc}.txt").write_text(text)
        self.traps.mkdir()
        self.config = root / "trap.toml"
        self.config.write_text(
            "evidence = 'rules'\n"
            f"[[custom_sieves]]\nname = 'trap'\nclass = 'traps:Trap'\nfolder = '{self.traps}'"
        )
        self.processes = []

    def arguments(self, *flags):
        usual = {"--corpus": self.corpus, "--out": self.out, "--config": self.config}
        unstated = [word for pair in usual.items() if pair[0] not in flags for word in pair]
        return list(map(str, ["run", *unstated, *flags]))

    def run(self, *flags):
        return main(self.arguments(*flags))

    def start(self, *flags, **options):
        command = [sys.executable, "-m", "xcoref", *self.arguments(*flags)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self.processes.append(subprocess.Popen(command, start_new_session=True, **pipes, **options))
        return self.processes[-1]

    def files(self, folder=None):
        """The visible files of a run, with their content."""
        folder = folder or self.out
        paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("[!.]*")}
        return {name: path.read_bytes() for name, path in paths.items() if path.is_file()}

    def clean_files(self, *flags):
        """What an undisturbed run in one process writes."""
        assert self.run(*flags, "--out", self.root / "clean") == 0
        return self.files(self.root / "clean")

    def trapped(self):
        """The id of the process that waits in the trap, once one does."""
        return int(until(lambda: next(self.traps.glob("pid-*"), None)).name[4:])


@pytest.fixture(scope="session")
def _parsed(parse):
    parse(*(text for texts in STORIES.values() for text in texts))


@pytest.fixture
def study(tmp_path, monkeypatch, _parsed):
    monkeypatch.syspath_prepend(HERE)
    monkeypatch.setenv("PYTHONPATH", str(HERE), prepend=os.pathsep)
    study = Study(tmp_path)
    yield study
    for process in study.processes:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
