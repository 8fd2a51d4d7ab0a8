"""``xcoref run``: resolve one story, or a corpus of many."""

from __future__ import annotations

import argparse
import logging
import tempfile
from pathlib import Path

from xcoref.cli.input_options import add_input_options, reading_options
from xcoref.cli.options import add_settings, chosen_settings
from xcoref.config import Settings, make_settings
from xcoref.errors import InputError
from xcoref.process import tune_process

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--topic", metavar="PATH", help="one story: a folder of articles, or a file of many")
    parser.add_argument("--out", metavar="DIR", help="where the results go (default: out)")
    parser.add_argument("--mentions", metavar="FILE", help="resolve these mentions instead of finding them")
    parser.add_argument("--corrections", metavar="FILE", help="your merges, splits and chain names")
    add_input_options(parser)
    add_settings(parser)


def run(args: argparse.Namespace) -> int:
    settings = make_settings(chosen_settings(args))
    out = Path(args.out or "out")
    check_out(out)
    tune_process()
    return _run_topic(args, settings, out)


def check_out(out: Path) -> None:
    try:
        with tempfile.TemporaryFile(dir=next(p for p in (out, *out.absolute().parents) if p.exists())):
            pass
    except OSError as error:
        raise InputError(
            f"{out}: cannot write results here: {error.strerror}; choose another --out"
        ) from None


def _run_topic(args: argparse.Namespace, settings: Settings, out: Path) -> int:
    from xcoref.cli.summary import print_summary
    from xcoref.pipeline import Pipeline
    from xcoref.reading import left_out, read_mentions, read_topic
    from xcoref.writing import save

    pipeline = Pipeline(settings)
    topic = read_topic(args.topic, **reading_options(args))
    mentions = read_mentions(args.mentions, topic) if args.mentions else None
    if args.corrections:
        from xcoref.corrections import apply_corrections, read_corrections

        corrections = read_corrections(args.corrections)
    result = pipeline.run(topic, mentions)
    if args.corrections:
        result = apply_corrections(result, corrections)
    save(result, out)
    print_summary(result, out)
    return 3 if left_out(topic.intake) else 0
