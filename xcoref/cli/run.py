"""``xcoref run``: resolve one story, or a corpus of many."""

from __future__ import annotations

import argparse
from pathlib import Path

from xcoref.cli.input_options import add_input_options, chosen_columns
from xcoref.cli.options import add_settings, chosen, chosen_settings
from xcoref.core.errors import InputError
from xcoref.core.options import OPTIONS
from xcoref.methods.pipeline.process import tune_process


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--topic", metavar="PATH", help="one story: a folder of articles, or a file of many")
    source.add_argument("--corpus", metavar="PATH", help="many stories: topic folders, or a pile to group")
    parser.add_argument("--out", metavar="DIR", help="where the results go (default: out)")
    parser.add_argument("--mentions", metavar="FILE", help="resolve these mentions instead of finding them")
    parser.add_argument(
        "--corrections", metavar="FILE", action="append", help="your merges, splits and chain names"
    )
    parser.add_argument(
        "--codebook", metavar="FILE", help="your concepts: a table of concept, include and exclude"
    )
    add_input_options(parser)
    add_settings(parser)
    add = parser.add_argument_group("a language model as judge (off by default)").add_argument
    add(
        "--judge",
        metavar="URL",
        help="send the articles to this OpenAI-compatible server; key: XCOREF_JUDGE_KEY",
    )
    add("--judge-model", metavar="NAME", help="the model to ask, or the one that wrote the replies")
    add("--judge-replies", metavar="DIR", help="the folder of 'export --format judge-prompts', with replies")
    add("--judge-tokens", metavar="N", type=int, help="the longest prompt, in tokens (default: 40000)")
    group = parser.add_argument_group("many articles")
    group.add_argument(
        "--topics-from",
        metavar="HOW",
        help="a corpus's topics: folders, text, or a CSV file of doc and topic (default: by its layout)",
    )
    group.add_argument(
        "--jobs",
        metavar="N",
        type=int,
        help="local processes (default: for a corpus, one a core, within the free memory)",
    )
    group.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler, such as tcp://host:8786")


def run(args: argparse.Namespace) -> int:
    tune_process()
    for name in ("topic", "corpus", "out", "mentions", "corrections", "codebook"):
        if getattr(args, name) in ("", [""]):  # an unset shell variable
            raise InputError(f"--{name} is empty; give it a path")
    args.columns = chosen_columns(args)
    settings, options = chosen_settings(args), chosen(args, [*OPTIONS, "out"])
    if args.topics_from and not args.corpus:
        raise InputError("--topics-from needs --corpus; --topic takes all its articles as one story")

    from xcoref.cli.summary import print_corpus_summary, print_summary
    from xcoref.core.records.intake import left_out
    from xcoref.run.api import Resolver

    resolver, out = Resolver(**settings), Path(options.pop("out", "out"))
    if args.corpus:
        corpus = resolver.resolve_corpus(args.corpus, out, topics_from=args.topics_from, **options)
        print_corpus_summary(corpus)
        return 3 if corpus.failed or corpus.left_out or corpus.unjudged else 0
    result = resolver.resolve(args.topic, out=out, **options)
    print_summary(result, out)
    return 3 if left_out(result.intake) or (result.judgement and result.judgement.failure) else 0
