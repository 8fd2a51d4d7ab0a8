"""The study's page, index.html, and concepts.csv."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from threading import Lock
from typing import Any

from xcoref.core.errors import InputError, XcorefError
from xcoref.core.records.document import Intake
from xcoref.core.records.intake import left_out
from xcoref.core.records.result import Result
from xcoref.study.named import concept_table
from xcoref.writing.page import asset, render_page
from xcoref.writing.study_codebook import Proposals, TermCounts, term_preview
from xcoref.writing.study_comparisons import Comparison, Comparisons
from xcoref.writing.study_data import ConceptRows, RowPacker, flat
from xcoref.writing.study_survey import Collector, Survey, outline
from xcoref.writing.tables import csv_bytes

_SCRIPTS = (
    *(f"shared/{name}" for name in ("dot-chart", "time-charts")),
    *(f"study/{name}" for name in ("data", "answers", "address", "intervals", "counting", "families")),
    *(f"study/{name}" for name in ("sentences", "shares", "time", "labels", "contrast", "portrayal")),
    *(f"study/{name}" for name in ("speakers", "findings", "codebook", "proposals", "stories", "main")),
)
_INPUTS_SHOWN = 100


class Abandoned(XcorefError):
    """An edit came while the stories were being read."""


class Study:
    """A static page holds the answers that a reader usually needs. A served page asks for them by ``answer``.

    ``files`` reads ``stories`` twice, one at a time. ``intake`` has each input of a corpus with its topic; a
    single story has none, and gives the address of its ``report``. ``earlier`` is the study before an edit,
    whose survey is used again if the edit left it as it was.
    """

    def __init__(
        self,
        name: str,
        stories: Iterable[Result],
        failed: Mapping[str, str],
        intake: Sequence[tuple[str, Intake]] | None,
        *,
        report: str = "",
        notices: Sequence[str] = (),
        earlier: Study | None = None,
    ) -> None:
        self._name, self._stories, self._failed, self._intake = name, stories, failed, intake
        self._notices, self.is_abandoned = notices, False
        self._survey = Survey(report)
        self._done: list[Collector] = []
        self.reading = Lock()  # the app asks from several threads
        if earlier and earlier._done and earlier._survey.outlines == list(map(outline, stories)):
            self._survey = earlier._survey
            self._done.append(self._survey)
        self._counts, self._terms = ConceptRows(self._survey), TermCounts()
        self._proposals = Proposals(self._survey)

    def data(self) -> dict[str, Any]:
        """What a served page shows."""
        return self._data | {"words": self._comparisons.words}

    def page(self, app: Mapping[str, Any] | None = None) -> bytes:
        data = self.data() if app else self._static_data()
        title = f"{self._name} · xcoref study"
        return render_page(title, asset("study/page.html"), data, app, ("study/study",), _SCRIPTS)

    def files(self) -> dict[str, bytes]:
        return {"index.html": self.page(), "concepts.csv": csv_bytes(concept_table(self._survey.named))}

    @property
    def remarks(self) -> list[str]:
        """On the codebook."""
        self._read(self._terms)
        return self._terms.use.remarks() if self._terms.use else []

    @property
    def coded(self) -> list[str]:
        """The size of each of the codebook's concepts."""
        self._read(self._terms)
        return self._terms.use.sizes() if self._terms.use else []

    def answer(self, question: str, params: Mapping[str, str]) -> Any:
        """What is too slow, or too seldom wanted, to be in ``data``."""
        match question, params:
            case "terms", _:
                self._read(self._terms)
                return self._terms.data()
            case "proposals", _:
                self._read(self._proposals)
                return self._proposals.data()
            case "term", {"concept": concept, "term": term}:
                self._read(self._counts)
                return term_preview(self._each_story(), self._survey, self._counts.codebook, concept, term)
            case "family", {"words": words}:
                return self._comparisons.family(words)
            case "test", _ if params.keys() >= set(Comparison._fields):
                return self._comparisons.test(Comparison(*(params[name] for name in Comparison._fields)))
            case "sentences", {"mentions": mentions}:
                return self._sentences(set(mentions.split(",")))
        raise InputError(f"the study cannot answer {question!r} with {', '.join(params) or 'no parameter'}")

    def _read(self, *collectors: Collector) -> None:
        if all(collector in self._done for collector in collectors):
            return
        with self.reading:
            waiting = [collector for collector in (self._survey, *collectors) if collector not in self._done]
            for story in self._each_story():
                for collector in waiting:
                    collector.learn(story)
            for story in self._each_story():
                for collector in waiting:
                    collector.count(story)
            self._done += waiting

    def _each_story(self) -> Iterator[Result]:
        for story in self._stories:
            if self.is_abandoned:
                raise Abandoned("the result was edited meanwhile; try again")
            yield story

    @cached_property
    def _data(self) -> dict[str, Any]:
        self._read(self._counts)
        inputs = None if self._intake is None else [entry for _, entry in self._intake]
        lost = [(e.source, topic, e.detail or e.status) for topic, e in self._intake or () if left_out([e])]
        return {
            **self._survey.data,
            **self._counts.data(),
            "name": self._name,
            "isCorpus": inputs is not None,
            "methods": self._counts.methods.paragraph(inputs),
            "notices": self._notices,
            "failed": list(self._failed.items()),
            "lost": {"count": len(lost), "first": lost[:_INPUTS_SHOWN]},
        }

    @cached_property
    def _comparisons(self) -> Comparisons:
        return Comparisons(self._data)

    def _static_data(self) -> dict[str, Any]:
        self._read(self._counts, self._terms, self._proposals)
        asked: list[tuple[str, Mapping[str, str]]] = [("terms", {}), ("proposals", {})]
        asked += [("test", test._asdict()) for test in self._comparisons.usual_tests()]
        answers = [(question, params, self.answer(question, params)) for question, params in asked]
        return self.data() | {"answers": answers, "spellings": self._comparisons.spellings()}

    def _sentences(self, wanted: set[str]) -> dict[str, Any]:
        """Mentions with their sentences. Each is wanted as its article's number, a colon and its id."""
        self._read(self._counts)
        pack, places = RowPacker(self._survey), self._survey.places
        articles = {key.partition(":")[0] for key in wanted}
        rows = [
            pack.example(story, m)
            for story in self._stories
            if any(str(places[story.topic, article.id]) in articles for article in story.articles)
            for m in story.mentions
            if f"{places[story.topic, m.doc]}:{m.id}" in wanted
        ]
        return pack.data() | {"mentions": flat(rows)}
