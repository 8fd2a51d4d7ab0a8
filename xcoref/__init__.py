"""Cross-document coreference for news: every way that each outlet names the same thing.

The names in ``__all__`` are the public interface. Every submodule is private, and may change.
"""

from __future__ import annotations

from xcoref._version import __version__

TYPE_CHECKING = False  # type checkers read this as true; importing typing would delay the command's start
if TYPE_CHECKING:
    from typing import Any

    from xcoref.core.errors import InputError, ResourceError, XcorefError
    from xcoref.core.records.chains import Chain, ChainType, Mention, Merge, Referent
    from xcoref.core.records.document import Article
    from xcoref.core.records.result import Result
    from xcoref.methods.cascade.partition import Link
    from xcoref.methods.cascade.sieve import Sieve
    from xcoref.run.api import Resolver, load, resolve, resolve_corpus
    from xcoref.run.results import CorpusResult
    from xcoref.study.codebook import Codebook

__all__ = [
    "Article",
    "Chain",
    "ChainType",
    "Codebook",
    "CorpusResult",
    "InputError",
    "Link",
    "Mention",
    "Merge",
    "Referent",
    "Resolver",
    "ResourceError",
    "Result",
    "Sieve",
    "XcorefError",
    "__version__",
    "load",
    "resolve",
    "resolve_corpus",
]
# Lightest first: a name is imported when it is first used, so that `xcoref --help` stays instant.
_HOMES = (
    "core.errors",
    "core.records.document",
    "core.records.chains",
    "core.records.result",
    "study.codebook",
    "methods.cascade.partition",
    "run.results",
    "methods.cascade.sieve",
    "run.api",
)


def __getattr__(name: str) -> Any:
    from importlib import import_module

    if name in __all__:
        for home in _HOMES:
            if hasattr(module := import_module(f"xcoref.{home}"), name):
                return getattr(module, name)
    raise AttributeError(f"module 'xcoref' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
