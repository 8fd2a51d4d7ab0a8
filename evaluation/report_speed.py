"""Time saving and the report on a result, and on that result copied into one of many articles.

python evaluation/report_speed.py RESULT [COPIES]
"""

from __future__ import annotations

import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from screenshot import chromium_page

import xcoref
from xcoref.core.records.chains import Chain, Merge
from xcoref.core.records.result import Result
from xcoref.writing import save

_NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
_ACTIONS = {
    "largest concept": "location.hash = '#concept'",
    "side by side": "location.hash = '#articles'",
    "review": "location.hash = '#review'",
    "search": "sidebar.input.value = 'e'; drawSidebar()",
    "why": "explain(story.ranked[0].mentions.at(-1))",
    "merge": "mergeChains([story.ranked[1]], story.ranked[0])",
    "undo": "undo()",
}


def multiplied(result: Result, copies: int) -> Result:
    """Chains of several mentions run through every copy; single mentions stay single."""
    size = len(result.mentions)
    articles = [
        replace(a, id=f"{a.id}-{n}", outlet=f"{a.outlet}-{n % 10}")
        for n in range(copies)
        for a in result.articles
    ]
    merges = [
        replace(m, left=m.left + n * size, right=m.right + n * size)
        for n in range(copies)
        for m in result.merges
    ]
    chains: list[Chain] = []
    for chain in result.chains:
        parts = [
            [replace(m, id=m.id + n * size, doc=f"{m.doc}-{n}") for m in chain.mentions]
            for n in range(copies)
        ]
        if len(chain.mentions) > 1:
            merges += [Merge("copy", "copy", 1.0, parts[0][0].id, part[0].id) for part in parts[1:]]
            parts = [[mention for part in parts for mention in part]]
        chains += [replace(chain, id=f"{chain.id}_{n}", mentions=tuple(part)) for n, part in enumerate(parts)]
    return replace(result, articles=tuple(articles), chains=tuple(chains), merges=tuple(merges))


def measure(result: Result) -> None:
    print(f"{len(result.articles)} articles, {len(result.mentions):,} mentions")
    with tempfile.TemporaryDirectory() as folder:
        started = time.process_time()
        save(result, folder)
        report = Path(folder) / "report.html"
        print(f"  save: {time.process_time() - started:.3f} s of CPU; {report.stat().st_size / 1e6:.1f} MB")
        with chromium_page() as page:
            # The page's processor time, which other work on the machine does not inflate.
            session = page.context.new_cdp_session(page)
            page.goto(report.as_uri())
            session.send("Performance.enable")
            spent = 0.0
            for name, script in {"open": "", **_ACTIONS}.items():
                page.evaluate(f"{script}; {_NEXT_FRAME}")
                metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
                now = metrics["ProcessTime"]
                print(f"  {name}: {now - spent:.2f} s of CPU")
                spent = now


if __name__ == "__main__":
    original = xcoref.load(sys.argv[1])
    measure(original)
    measure(multiplied(original, int(sys.argv[2]) if len(sys.argv) > 2 else 100))
