"""Measure speed, memory and grouping, and write the figures into docs/reference/performance.md.

Needs Linux or macOS, two free cores, and a folder DATA with newswcl50/ and ecb-plus.zip.
"""

from __future__ import annotations

import argparse
import os
import platform
import random
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from importlib.util import find_spec
from pathlib import Path

from benchmark_tools import HERE, Bench, Folder, Timed

from xcoref.atomic import write_text
from xcoref.batch.local import cores
from xcoref.config import Settings
from xcoref.corpora import read_ecb, read_newswcl50
from xcoref.errors import XcorefError
from xcoref.methods.configure import build_method
from xcoref.pipeline.models import library_version
from xcoref.records.document import Article

PAGE = HERE.parent / "docs" / "reference" / "performance.md"
METHODS = ("paper", "xcoref")
SIEVES = ("S1", "S2", "S3", "S4", "S5")
FLOORS = {
    "stock": "spaCy as installed",
    "no-torch": "spaCy without PyTorch",
    "tuned": "spaCy, loaded our way",
}
WORDS_AN_ARTICLE = 600


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def verdict(value: float, target: float, most: bool = True) -> str:
    met = value <= target if most else value >= target
    return f"at {'most' if most else 'least'} {target:g}: {'met' if met else '**missed**'}"


def five(bench: Bench) -> dict[str, str]:
    """Floors and runs take turns, so that a slow spell of the machine falls on both."""
    floors = [kind for kind in FLOORS if kind != "stock" or find_spec("torch")]
    runs: dict[str, list[Timed]] = {name: [] for name in (*floors, *METHODS)}
    bench.floor(floors[0], Folder(bench.scratch, []))  # brings the files into the system's memory
    for topic in bench.newswcl50:
        for kind in floors:
            runs[kind].append(bench.floor(kind, topic))
        for method in METHODS:
            flags = "--method", method, "--backbone", "rules", "--no-cache"
            runs[method].append(bench.xcoref("--topic", topic.path, "--out", bench.out, *flags))
    mean = {name: sum(run.seconds for run in timed) / len(timed) for name, timed in runs.items()}
    rows = []
    for name, timed in runs.items():
        ratios = [f"{mean[name] / mean[kind]:.2f}" if name in METHODS else "" for kind in floors]
        target = {"paper": 1.3, "xcoref": 2.0}.get(name)
        rows.append(
            [
                f"Floor: {FLOORS[name]}" if name in FLOORS else f"`--method {name}`",
                *(f"{mean[name]:.2f}", f"{max(run.gigabytes for run in timed):.2f}", *ratios),
                verdict(mean[name] / mean["no-torch"], target) if target else "",
            ]
        )
    words = sum(topic.words for topic in bench.newswcl50) // len(bench.newswcl50)
    header = ["Process", "Seconds", "Peak GB", *(f"Over {FLOORS[kind]}" for kind in floors), "Target"]
    return {"five": f"{table(header, rows)}\n\nMeans of {len(bench.newswcl50)} topics of {words:,} words."}


def sieves(bench: Bench) -> dict[str, str]:
    seconds = {method: bench.stages(method, *bench.newswcl50)[0] for method in METHODS}
    rows = []
    for method, stages in seconds.items():
        ratio = sum(stages[sieve] for sieve in SIEVES) / stages["parse"]
        cells = [f"{1000 * value / len(bench.newswcl50):.0f}" for value in stages.values()]
        rows.append([f"`{method}`", *cells, f"{ratio:.2f}", verdict(ratio, 0.25)])
    return {
        "sieves": table(["Method", *map(_title, seconds["paper"]), "Sieves over parsing", "Target"], rows)
    }


def large(bench: Bench) -> dict[str, str]:
    topics = [bench.folder(f"first-{count}", bench.ecb[:count]) for count in (50, 500)]
    rows = []
    for method in METHODS:
        pace = []
        for topic in topics:
            stages, timed = bench.stages(method, topic)
            pace.append(1e6 * sum(stages.values()) / topic.words)
            ratio = pace[-1] / pace[0]
            targets = f"{verdict(ratio, 1.3)}; GB {verdict(timed.gigabytes, 4)}"
            sieving = sum(stages[sieve] for sieve in SIEVES)
            times = stages["parse"], stages["first pass"], sieving, sum(stages.values())
            rows.append(
                [
                    *(f"`{method}`", str(len(topic.articles)), f"{topic.words:,}"),
                    *(*(f"{value:.1f}" for value in times), f"{pace[-1]:.0f}", f"{timed.gigabytes:.2f}"),
                    *((f"{ratio:.2f}", targets) if len(pace) > 1 else ("", "")),
                ]
            )
    header = ["Method", "Articles", "Words", "Parse, s", "First pass, s", "Sieves, s", "All, s", "µs a word"]
    return {"large": table([*header, "Peak GB", "Over 50", "Target"], rows)}


def jobs(bench: Bench) -> dict[str, str]:
    words = sum(bench.folder(f"corpus/{n}", bench.ecb[5 * n : 5 * n + 5]).words for n in range(100))
    flags = "--corpus", bench.scratch / "corpus", "--no-cache"
    one, two = (bench.xcoref(*flags, "--jobs", n, "--out", bench.out / f"jobs-{n}") for n in (1, 2))
    resumed = bench.xcoref(*flags, "--out", bench.out / "jobs-2")
    files = [
        {p.relative_to(out): p.read_bytes() for p in out.rglob("*.*")} for out in bench.out.glob("jobs-?")
    ]
    if files[0] != files[1]:
        sys.exit("two workers and one wrote different files")
    ratio = one.seconds / two.seconds
    rows = [
        ["`--jobs 1`", f"{one.seconds:.1f}", f"{one.gigabytes:.2f}", "", ""],
        [
            "`--jobs 2`",
            f"{two.seconds:.1f}",
            f"{two.gigabytes:.2f}",
            f"{ratio:.2f}",
            verdict(ratio, 1.6, False),
        ],
        ["Again, all finished", f"{resumed.seconds:.1f}", f"{resumed.gigabytes:.2f}", "", ""],
    ]
    measured = table(["Run", "Seconds", "Peak GB a process", "Times faster", "Target"], rows)
    scale = 1e6 * WORDS_AN_ARTICLE / words
    hours, disk = 2 * two.seconds * scale / 3600, sum(map(len, files[0].values())) * scale / 1e9
    estimate = [[str(n), f"{hours / n:.1f}"] for n in (1, 16, 64)]
    return {
        "jobs": f"{measured}\n\n{words:,} words. Both runs wrote the same bytes.",
        "estimate": f"{table(['Workers', 'Estimated hours'], estimate)}\n\nEstimated output: {disk:,.0f} GB.",
    }


def rerun(bench: Bench) -> dict[str, str]:
    topic, cascade = bench.folder("first-50", bench.ecb[:50]), build_method(Settings()).sieves
    sieve, name = next(
        (s, key) for s in cascade[::-1] for key, v in vars(s).items() if type(v) is float and v
    )
    config = bench.scratch / "changed.toml"
    config.write_text(f"[thresholds.{sieve.number}]\n{name} = {0.95 * getattr(sieve, name)}")
    flags = "--topic", topic.path, "--out", bench.out
    first, again = bench.xcoref(*flags), bench.xcoref(*flags, "--config", config)
    ratio = again.seconds / first.seconds
    rows = [
        ["First, with an empty cache", f"{first.seconds:.2f}", "", ""],
        [
            f"With {sieve.number}'s `{name}` changed",
            f"{again.seconds:.2f}",
            f"{ratio:.2f}",
            verdict(ratio, 0.4),
        ],
    ]
    return {"rerun": table(["Run", "Seconds", "Over the first", "Target"], rows)}


def blocks(bench: Bench) -> dict[str, str]:
    from benchmark_blocks import SCALES, block_scores

    return {"blocks": table(["One topic", "Granularity", "Score", *SCALES], block_scores(bench))}


def grouping(bench: Bench) -> dict[str, str]:
    from sklearn.metrics import adjusted_rand_score

    from xcoref.batch.grouping import group_articles

    piles = {
        "ECB+ training (tuned on)": (read_ecb(bench.corpus("ecb-plus"), "train"), None),
        "ECB+ development": (read_ecb(bench.corpus("ecb-plus"), "dev"), 0.85),
        "NewsWCL50": (read_newswcl50(bench.corpus("newswcl50")), 1),
    }
    rows = []
    for name, (corpus, target) in piles.items():
        story = {d.id: d.subtopic or d.topic for d in corpus.documents}
        groups = group_articles([replace(d.article, date="") for d in corpus.documents])
        labels = [(story[article.id], n) for n, group in enumerate(groups) for article in group]
        index = adjusted_rand_score(*zip(*labels, strict=True))
        counts = map(str, (len(story), len(set(story.values())), len(groups)))
        rows.append([name, *counts, f"{index:.3f}", verdict(index, target, False) if target else ""])
    times = []
    for count in (2_500, 10_000):
        pile, started = _synthetic_pile(bench.ecb, count), time.perf_counter()
        group_articles(pile)
        times.append([f"{count:,}", f"{time.perf_counter() - started:.1f}"])
    return {
        "grouping": table(["Pile", "Articles", "Stories", "Groups", "Adjusted Rand index", "Target"], rows),
        "piles": table(["Articles", "Seconds to group"], times),
    }


def _synthetic_pile(real: Sequence[Article], count: int) -> list[Article]:
    """Copies of the real pile, each with names of its own, at 100 articles a day."""
    pile, chance = [], random.Random(0)
    for n in range(count):
        text = re.sub(r"\b([A-Z]\w+)", rf"\1x{n // len(real)}", real[n % len(real)].text)
        day = date(2020, 1, 1) + timedelta(n // 100 + chance.randrange(3))
        pile.append(Article(str(n), text, date=day.isoformat()))
    return pile


def _title(stage: str) -> str:
    return stage[0].upper() + stage[1:]


ROWS: dict[str, Callable[[Bench], dict[str, str]]] = {
    row.__name__: row for row in (five, sieves, large, jobs, rerun, blocks, grouping)
}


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
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS), help="default: all")
    parser.add_argument("--dry-run", action="store_true", help="print the figures, and leave the page alone")
    args = parser.parse_args()
    if os.getloadavg()[0] > 0.5 * cores():
        print("The machine is busy: the ratios will be off.", file=sys.stderr)
    with tempfile.TemporaryDirectory(prefix="xcoref-benchmark-") as scratch:
        bench = Bench(args.data, Path(scratch))
        # In the table's order: a child's peak memory starts from its parent's, which the last two raise.
        for row in (ROWS[name] for name in ROWS if name in args.rows):
            for name, text in (row(bench) | {"machine": machine()}).items():
                if name != "machine":
                    print(f"{name}\n{text}\n", flush=True)
                if not args.dry_run:
                    write_section(PAGE, name, text)


if __name__ == "__main__":
    try:
        main()
    except XcorefError as error:
        sys.exit(str(error))
