"""Seconds in each stage, as JSON. Usage: benchmark_stages.py METHOD TOPIC...

The sample story runs first, so that everything that loads on first use has loaded.
"""

import json
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from xcoref.pipeline.process import tune_process

SAMPLE = Path(__file__).resolve().parents[1] / "examples" / "news"


def stages(method: str, topics: list[str]) -> dict[str, float]:
    last = time.perf_counter()
    seconds: dict[str, float] = defaultdict(float)

    def lap(stage: str, *_: object) -> None:
        nonlocal last
        previous, last = last, time.perf_counter()
        seconds[stage.split()[0] if stage[1].isdigit() else stage] += last - previous

    from xcoref.config import Settings
    from xcoref.pipeline.story import Pipeline
    from xcoref.reading import read_topic
    from xcoref.writing import save

    pipeline = Pipeline(Settings(method=method, cache=False))
    with tempfile.TemporaryDirectory() as out:
        save(pipeline.run(read_topic(SAMPLE)), out)
        lap("start")
        for path in topics:
            topic = read_topic(path, keep="all")
            lap("read")
            documents = pipeline.parse(topic)
            lap("parse")
            result = pipeline.resolve(topic, documents, observe=lap)
            lap("assemble")
            save(result, out)
            lap("save")
    del seconds["start"]
    return seconds


if __name__ == "__main__":
    tune_process()
    print(json.dumps(stages(sys.argv[1], sys.argv[2:])))
