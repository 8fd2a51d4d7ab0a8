"""Time edits in the app, from the page's request to its next frame in Chromium.

python evaluation/app_speed.py STORY STUDY

STORY is the result of five articles, and STUDY that of a corpus with a codebook. Both are copied first.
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
from urllib.parse import urljoin

import psutil
from playwright.sync_api import Page
from screenshot import chromium_page

import xcoref
from xcoref.records.manifest import read_manifest
from xcoref.records.result import Result

_SHOWN = """async (one) => {
  const start = performance.now();
  if (!(await edit([one]))) throw new Error("not saved");
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return (performance.now() - start) / 1000;
}"""
_TERMS = ("family", "child", "president", "government", "law")


@contextmanager
def opened(folder: Path, page: Page, name: str) -> Iterator[None]:
    command, start = [sys.executable, "-m", "xcoref", "open", folder, "--no-browser"], time.monotonic()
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


def measure(what: str, page: Page, folder: Path, edits: Sequence[dict[str, Any]], wait: bool = True) -> None:
    """With ``wait``, each edit begins once every file of the one before is written."""
    shown, spent, written = [], [], []
    for edit in edits:
        start, before = time.monotonic(), processor_time()
        shown.append(page.evaluate(_SHOWN, edit))
        spent.append(processor_time() - before)
        while wait and "unwritten" in read_manifest(folder).receipt:
            time.sleep(0.2)
        written.append(time.monotonic() - start)
    print(
        f"{what}: shown in {median(shown):.2f} s (slowest of {len(edits)}: {max(shown):.2f}; "
        f"{median(spent):.2f} s of processor)" + f", all files written in {median(written):.1f} s" * wait
    )


def corrections(story: Result) -> list[dict[str, Any]]:
    first, *others = ({"id": chain.id} for chain in story.chains[:4])
    edits: list[dict[str, Any]] = [{"action": "rename", "chain": first, "name": "Renamed"}]
    edits += [{"action": "remove", "mention": m.id} for m in story.chains[0].mentions[:3]]
    edits += [{"action": "mark", "mention": m.id, "tone": "blame"} for m in story.chains[0].mentions[3:6]]
    return edits + [{"action": "merge", "chain": other, "into": first} for other in others]


def main(story: str, study: str) -> None:
    with tempfile.TemporaryDirectory() as scratch, chromium_page() as page:
        folder = shutil.copytree(story, Path(scratch, "story"))
        result = xcoref.load(folder)
        print(f"{len(result.articles)} articles, {len(result.mentions):,} mentions")
        with opened(folder, page, "report.html#concept"):
            measure("a correction", page, folder, corrections(result))
        folder = shutil.copytree(study, Path(scratch, "study"))
        corpus = xcoref.load(folder)
        sizes = {story.topic: len(story.articles) for story in corpus}
        topic = min(sizes, key=lambda name: abs(sizes[name] - 5))
        result = corpus[topic]
        print(f"{sum(sizes.values())} articles in {len(sizes)} stories")
        with opened(folder, page, "index.html"):
            concept = result.settings["codebook"][0]["concept"]
            edits = [{"action": "include", "concept": concept, "term": term} for term in _TERMS]
            measure("a codebook change", page, folder, edits[:2])
            measure("codebook changes in a row", page, folder, edits[2:], wait=False)
            page.goto(urljoin(page.url, f"{topic}/report.html#concept"), timeout=0)
            measure(
                f"corrections in a row, {sizes[topic]} articles",
                page,
                folder,
                corrections(result),
                wait=False,
            )


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
