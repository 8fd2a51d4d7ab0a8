"""Loads each model once, when settings first ask for it."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from xcoref.core.config import Settings
from xcoref.core.records.document import Article, Document, Entity, Token
from xcoref.text.parsing.inserts import AroundInserts

if TYPE_CHECKING:
    from xcoref.methods.cascade.backbone import Backbone
    from xcoref.neural.evidence import LearnedEvidence
    from xcoref.neural.state_cache import StateCache
    from xcoref.resources.gazetteer import Gazetteer
    from xcoref.resources.protocols import Embeddings, Linker, Parser
    from xcoref.resources.wordnet import WordNet

T = TypeVar("T")

_STATES_LIMIT = 5 * 10**9  # bytes on disk, which hold about 3,000 articles
_SHARED_SEGMENTS = 500  # in memory, which hold about 200 articles


class Models:
    """The loaded models. Several settings can share one instance."""

    def __init__(self) -> None:
        self._loaded: dict[tuple[Any, ...], Any] = {}

    def parser(self, settings: Settings) -> Parser:
        name = settings.parser
        parser = self._once(("parser", name, settings.offline), lambda: AroundInserts(_parser(settings)))
        return self._once(("cached", parser), lambda: _cached(parser, name)) if settings.cache else parser

    def embeddings(self, settings: Settings) -> Embeddings:
        from xcoref.resources.embeddings import load_embeddings

        name = settings.embeddings
        return self._once(("embeddings", name), lambda: load_embeddings(name, offline=settings.offline))

    def wordnet(self) -> WordNet:
        from xcoref.resources.wordnet import load_wordnet

        return self._once(("wordnet",), load_wordnet)

    def gazetteer(self) -> Gazetteer:
        from xcoref.resources.gazetteer import load_gazetteer

        return self._once(("gazetteer",), load_gazetteer)

    def linker(self, settings: Settings) -> Linker:
        key = ("linker", settings.linker, settings.wikipedia_url, settings.offline)
        return self._once(key, lambda: self._linker(settings))

    def backbone(self, settings: Settings) -> Backbone | None:
        name = "xcore" if settings.method == "xcore" else settings.backbone
        key = ("backbone", name, settings.checkpoint, settings.device, settings.cache)
        return self._once(key, lambda: self._backbone(name, settings))

    def evidence(self, settings: Settings) -> LearnedEvidence:
        from xcoref.neural.evidence_weights import load_evidence

        states, how = self.states(settings), {"device": settings.device, "offline": settings.offline}
        key = ("evidence", settings.weights, settings.device, states)
        return self._once(key, lambda: load_evidence(settings.weights, states, **how))  # type: ignore[arg-type]

    def states(self, settings: Settings) -> StateCache:
        """The encoder's work, which xCoRe and the learned evidence share even when nothing goes to disk."""
        from xcoref.neural.state_cache import FOLDER, StateCache
        from xcoref.resources.store import cache_dir

        folder = cache_dir() / FOLDER if settings.cache else None
        remembered = _SHARED_SEGMENTS if settings.backbone == "xcore" and not folder else 0
        key = ("states", folder, remembered)
        return self._once(key, lambda: StateCache(folder, limit=_STATES_LIMIT, remembered=remembered))

    def _once(self, key: tuple[Any, ...], load: Callable[[], T]) -> T:
        if key not in self._loaded:
            self._loaded[key] = load()
        return self._loaded[key]

    def _linker(self, settings: Settings) -> Linker:
        if settings.linker == "wikipedia":
            from xcoref.resources.wikipedia import load_wikipedia

            return load_wikipedia(settings.wikipedia_url, offline=settings.offline)
        from xcoref.resources.gazetteer import NoLinker

        return self.gazetteer() if settings.linker == "gazetteer" else NoLinker()

    def _backbone(self, name: str, settings: Settings) -> Backbone | None:
        if name == "rules":
            from xcoref.methods.backbones.rules import RulesBackbone

            return RulesBackbone(self.wordnet(), self.gazetteer())
        if name == "stanza":
            from xcoref.methods.backbones.stanza import load_stanza_backbone

            return load_stanza_backbone(device=settings.device, offline=settings.offline)
        if name == "xcore":
            from xcoref.methods.backbones.xcore_loading import load_backbone

            return load_backbone(
                settings.checkpoint, self.states(settings), device=settings.device, offline=settings.offline
            )
        return None


class _LazySpacy:
    """Loads spaCy for the first text that needs it: a run on cached parses never imports it."""

    def __init__(self, offline: bool) -> None:
        from xcoref.resources.spacy_model import MODEL, VERSION

        self.name = f"spacy {MODEL} {VERSION}"
        self._offline = offline
        self._parser: Parser | None = None

    def parse(self, articles: Sequence[Article]) -> list[Document]:
        if self._parser is None:
            from xcoref.resources.spacy_model import load_spacy
            from xcoref.text.parsing.spacy_parser import SpacyParser

            self._parser = SpacyParser(load_spacy(offline=self._offline))
        return self._parser.parse(articles)


def _parser(settings: Settings) -> Parser:
    if settings.parser == "stanza":
        from xcoref.text.parsing.stanza_parser import load_stanza_parser

        return load_stanza_parser(device=settings.device, offline=settings.offline)
    return _LazySpacy(settings.offline)


def _cached(parser: Parser, library: str) -> Parser:
    from xcoref.resources.store import cache_dir
    from xcoref.text.parsing import parse_cache

    return parse_cache.CachedParser(parser, _conversion_version(library), cache_dir() / parse_cache.FOLDER)


def _conversion_version(library: str) -> str:
    """Changes with the parsing library's release and with any edit to the code that converts its output."""
    parsing = Path(__file__).parents[2] / "text" / "parsing"
    sources = {parsing / "paragraphs.py", parsing / "passages.py", *parsing.glob(f"{library}_*.py")}
    code = hashlib.sha256(repr((Token._fields, Entity._fields)).encode())
    for source in sorted(sources):
        code.update(source.read_bytes())
    return f"{library_version(library)} {code.hexdigest()}"


def library_version(name: str) -> str:
    """An installed library's release, without importing it; empty if it is absent."""
    from importlib import metadata

    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return ""
