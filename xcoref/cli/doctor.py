"""``xcoref doctor``: say what is installed, then resolve two invented texts whose answer is known."""

from __future__ import annotations

import argparse
import platform
import tempfile
from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING

import xcoref
from xcoref._version import __version__
from xcoref.cli.options import add_settings, chosen_settings
from xcoref.core.errors import XcorefError

if TYPE_CHECKING:
    from xcoref.core.records.result import Result

_TEXTS = (
    "Senator Laura Whitfield flew to Germany on Monday. Whitfield said that the United States "
    "would sign the trade agreement. Robert Keller, a retired judge, opposed the plan.",
    "Germany welcomed Laura Whitfield this week. The U.S. will sign the agreement in May, "
    "Whitfield told reporters. Keller declined to comment.",
)
# Each entity's name in the first text and in the second. They share a chain, and no two entities do.
_ANSWER = (("Whitfield", "Whitfield"), ("Keller", "Keller"), ("Germany", "Germany"), ("States", "U.S."))
# The answer is known for the default sieves, so only the models can be chosen.
_FIXED = ("method", "sieves", "skip_sieves", "granularity", "linker", "wikipedia_url")
_MODELS = ("embeddings", "evidence", "weights", "backbone", "parser", "checkpoint", "device", "offline")
# The library that each extra brings.
_EXTRAS = ("pandas", "pyarrow", "gensim", "transformers", "stanza", "distributed")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_settings(parser, without=_FIXED)


def run(args: argparse.Namespace) -> int:
    from xcoref.resources import spacy_model

    options = {k: v for k, v in chosen_settings(args, without=_FIXED).items() if k in _MODELS}
    for label, fact in _install():
        print(f"{label:<14}{fact}", flush=True)
    spacy_model.keep_torch_out()
    result = xcoref.resolve(list(_TEXTS), **options, cache=False)
    for label, name in result.models.items():
        if label != "xcoref":
            print(f"{label:<14}{name}")
    if faults := [*wrong_answers(result), *_storage_faults(result)]:
        raise XcorefError(f"the known answer is wrong: {'; '.join(faults)}. Reinstall xcoref and its models")
    print(f"{'known answer':<14}OK")
    return 0


def wrong_answers(result: Result) -> Iterator[str]:
    """Each way in which the chains differ from the known answer."""
    ids = {article.text: article.id for article in result.articles}

    def chain_of(word: str, text: str) -> int | None:
        at = text.rindex(word)
        around = [
            (mention.end - mention.start, n)
            for n, chain in enumerate(result.chains)
            for mention in chain.mentions
            if mention.doc == ids.get(text) and mention.start <= at < mention.end
        ]
        return min(around)[1] if around else None

    found = {}
    for names in _ANSWER:
        first, second = map(chain_of, names, _TEXTS)
        if first is None or first != second:
            yield f"{names[0]!r} and {names[1]!r} are not in one chain"
        else:
            found[names[1]] = first
    for a, b in combinations(found, 2):
        if found[a] == found[b]:
            yield f"{a!r} and {b!r} are in one chain"


def _storage_faults(result: Result) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        result.save(folder)
        if xcoref.load(folder).chains != result.chains:
            yield "a saved result reads back differently"


def _install() -> Iterator[tuple[str, str]]:
    from xcoref.methods.pipeline.models import library_version
    from xcoref.resources import spacy_model, store

    def releases(names: tuple[str, ...]) -> str:
        return ", ".join(f"{name} {library_version(name) or 'not installed'}" for name in names)

    yield "xcoref", __version__
    yield "python", f"{platform.python_version()} on {platform.system()} {platform.machine()}"
    yield "libraries", releases(("spacy", "torch", "tokenizers", "numpy", "scipy"))
    yield "extras", releases(_EXTRAS)
    yield "cache", str(store.cache_dir())
    yield "spaCy model", str(spacy_model.find_model() or "not fetched yet")
