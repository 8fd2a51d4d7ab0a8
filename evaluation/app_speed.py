"""Time edits in the app, from the page's request to its next frame in Chromium.

python evaluation/app_speed.py STORY STUDY

STORY is the output folder of five articles, and STUDY that of a corpus with a codebook. Neither is changed.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from playwright.sync_api import Page
from screenshot import chromium_page

from xcoref.core.records.manifest import read_manifest
from xcoref.core.records.result import Result
from xcoref.writing.chains_json import read_result

_SHOWN = """async (one) => {
  const start = performance.now();
  if (!(await edit([one]))) throw new Error("not saved");
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return (performance.now() - start) / 1000;
}"""
_ANSWERED = "() => document.getElementById('main').ariaBusy !== 'true'"
_TERMS = ("family", "child", "government", "official", "policy")  # common ones, which every story has


@contextmanager
def opened(folder: Path, page: Page, name: str) -> Iterator[None]:
    command, start = [sys.executable, "-m", "xcoref", "open", str(folder), "--no-browser"], time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
        assert app.stdout
        try:
            page.goto(app.stdout.readline().strip() + name, timeout=0)
            process = psutil.Process(app.pid)
            spent, memory = sum(process.cpu_times()[:2]), process.memory_info().rss / 1e9
            print(f"opening: {time.monotonic() - start:.1f} s ({spent:.1f} s of processor), {memory:.2f} GB")
            yield
        finally:
            app.terminate()


def processor_time() -> float:
    """Of the app and the browser together. On a busy machine it says more than the clock."""
    total = 0.0
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += sum(child.cpu_times()[:2])
    return total


def measure(what: str, page: Page, edits: Sequence[dict[str, Any]]) -> None:
    """The study's page shows its new counts first, and then asks for the terms' own counts and proposals."""
    shown, spent, answered = [], [], []
    for edit in edits:
        page.wait_for_function(_ANSWERED, timeout=0, polling=100)
        start, before = time.monotonic(), processor_time()
        shown.append(page.evaluate(_SHOWN, edit))
        spent.append(processor_time() - before)
        page.wait_for_function(_ANSWERED, timeout=0, polling=100)
        answered.append(time.monotonic() - start)
    clock = f"median {median(shown):.2f} s, slowest of {len(edits)} {max(shown):.2f} s"
    print(f"{what}: {clock} ({median(spent):.2f} s of processor); all answers {median(answered):.2f} s")


def wait_for_files(folder: Path) -> None:
    start, before = time.monotonic(), processor_time()
    while "unwritten" in read_manifest(folder).receipt:
        time.sleep(0.2)
    spent = processor_time() - before
    print(f"writing all files: {time.monotonic() - start:.1f} s ({spent:.1f} s of processor)")


def corrections(story: Result) -> list[dict[str, Any]]:
    first, *others = ({"id": chain.id} for chain in story.chains[:4])
    edits: list[dict[str, Any]] = [{"action": "rename", "chain": first, "name": "Renamed"}]
    edits += [{"action": "remove", "mention": m.id} for m in story.chains[0].mentions[:3]]
    edits += [{"action": "mark", "mention": m.id, "tone": "blame"} for m in story.chains[0].mentions[3:6]]
    return edits + [{"action": "merge", "chain": other, "into": first} for other in others]


def main(story: str, study: str) -> None:
    with tempfile.TemporaryDirectory() as scratch, chromium_page() as page:
        folder = shutil.copytree(story, Path(scratch, "story"))
        result = read_result(folder / "chains.json")
        print(f"{len(result.articles)} articles, {len(result.mentions):,} mentions")
        with opened(folder, page, "report.html#concept"):
            measure("a correction", page, corrections(result))
        folder = shutil.copytree(study, Path(scratch, "study"))
        with opened(folder, page, "index.html#view=codebook"):
            articles, stories = page.evaluate("() => [study.articles.length, study.stories.length]")
            print(f"{articles} articles in {stories} stories")
            terms = [{"action": "include", "concept": "Benchmark", "term": term} for term in _TERMS]
            measure("a codebook change", page, terms)
            wait_for_files(folder)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
