"""The corpus and the protocol, shared by ``evaluate`` and ``ablate``."""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from xcoref.core.config import unknown
from xcoref.core.errors import InputError

if TYPE_CHECKING:
    from xcoref.evaluation.protocol import Protocol, Unit

# Each corpus's customary protocol: what is resolved at once, and whether singletons are scored.
_CUSTOM = {
    "newswcl50": ("topic", True),
    "ecb+": ("subtopic", False),
    "litbank": ("document", True),
    "conllu": ("topic", False),
    "stories": ("topic", True),
}
_SPLITS = ("train", "dev", "test", "all")


def add_list(group: argparse._ActionsContainer, flag: str, choices: Sequence[str], summary: str) -> None:
    """Add a flag that takes one or more of ``choices``, separated by commas. Repeats add up."""

    def parse(text: str) -> list[str]:
        values = list(dict.fromkeys(value.strip() for value in text.split(",")))
        for value in values:
            if value not in choices:
                raise argparse.ArgumentTypeError(unknown(flag.lstrip("-"), value, choices))
        return values

    group.add_argument(flag, metavar="A,B", type=parse, action="extend", help=summary)


def add_embeddings(group: argparse._ActionsContainer, default: str) -> None:
    def parse(text: str) -> list[str]:
        return [text] if os.path.exists(text) else [name.strip() for name in text.split(",")]

    summary = f"word vectors (default: {default})"
    group.add_argument("--embeddings", metavar="A,B", type=parse, action="extend", help=summary)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def add_protocol(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpus", choices=list(_CUSTOM), help="the format; litbank reads any CoNLL-2012 files"
    )
    parser.add_argument("path", metavar="PATH", help="the corpus: a folder, a zip or a file")
    group = parser.add_argument_group("protocol")
    add = group.add_argument
    add(
        "--split",
        metavar="NAME",
        default="all",
        help="train, dev, test, or the split of a story (default: all)",
    )
    summary = "gold gives the key's mentions, found finds them in raw text (default: gold; on stories, both)"
    add_list(group, "--mentions", ("gold", "found"), summary)
    add(
        "--singletons",
        action=argparse.BooleanOptionalAction,
        help="score one-mention chains (default: on newswcl50, litbank and stories)",
    )
    add(
        "--unit",
        choices=("topic", "subtopic", "document"),
        help="what is resolved at once (default: subtopic on ecb+, else topic)",
    )
    add(
        "--scope",
        choices=("unit", "corpus"),
        default="unit",
        help="score each unit alone and pool the counts, or all against one key (default: unit)",
    )
    summary = "ecb+: events, entities, or all in one run (default: events,entities)"
    add_list(group, "--kind", ("events", "entities", "all"), summary)
    add(
        "--text",
        choices=("whole", "validated"),
        help="ecb+: the sentences that methods read (default: whole)",
    )


def chosen_mentions(args: argparse.Namespace) -> list[str]:
    return list(dict.fromkeys(args.mentions or (["found", "gold"] if args.corpus == "stories" else ["gold"])))


def chosen_units(args: argparse.Namespace) -> list[tuple[Protocol, list[Unit]]]:
    """Read the corpus, and cut it up for each protocol that the flags ask for."""
    from xcoref.evaluation.protocol import Protocol, load_corpus, make_units

    ecb = args.corpus == "ecb+"
    if not ecb and (args.kind or args.text or args.unit == "subtopic"):
        raise InputError(f"--kind, --text and --unit subtopic are for ecb+, not {args.corpus}")
    if args.corpus == "newswcl50" and args.split != "all":
        raise InputError("newswcl50 has no splits; give a folder that holds the topics you want")
    if args.corpus != "stories" and args.split not in _SPLITS:
        raise InputError(unknown("split", args.split, _SPLITS))
    unit, singletons = _CUSTOM[args.corpus]
    singletons = singletons if args.singletons is None else args.singletons
    base = Protocol(
        args.corpus, args.split, singletons=singletons, scope=args.scope, text=args.text or "whole"
    )
    corpus = load_corpus(base, args.path)
    has_topics = any(document.topic for document in corpus.documents)
    base = replace(base, unit=(args.unit or unit) if has_topics else "document")
    kinds = dict.fromkeys(args.kind or (["events", "entities"] if ecb else ["all"]))
    protocols = [
        replace(base, mentions=mentions, kind=kind) for mentions in chosen_mentions(args) for kind in kinds
    ]
    return [(protocol, make_units(corpus, protocol)) for protocol in protocols]
