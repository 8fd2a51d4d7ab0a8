"""Time xCoRe against its bare encoder on one long text, and measure the peak memory.

    python evaluation/neural_cost.py LITBANK [--words 100000]

The text is LitBank's excerpts in a row. The encoder's time is taken inside the same run, around its own
forward calls, so both times see the same tokens and the same load on the machine.
"""

from __future__ import annotations

import argparse
import resource
import sys
import time
from typing import cast

from xcoref.evaluation.corpora import read_conll
from xcoref.methods.backbones.xcore_loading import load_backbone
from xcoref.neural.prediction import XcorePredictor
from xcoref.neural.tasks import Task


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", help="CoNLL files: a folder or a zip")
    parser.add_argument("--words", type=int, default=100_000)
    parser.add_argument("--checkpoint", default="")
    args = parser.parse_args()
    sentences: list[list[str]] = []
    count = 0
    for document in read_conll(args.corpus).documents:
        words = document.words
        for sentence in document.sentences:
            if count < args.words:
                sentences.append(words[sentence.start : sentence.stop])
                count += len(sentence)
    backbone = load_backbone(args.checkpoint, device="cpu")
    predictor = cast(XcorePredictor, backbone.predictor)
    starts: list[float] = []
    stops: list[float] = []
    predictor.model.encoder.register_forward_pre_hook(lambda *_: starts.append(time.process_time()))
    predictor.model.encoder.register_forward_hook(lambda *_: stops.append(time.process_time()))

    started = time.process_time()
    text = predictor.tokenize(sentences)
    (found,) = predictor([text], [Task(backbone.style)])
    whole, bare = time.process_time() - started, sum(stops) - sum(starts)

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(
        f"{count} words, {len(text.ids)} subwords, {len(found.mentions)} mentions, {len(found.across)} merges"
    )
    print(f"CPU seconds: bare encoder {bare:.1f}, xCoRe {whole:.1f}, ratio {whole / bare:.2f}")
    print(f"{count / whole:.0f} words a CPU second; peak memory {peak / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
