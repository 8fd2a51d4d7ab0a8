"""Measure speed, memory and grouping, and write the figures into docs/reference/performance.md.

Needs Linux or macOS, and a folder DATA with newswcl50/, ecb-plus.zip and stories/wide.jsonl.
"""

from __future__ import annotations

import argparse
import os
import platform
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import fmean

import benchmark_inputs as inputs
from benchmark_tools import HERE, Bench, Timed

from xcoref.core.atomic import write_text
from xcoref.core.errors import XcorefError
from xcoref.core.records.wording import count_words, plural
from xcoref.evaluation.corpora import read_ecb, read_newswcl50
from xcoref.methods.pipeline.models import library_version
from xcoref.run.local import cores

PAGE = HERE.parent / "docs" / "reference" / "performance.md"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def _mean(runs: Sequence[Timed]) -> float:
    return fmean(run.seconds for run in runs)


def _rows(runs: dict[str, list[Timed]], *bases: str) -> list[list[str]]:
    return [
        [name, f"{_mean(timed):.1f}", f"{max(run.gigabytes for run in timed):.2f}"]
        + [f"{_mean(timed) / _mean(runs[base]):.2f}" for base in bases]
        for name, timed in runs.items()
    ]


def five(bench: Bench) -> str:
    """The processes take turns, so that a slow spell of the machine falls on all of them."""
    kinds = {
        "`xcoref run`": ["--no-cache", "--device", "cpu"],
        "`--evidence rules`": ["--no-cache", "--evidence", "rules"],
        "`--backbone xcore`": ["--no-cache", "--backbone", "xcore", "--device", "cpu"],
    }
    runs: dict[str, list[Timed]] = defaultdict(list)
    stories = bench.newswcl50[:3]
    bench.floor([])  # brings the files into the system's memory
    for story in stories:
        runs["Stock spaCy"].append(bench.floor(story.texts))
        for name, flags in kinds.items():
            runs[name].append(bench.xcoref("--topic", story.path, *flags))
    for story in stories:
        bench.xcoref("--topic", story.path)
        runs["`xcoref run`, cached"].append(bench.xcoref("--topic", story.path))
    header = ["Process", "Seconds", "Peak GB", "Over stock spaCy", "Over `xcoref run`"]
    measured = table(header, _rows(runs, "Stock spaCy", "`xcoref run`"))
    words = sum(story.words for story in stories) // len(stories)
    return f"{measured}\n\nThese are means of {len(stories)} stories, which have {words:,} words on average."


def corpus(bench: Bench) -> str:
    """One pair of runs can be off by a quarter on a shared machine, so the two take turns."""
    flags = "--corpus", bench.folders("wide", bench.wide), "--no-cache", "--device", "cpu"
    runs: dict[str, list[Timed]] = defaultdict(list)
    for _ in range(bench.rounds):
        runs["Stock spaCy"].append(bench.floor(bench.texts))
        runs["`--evidence rules`"].append(bench.xcoref(*flags, "--jobs", 1, "--evidence", "rules"))
        runs["The default"].append(bench.xcoref(*flags, "--jobs", 1))
    words, size = sum(map(count_words, bench.texts)), sum(map(len, _files(bench.out).values()))
    return (
        f"{table(['Process', 'Seconds', 'Peak GB', 'Over stock spaCy'], _rows(runs, 'Stock spaCy'))}\n\n"
        f"The {len(bench.wide)} stories have {len(bench.texts)} articles and {words:,} words. "
        f"Each row is the mean of {plural(bench.rounds, 'run')}. The default wrote {size / 1e6:.0f} MB, "
        f"so a thousand such articles take {size / len(bench.texts) / 1e6:.2f} GB."
    )


def _files(out: Path) -> dict[Path, bytes]:
    return {path.relative_to(out): path.read_bytes() for path in out.rglob("*.*") if path.is_file()}


def stages(bench: Bench) -> str:
    found = [story["seconds"] for story in bench.stages(bench.newswcl50)]
    means = {stage: 1000 * sum(story[stage] for story in found) / len(found) for stage in found[0]}
    measured = table([stage.capitalize() for stage in means], [[f"{mean:.0f}" for mean in means.values()]])
    share = means["tone and portrayal"] / (sum(means.values()) - means["tone and portrayal"])
    return f"{measured}\n\nTone and portrayal make such a run {share:.0%} longer."


def growth(bench: Bench) -> str:
    texts = bench.texts
    cases: dict[str, tuple[int, Callable[[int], Sequence[str]]]] = {
        "articles of 150 words in one story": (30, lambda n: list(inputs.renamed(texts, n, 150))),
        "distinct personal names": (300, inputs.people),
        "outlets": (50, lambda n: inputs.sentences(texts, n)),
        "clauses in one sentence": (100, inputs.one_sentence),
        "characters without punctuation": (29_000, lambda n: inputs.unpunctuated(texts, n)),
    }
    rows = []
    for name, (count, make) in cases.items():
        stories = [bench.folder(f"growth/{name} {n}", make(n)) for n in (count, 10 * count)]
        evidence = "learned" if name.startswith("articles") else "rules"
        pair = bench.stages(stories, "xlsx,wordings" if name == "outlets" else "", evidence)
        seconds = [one["seconds"] for one in pair]
        measures = {
            "Run, seconds": [sum(s.values()) - s.get("xlsx", 0) - s.get("wordings", 0) for s in seconds]
        }
        if evidence == "learned":
            measures["Peak GB"] = [one["bytes"]["peak"] / 1e9 for one in pair]
        if name == "outlets":
            measures["XLSX export, seconds"] = [s["xlsx"] for s in seconds]
            measures["Wording table, MB"] = [one["bytes"]["wordings.csv"] / 1e6 for one in pair]
        if "sentence" in name:
            measures["`mentions.csv`, MB"] = [one["bytes"]["mentions.csv"] / 1e6 for one in pair]
        for n, (measure, (small, large)) in enumerate(measures.items()):
            label = "" if n else f"{count:,} and {10 * count:,} {name}"
            rows.append([label, measure, f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}"])
    return table(["Input", "Measure", "Small", "Large", "Factor"], rows)


def memory(bench: Bench) -> str:
    runs = {}
    for count in (300, 3_000):
        texts = inputs.renamed(bench.texts, count)
        folder = bench.folders(f"memory-{count}", (list(islice(texts, 5)) for _ in range(count // 5)))
        runs[count] = bench.xcoref("--corpus", folder, "--no-cache", "--jobs", 1, "--evidence", "rules")
    rows = [
        [
            f"{count:,}",
            f"{run.seconds:.0f}",
            f"{run.gigabytes:.2f}",
            f"{run.gigabytes / runs[300].gigabytes:.2f}",
        ]
        for count, run in runs.items()
    ]
    return table(["Articles", "Seconds", "Peak GB", "Memory over 300"], rows)


def grouping(bench: Bench) -> str:
    from sklearn.metrics import adjusted_rand_score

    from xcoref.run.grouping import group_articles

    piles = {
        "ECB+ training (tuned on)": read_ecb(bench.corpus("ecb-plus"), "train"),
        "ECB+ development": read_ecb(bench.corpus("ecb-plus"), "dev"),
        "NewsWCL50": read_newswcl50(bench.corpus("newswcl50")),
    }
    rows = []
    for name, pile in piles.items():
        story = {d.id: d.subtopic or d.topic for d in pile.documents}
        groups = group_articles([replace(d.article, date="") for d in pile.documents])
        labels = [(story[article.id], n) for n, group in enumerate(groups) for article in group]
        index = adjusted_rand_score(*zip(*labels, strict=True))
        counts = map(str, (len(story), len(set(story.values())), len(groups)))
        rows.append([name, *counts, f"{index:.3f}"])
    return table(["Pile", "Articles", "Stories", "Groups", "Adjusted Rand index"], rows)


# In this order: a child's peak memory starts from its parent's, which grouping raises.
ROWS = {row.__name__: row for row in (five, stages, growth, memory, corpus, grouping)}


def machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{model[1] if model else platform.machine()}, {cores()} cores, {memory:.0f} GB, "
        f"{platform.system()}, Python {platform.python_version()}, spaCy {library_version('spacy')}."
    )


def write_section(page: Path, name: str, text: str) -> None:
    opening, closing = f"<!-- {name} -->\n", f"<!-- /{name} -->"
    before, _, rest = page.read_text(encoding="utf-8").partition(opening)
    write_text(page, f"{before}{opening}{text}\n{rest[rest.index(closing) :]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=HERE.parents[1] / "shared" / "data")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS, help="default: all")
    parser.add_argument("--dry-run", action="store_true", help="print the figures, and leave the page alone")
    parser.add_argument("--rounds", type=int, default=3, help="of the corpus (default: 3)")
    args = parser.parse_args()
    chosen = [name for name in ROWS if name in args.rows]
    with tempfile.TemporaryDirectory(prefix="xcoref-benchmark-") as scratch, ThreadPoolExecutor(1) as aside:
        benches = {name: Bench(args.data, Path(scratch, name), args.rounds) for name in chosen}
        # The longest measure runs beside the others. Those that follow it in ROWS wait for it.
        early = {name: aside.submit(ROWS[name], benches[name]) for name in chosen if name == "memory"}
        for name in chosen:
            text = early[name].result() if name in early else ROWS[name](benches[name])
            print(f"{name}\n{text}\n", flush=True)
            if not args.dry_run:
                write_section(PAGE, name, text)
                write_section(PAGE, "machine", machine())


if __name__ == "__main__":
    try:
        main()
    except XcorefError as error:
        sys.exit(str(error))
