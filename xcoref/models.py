"""Loads each model once, when settings first ask for it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from xcoref.config import Settings

if TYPE_CHECKING:
    from xcoref.preprocessing.backbone import Backbone
    from xcoref.resources.gazetteer import Gazetteer
    from xcoref.resources.protocols import Embeddings, Linker, Parser
    from xcoref.resources.wordnet import WordNet

T = TypeVar("T")


class Models:
    """The loaded models. Several settings can share one instance."""

    def __init__(self) -> None:
        self._loaded: dict[tuple[Any, ...], Any] = {}

    def parser(self, settings: Settings) -> Parser:
        return self._once(("parser", settings.parser, settings.cache), lambda: _parser(settings))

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
        key = ("backbone", name, settings.checkpoint, settings.device)
        return self._once(key, lambda: self._backbone(name, settings))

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
            from xcoref.preprocessing.rules import RulesBackbone

            return RulesBackbone(self.wordnet(), self.gazetteer())
        if name == "stanza":
            from xcoref.preprocessing.stanza_backbone import load_stanza_backbone

            return load_stanza_backbone(device=settings.device, offline=settings.offline)
        if name == "xcore":
            from xcoref.neural import load_backbone

            return load_backbone(settings.checkpoint, device=settings.device, offline=settings.offline)
        return None


def _parser(settings: Settings) -> Parser:
    if settings.parser == "stanza":
        from xcoref.preprocessing.stanza_parser import load_stanza_parser

        return load_stanza_parser(device=settings.device, offline=settings.offline)
    from xcoref.preprocessing.spacy_parser import SpacyParser
    from xcoref.resources.spacy_model import load_spacy

    return SpacyParser(load_spacy(offline=settings.offline))
