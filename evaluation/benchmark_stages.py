"""Each story's processor seconds by stage, and the bytes of its files, as JSON.

Usage: benchmark_stages.py EVIDENCE FORMATS STORY...   (FORMATS are exports, joined by commas, or "")

The sample story runs first, so that everything that loads on first use has loaded.
"""

import contextlib
import json
import resource
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from xcoref.methods.pipeline.process import tune_process

SAMPLE = Path(__file__).resolve().parents[1] / "examples" / "news"


def measure(evidence: str, formats: list[str], stories: list[str]) -> list[dict[str, dict[str, float]]]:
    from xcoref.cli import main
    from xcoref.core.config import Settings
    from xcoref.methods.pipeline.story import Pipeline
    from xcoref.reading import read_topic
    from xcoref.writing import save

    pipeline = Pipeline(Settings(evidence=evidence, cache=False))

    seconds: dict[str, float] = defaultdict(float)
    last = time.process_time()

    def lap(stage: str) -> None:
        nonlocal last
        previous, last = last, time.process_time()
        seconds[stage] += last - previous

    def timed(method: Callable[..., Any], stage: str) -> Callable[..., Any]:
        """Books a method's time to a stage of its own, and takes it out of the one that is running."""

        def call(*arguments: Any) -> Any:
            nonlocal last
            started = time.process_time()
            found = method(*arguments)
            spent = time.process_time() - started
            seconds[stage] += spent
            last += spent
            return found

        return call

    if evidence == "learned":
        from xcoref.neural.encoder import Encoder
        from xcoref.neural.evidence import EvidenceNetworks, LearnedEvidence

        for name in ("tone", "portrayal_words", "portrayal"):
            setattr(EvidenceNetworks, name, timed(getattr(EvidenceNetworks, name), "tone and portrayal"))
        LearnedEvidence.score = timed(LearnedEvidence.score, "pair scorer")  # type: ignore[method-assign]
        Encoder.forward = timed(Encoder.forward, "encoder")  # type: ignore[method-assign]

    def run(story: str, out: Path) -> dict[str, dict[str, float]]:
        lap("")
        seconds.clear()
        topic = read_topic(story, keep="all")
        lap("read")
        documents = pipeline.parse(topic)
        lap("parse")
        result = pipeline.resolve(
            topic, documents, observe=lambda step, _: lap("analysis" if step == "first pass" else "sieves")
        )
        lap("assemble")
        save(result, out)
        lap("save")
        for kind in formats:
            target = out / (f"all.{kind}" if kind == "xlsx" else f"{kind}.csv")
            if main(["export", str(out), "--format", kind, "--out", str(target)]):
                sys.exit(f"the export {kind} failed")
            lap(kind)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return {
            "seconds": dict(seconds),
            "bytes": {p.name: p.stat().st_size for p in out.iterdir()} | {"peak": peak},
        }

    with tempfile.TemporaryDirectory() as scratch, contextlib.redirect_stdout(sys.stderr):
        return [run(story, Path(scratch, str(n))) for n, story in enumerate([str(SAMPLE), *stories])][1:]


if __name__ == "__main__":
    tune_process()
    print(json.dumps(measure(sys.argv[1], list(filter(None, sys.argv[2].split(","))), sys.argv[3:])))
