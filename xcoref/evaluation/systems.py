"""Runs methods on labelled units. A method sees the text and, if the protocol says so, the bare spans."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, cast

from scipy.cluster.hierarchy import DisjointSet

from xcoref.core.config import Settings
from xcoref.core.errors import InputError
from xcoref.core.records.chains import Merge
from xcoref.core.records.document import Article, Document, Span
from xcoref.core.records.result import Result
from xcoref.evaluation.items import Item, Outcome
from xcoref.evaluation.metrics import chains_of
from xcoref.evaluation.protocol import KINDS, Protocol, Unit
from xcoref.evaluation.tables import Table
from xcoref.methods.cascade.backbone import FirstPass
from xcoref.methods.cascade.partition import Partition
from xcoref.methods.cascade.sieve import Sieve, describe
from xcoref.methods.configure import build_method
from xcoref.methods.pipeline.models import Models
from xcoref.methods.pipeline.story import Pipeline

if TYPE_CHECKING:
    from xcoref.methods.backbones.xcore import XcoreBackbone

log = logging.getLogger(__name__)
Stages = dict[str, list[Outcome]]

# The settings that every table states, default or not.
_STATED = ("granularity", "evidence", "embeddings", "backbone", "linker", "parser", "checkpoint", "style")


@dataclass(frozen=True)
class Experiment:
    """The xCoRe paper's variations of ``--method xcore``."""

    style: str | None = None  # None follows the corpus
    merging: str = "clusters"
    splits: int = 1
    oracle: bool = False  # start from the gold chains of each context

    @property
    def differences(self) -> list[str]:
        """How it departs from the plain model, in words."""
        said = {
            self.merging: self.merging != "clusters",
            f"{self.splits} splits": self.splits > 1,
            "gold clusters": self.oracle,
        }
        return [words for words, departs in said.items() if departs]


@dataclass(frozen=True)
class System:
    """One row of a table."""

    name: str
    settings: Settings
    experiment: Experiment = Experiment()

    @property
    def supervised(self) -> bool:
        """Whether a model that was trained on coreference labels takes part."""
        settings = self.settings
        if settings.method == "xcore" or settings.uses_learned_evidence:
            return True
        return settings.backbone in ("xcore", "stanza") and build_method(settings).uses_backbone

    @property
    def label(self) -> str:
        return f"{self.name} (supervised)" if self.supervised else self.name

    @property
    def departures(self) -> str:
        """Each setting that can move a score and is not the default, as a configuration names it."""
        default = vars(Settings()) | asdict(Experiment())
        chosen = vars(self.settings) | (asdict(self.experiment) if self.settings.method == "xcore" else {})
        return "; ".join(
            f"{name} {_shown(value)}"
            for name, value in chosen.items()
            if name not in ("method", "offline", "cache") and _shown(value) != _shown(default[name])
        )


def _shown(value: object) -> str:
    if isinstance(value, Sieve):
        value = {"name": value.name, **describe(value)}
    if isinstance(value, Mapping):
        return f"({', '.join(f'{key} = {_shown(item)}' for key, item in value.items())})"
    return ", ".join(map(_shown, value)) or "none" if isinstance(value, list | tuple) else str(value)


def with_own_sieves(systems: Sequence[System]) -> list[System]:
    """Leave each method the settings of the sieves that it has. A sieve that none has stays an error."""

    def has(settings: Settings, sieve: str) -> bool:
        try:
            build_method(replace(settings, sieves=None, skip_sieves=[sieve], thresholds={}, matrices={}))
        except InputError:
            return False
        return True

    def narrowed(settings: Settings) -> Settings:
        def keep(sieve: str) -> bool:
            return has(settings, sieve) or not any(has(other.settings, sieve) for other in systems)

        return replace(
            settings,
            sieves=settings.sieves and (list(filter(keep, settings.sieves)) or None),
            skip_sieves=list(filter(keep, settings.skip_sieves)),
            thresholds={sieve: values for sieve, values in settings.thresholds.items() if keep(sieve)},
            matrices={sieve: path for sieve, path in settings.matrices.items() if keep(sieve)},
        )

    return [replace(system, settings=narrowed(system.settings)) for system in systems]


class Runner:
    """Keeps models and parses, so that any number of systems cost one parse of each document."""

    def __init__(self, models: Models | None = None) -> None:
        self.models = models or Models()
        self.warnings: list[str] = []
        self._parses: dict[tuple[str, str, str], Document] = {}

    def check(self, systems: Iterable[System]) -> None:
        """Report a bad setting or a missing model before any work is done."""
        for pipeline in [Pipeline(system.settings, self.models) for system in systems]:
            pipeline.load()

    def run(self, system: System, units: Sequence[Unit], protocol: Protocol) -> list[Outcome]:
        resolve = self._xcore if system.settings.method == "xcore" else self._cascade
        return [resolve(system, unit, protocol) for unit in units]

    def stages(self, system: System, units: Sequence[Unit], protocol: Protocol) -> Stages:
        """The outcomes after the first pass and after each sieve."""
        stages: Stages = {}
        for unit in units:
            seen: list[tuple[str, Outcome]] = []
            self._cascade(system, unit, protocol, seen)
            labels = [label for label, _ in seen]
            for n, (label, outcome) in enumerate(seen):
                runs = labels[: n + 1].count(label)  # --sieves may name a sieve twice
                stages.setdefault(label if runs == 1 else f"{label}, run {runs}", []).append(outcome)
        return stages

    def annotated(self, table: Table, systems: Sequence[System], protocol: Protocol) -> Table:
        """The table with the settings behind its rows: in short in a note, in full for JSON."""
        described = {}
        for system in systems:
            settings = Pipeline(system.settings, self.models).described(protocol.mentions == "gold")
            if system.settings.method == "xcore":
                settings |= {**asdict(system.experiment), "style": self._style(system, protocol) or "default"}
            described[system.label] = settings | {"supervised": system.supervised}
        parts = []
        for name in _STATED:
            values = dict.fromkeys(str(chosen[name]) for chosen in described.values() if chosen.get(name))
            if values:
                parts.append(f"{name} {' or '.join([v for v in values if v != 'none'] or values)}")
        notes = [*table.notes, f"Settings: {', '.join(parts)}."]
        notes += [f"Not the default in {s.name}: {s.departures}." for s in systems if s.departures]
        notes += self.warnings
        if any(system.supervised for system in systems):
            notes.append("Supervised rows use a model that was trained on coreference labels.")
        return replace(table, notes=notes, details={**table.details, "settings": described})

    def parse(self, settings: Settings, unit: Unit) -> list[Document]:
        def key(article: Article) -> tuple[str, str, str]:
            return settings.parser, article.id, article.text

        articles = unit.topic.articles
        if missing := [article for article in articles if key(article) not in self._parses]:
            parsed = self.models.parser(settings).parse(missing)
            self._parses.update(zip(map(key, missing), parsed, strict=True))
        return [self._parses[key(article)] for article in articles]

    def _cascade(
        self, system: System, unit: Unit, protocol: Protocol, seen: list[tuple[str, Outcome]] | None = None
    ) -> Outcome:
        def observe(label: str, chains: Partition) -> None:
            if seen is not None:
                seen.append((label, _from_partition(chains, unit, protocol)))

        given = unit.spans if protocol.mentions == "gold" else None
        documents = self.parse(system.settings, unit)
        result = Pipeline(system.settings, self.models).resolve(unit.topic, documents, given, observe)
        for warning in result.warnings:
            if warning not in self.warnings:
                log.warning("%s", warning)
                self.warnings.append(warning)
        return _from_result(result, unit, protocol)

    def _xcore(self, system: System, unit: Unit, protocol: Protocol) -> Outcome:
        experiment = system.experiment
        backbone = cast("XcoreBackbone", self.models.backbone(system.settings))
        backbone = backbone.variant(
            style=self._style(system, protocol), merging=experiment.merging, splits=experiment.splits
        )
        documents = sorted(
            self.parse(system.settings, unit), key=lambda document: (document.text, document.id)
        )
        if experiment.oracle:
            gold = chains_of(zip(unit.spans, (m.chain for m in unit.key), strict=True))
            found = backbone.merge_given(documents, gold)
        else:
            found = backbone.resolve(documents, unit.spans if protocol.mentions == "gold" else None)
        return _from_first_pass(found, unit, protocol)

    def _style(self, system: System, protocol: Protocol) -> str | None:
        """The annotation style that xCoRe is asked for: the user's, else the corpus's if it knows that."""
        known = cast("XcoreBackbone", self.models.backbone(system.settings)).styles
        ecb = "ecb-events" if protocol.kind == "events" else "ecb"
        style = {"litbank": "litbank", "ecb+": ecb}.get(protocol.corpus)
        return system.experiment.style or (style if style in known else None)


def _from_result(result: Result, unit: Unit, protocol: Protocol) -> Outcome:
    chain_of = {m.id: chain.id for chain in result.chains for m in chain.mentions}
    mentions = result.mentions
    rows = [(Span(m.doc, m.start, m.end), m.kind, chain_of[m.id], m.confidence, m.referent) for m in mentions]
    place = {m.id: n for n, m in enumerate(mentions)}
    merges = [replace(m, left=place[m.left], right=place[m.right]) for m in result.merges]
    return _outcome(unit, protocol, rows, merges)


def _from_partition(chains: Partition, unit: Unit, protocol: Protocol) -> Outcome:
    rows = [
        (m.span, m.kind or ("event" if m.is_verb else "entity"), str(chains.of(m).id), 1.0, "")
        for m in chains.mentions
    ]
    return _outcome(unit, protocol, rows, chains.merges)


def _from_first_pass(found: FirstPass, unit: Unit, protocol: Protocol) -> Outcome:
    spans = {span[:3]: span for span in found.spans}
    place = {position: n for n, position in enumerate(spans)}
    chains = DisjointSet(place.values())
    merges = []
    for link in found.links:
        left, right = place[link.left[:3]], place[link.right[:3]]
        if chains.merge(left, right):
            merges.append(Merge("xcore", link.rule, link.score, left, right, link.reason))
    rows = [(span, span.kind or "", str(chains[n]), 1.0, "") for n, span in enumerate(spans.values())]
    return _outcome(unit, protocol, rows, merges)


def _outcome(
    unit: Unit, protocol: Protocol, rows: Iterable[tuple[Span, str, str, float, str]], merges: Sequence[Merge]
) -> Outcome:
    documents = {document.id: document for document in unit.documents}
    wanted = KINDS[protocol.kind]
    response = []
    for (doc, start, end, _), kind, chain, confidence, referent in rows:
        scored = protocol.mentions == "gold" or (
            documents[doc].is_validated(start, end) and (not wanted or kind in ("", wanted))
        )
        text = documents[doc].article.text[start:end]
        response.append(Item(doc, start, end, text, f"{unit.name}/{chain}", "", confidence, scored, referent))
    return Outcome(unit.name, unit.key, response, merges)
