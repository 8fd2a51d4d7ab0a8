"""The flags that choose a method and its models, shared by the commands that resolve."""

from __future__ import annotations

import argparse
from collections.abc import Collection
from typing import Any

from xcoref.core.config import CHOICES, Settings
from xcoref.core.options import SETTINGS, configured, merged

# A flag that takes a list with commas. Repeats add up.
LIST_FLAG: dict[str, Any] = {
    "action": "extend",
    "type": lambda text: [item.strip() for item in text.split(",") if item.strip()],
}
_FLAGS = {
    "method": ("", "how to resolve"),
    "embeddings": ("NAME", "word vectors: glove, word2vec, fasttext, a gensim-data name or a file"),
    "sieves": ("S1,S3", "the sieves to run, in this order, by number or name"),
    "skip_sieves": ("S4", "sieves to leave out"),
    "granularity": ("", "concept joins a country with its government; identity is strict coreference"),
    "evidence": ("", "what the default method weighs: a trained model, or rules that load no neural model"),
    "weights": ("FOLDER", "learned evidence from 'xcoref train', in place of the shipped weights"),
    "backbone": ("", "the first-pass coreference"),
    "parser": ("", "the syntactic parser"),
    "linker": ("", "what links names to pages"),
    "country": ("NAME", "whose an unqualified “the government” is (default: as each article says)"),
    "wikipedia_url": ("URL", "the MediaWiki API of --linker wikipedia"),
    "checkpoint": ("FOLDER", "xCoRe weights other than the shipped ones: a folder or a hub name"),
    "device": ("", "where neural models run"),
}


def add_settings(parser: argparse.ArgumentParser, without: Collection[str] = ()) -> None:
    """Add the flags of ``Settings``, except those that the command defines in its own way."""
    group = parser.add_argument_group("method and models")
    if "config" not in without:
        group.add_argument("--config", metavar="FILE", help="a TOML file of settings; flags win over it")
    for name, (metavar, summary) in _FLAGS.items():
        if name not in without:
            default = getattr(Settings, name)
            summary += f" (default: {default})" if default else ""
            flag = "--" + name.replace("_", "-")
            if name in ("sieves", "skip_sieves"):
                group.add_argument(flag, metavar=metavar, help=summary, **LIST_FLAG)
            else:
                group.add_argument(flag, metavar=metavar or None, choices=CHOICES.get(name), help=summary)
    group.add_argument("--offline", action="store_const", const=True, help="use no network")
    group.add_argument(
        "--no-cache", dest="cache", action="store_const", const=False, help="parse and encode afresh"
    )


def chosen(args: argparse.Namespace, names: Collection[str], without: Collection[str] = ()) -> dict[str, Any]:
    """The values of ``names``, from their flags or else from --config. Those in ``without`` have no flag."""
    flags = {name: getattr(args, name, None) for name in names if name not in without}
    return merged(configured(args.config), flags, names)


def chosen_settings(args: argparse.Namespace, without: Collection[str] = ()) -> dict[str, Any]:
    """The keyword arguments of ``Settings``."""
    return chosen(args, SETTINGS, without)
