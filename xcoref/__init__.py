"""Cross-document coreference for news: every way that each outlet names the same thing.

The names in ``__all__`` are the public interface. Every submodule is private, and may change.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from xcoref._version import __version__

if TYPE_CHECKING:
    from xcoref.api import Resolver, load, resolve
    from xcoref.batch.api import resolve_corpus
    from xcoref.batch.run import CorpusResult
    from xcoref.cascade.partition import Link
    from xcoref.cascade.sieve import Sieve
    from xcoref.errors import InputError, ResourceError, XcorefError
    from xcoref.records.chains import Chain, ChainType, Mention, Merge
    from xcoref.records.document import Article
    from xcoref.records.result import Result

__all__ = [
    "Article",
    "Chain",
    "ChainType",
    "CorpusResult",
    "InputError",
    "Link",
    "Mention",
    "Merge",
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
    "errors",
    "records.document",
    "records.chains",
    "cascade.partition",
    "records.result",
    "cascade.sieve",
    "api",
    "batch.run",
    "batch.api",
)


def __getattr__(name: str) -> Any:
    if name in __all__:
        for home in _HOMES:
            if hasattr(module := import_module(f"xcoref.{home}"), name):
                return getattr(module, name)
    raise AttributeError(f"module 'xcoref' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
