"""``xcoref run``: resolve one story, or a corpus of many."""

from __future__ import annotations

import argparse
import os
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from xcoref.cli.input_options import add_input_options, reading_options
from xcoref.cli.options import add_settings, chosen_settings
from xcoref.config import make_settings
from xcoref.errors import InputError
from xcoref.pipeline.process import tune_process

if TYPE_CHECKING:
    from xcoref.batch.worker import Runner
    from xcoref.pipeline.story import Pipeline


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--topic", metavar="PATH", help="one story: a folder of articles, or a file of many")
    source.add_argument("--corpus", metavar="PATH", help="many stories: topic folders, or a pile to group")
    parser.add_argument("--out", metavar="DIR", help="where the results go (default: out)")
    parser.add_argument("--mentions", metavar="FILE", help="resolve these mentions instead of finding them")
    parser.add_argument("--corrections", metavar="FILE", help="your merges, splits and chain names")
    add_input_options(parser)
    add_settings(parser)
    group = parser.add_argument_group("many articles")
    group.add_argument(
        "--topics-from",
        metavar="HOW",
        help="a corpus's topics: folders, text, or a CSV file of doc and topic (default: by its layout)",
    )
    group.add_argument("--jobs", metavar="N", type=int, help="local processes; 0 is one a core (default: 1)")
    group.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler, such as tcp://host:8786")


def run(args: argparse.Namespace) -> int:
    tune_process()
    flags = {"jobs": args.jobs, "scheduler": args.scheduler}
    settings = make_settings(chosen_settings(args))  # fills the unset ones in args from --config
    if all(value is None for value in flags.values()):  # either flag overrides both in --config
        flags = {"jobs": args.jobs, "scheduler": args.scheduler}
    for name in ("topic", "corpus", "out", "mentions", "corrections"):
        if getattr(args, name) == "":  # an unset shell variable
            raise InputError(f"--{name} is empty; give it a path")
    if args.topics_from and not args.corpus:
        raise InputError("--topics-from needs --corpus; --topic takes all its articles as one story")
    out = Path(args.out or "out")
    _check_out(out)

    from xcoref.batch.runners import choose_runner
    from xcoref.pipeline.story import Pipeline

    return (_run_corpus if args.corpus else _run_topic)(args, Pipeline(settings), choose_runner(**flags), out)


def _check_out(out: Path) -> None:
    """Try it out, but create nothing: the input may yet prove wrong."""
    try:
        existing = next(path for path in (out, *out.absolute().parents) if path.is_symlink() or path.exists())
        with tempfile.TemporaryFile(dir=existing):
            pass
    except OSError as error:
        raise InputError(
            f"{out}: cannot write results here: {error.strerror}; choose another --out"
        ) from None
    for name in ("chains.json", "mentions.csv", "report.html", "topics.csv", "index.html"):
        if os.path.isdir(out / name):
            raise InputError(f"{out / name}: a folder is in the way of this file; choose another --out")


def _run_topic(args: argparse.Namespace, pipeline: Pipeline, runner: Runner, out: Path) -> int:
    from xcoref.batch.parsing import parse_with
    from xcoref.cli.summary import print_summary
    from xcoref.corrections import apply_corrections, read_corrections
    from xcoref.reading import read_mentions, read_topic
    from xcoref.records.intake import left_out
    from xcoref.writing import save
    from xcoref.writing.chains_json import warn_of_lost_corrections

    topic = read_topic(args.topic, **reading_options(args))
    mentions = read_mentions(args.mentions, topic) if args.mentions else None
    corrections = read_corrections(args.corrections) if args.corrections else ()
    pipeline.load()
    result = pipeline.resolve(topic, parse_with(runner, pipeline, topic.articles), mentions)
    if corrections:
        result = apply_corrections(result, corrections)
    if not args.corrections:
        warn_of_lost_corrections(out)
    save(result, out)
    print_summary(result, out)
    return 3 if left_out(topic.intake) else 0


def _run_corpus(args: argparse.Namespace, pipeline: Pipeline, runner: Runner, out: Path) -> int:
    from xcoref.batch.corpus import read_corpus
    from xcoref.batch.run import run_corpus
    from xcoref.cli.summary import print_corpus_summary

    runner.prepare(pipeline)
    corpus = read_corpus(args.corpus, args.topics_from, reading_options(args), out)
    done = run_corpus(corpus, pipeline, runner, out, args.mentions, args.corrections)
    print_corpus_summary(corpus, done)
    return 3 if done.failed or done.left_out else 0
