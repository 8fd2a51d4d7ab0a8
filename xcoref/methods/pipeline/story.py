"""A topic to its result: parse, find mentions, make first-pass chains, sieve, assemble."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from xcoref._version import __version__
from xcoref.core.config import Settings
from xcoref.core.errors import InputError
from xcoref.core.records.document import Document, Span, Topic
from xcoref.core.records.result import Result
from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.sieve import Observer, describe
from xcoref.methods.configure import build_method
from xcoref.methods.pipeline.assembly import assemble
from xcoref.methods.pipeline.models import Models

log = logging.getLogger(__name__)


class Pipeline:
    """One method with its settings checked. Models load on first use and stay in ``models``."""

    def __init__(self, settings: Settings, models: Models | None = None) -> None:
        self.settings = settings
        self.method = build_method(settings)
        self.models = models or Models()
        for warning in self.method.warnings:
            log.warning("%s", warning)

    def run(self, topic: Topic, mentions: Sequence[Span] | None = None) -> Result:
        self.load()
        return self.resolve(topic, self.parse(topic), mentions)

    def load(self) -> None:
        """Load what the sieves need, so that a missing or damaged model is reported before parsing."""
        self.models.embeddings(self.settings)
        self.models.linker(self.settings)
        self._country()
        if self.method.uses_backbone:
            self.models.backbone(self.settings)
        if self.method.uses_evidence:
            self.models.evidence(self.settings)

    def _country(self) -> str:
        """The gazetteer's title for the country that the user named."""
        if not (name := self.settings.country.strip()):
            return ""
        places = map(self.models.gazetteer().place, (name, name.title(), name.upper()))
        for place in places:
            if place and place.relation in ("country", "demonym"):
                return place.country
        raise InputError(f"no country is called {name!r}; give its English name, such as 'Kenya' or 'UK'")

    def parse(self, topic: Topic) -> list[Document]:
        return self.models.parser(self.settings).parse(topic.articles)

    def context(self, documents: Sequence[Document]) -> Context:
        settings, models = self.settings, self.models
        # Ties are broken by position: order by content, so that file names and order do not matter.
        documents = sorted(documents, key=lambda document: (document.text, document.id))
        resources = models.embeddings(settings), models.wordnet(), models.gazetteer(), models.linker(settings)
        return Context(documents, *resources, settings.granularity, self._country())

    def resolve(
        self,
        topic: Topic,
        documents: Sequence[Document],
        mentions: Sequence[Span] | None = None,
        observe: Observer | None = None,
    ) -> Result:
        """Resolve parsed documents. ``observe`` sees the chains after the first pass and each sieve."""
        settings, models = self.settings, self.models
        backbone = models.backbone(settings) if self.method.uses_backbone else None
        evidence = models.evidence(settings) if self.method.uses_evidence else None
        context = replace(self.context(documents), given_mentions=mentions is not None, evidence=evidence)
        embeddings, linker = context.embeddings, context.linker
        chains = self.method.preprocess(context, mentions, backbone)
        if observe:
            observe("first pass", chains)
        chains = self.method.sieve(chains, context, observe)
        versions = {
            "xcoref": __version__,
            "parser": models.parser(settings).name,
            "embeddings": embeddings.name,
            "linker": linker.name,
            "backbone": backbone.name if backbone else "none",
            **(evidence.names if evidence else {}),
        }
        # A linker that could not answer everything, offline for one, says so here.
        warnings = (*self.method.warnings, *getattr(linker, "take_warnings", tuple)())
        if mentions is None and self.method.notes:
            warnings += tuple(self.method.notes(context))
        described = self.described(mentions is not None)
        return assemble(
            topic, chains, context, self.method.weigh, settings=described, models=versions, warnings=warnings
        )

    def described(self, given_mentions: bool) -> dict[str, Any]:
        """The effective settings, as the result stores them."""
        names = ("method", "embeddings", "granularity", "backbone", "parser", "linker", "checkpoint")
        described: dict[str, Any] = {name: getattr(self.settings, name) for name in names}
        described |= self.method.stated
        if not self.method.uses_backbone:
            described["backbone"] = "none"
        if self.method.uses_evidence and self.settings.weights:
            described["weights"] = self.settings.weights
        if self.settings.country:
            described["country"] = self.settings.country
        if self.settings.linker == "wikipedia":
            described["wikipedia_url"] = self.settings.wikipedia_url
        described["mentions"] = "given" if given_mentions else "found"
        described["sieves"] = [dict(describe(sieve)) for sieve in self.method.sieves]
        return described
