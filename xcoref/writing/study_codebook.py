"""What the study's page says of the codebook: what its terms count, and which terms it may lack."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from xcoref.core.records.chains import Chain, Mention
from xcoref.core.records.result import Result
from xcoref.study.codebook import Codebook
from xcoref.study.coding import codebook_of
from xcoref.study.proposals import Proposal, Proposer, Recurring, term_count
from xcoref.study.remarks import TermUse
from xcoref.writing.study_data import RowPacker, excerpt, flat
from xcoref.writing.study_survey import Collector, Survey

_LABELS_SHOWN = 8


class TermCounts(Collector):
    def __init__(self) -> None:
        self.use: TermUse | None = None

    def learn(self, story: Result) -> None:
        if not self.use and (codebook := codebook_of(story)):
            self.use = TermUse(codebook)
        if self.use:
            self.use.add(story)

    def data(self) -> dict[str, Any]:
        if not self.use:
            return {"include": [], "exclude": [], "remarks": []}
        return {
            "include": sorted((*term, n) for term, n in self.use.included.items()),
            "exclude": sorted((*term, n) for term, n in self.use.excluded.items()),
            "remarks": [remark.removeprefix("codebook: ") for remark in self.use.remarks()],
        }


class Proposals(Collector):
    """Further terms for each concept; without a codebook, the groups and things that recur."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._lists: Iterable[str] = ("people", "thing")
        self._finder: Proposer | Recurring = Recurring()

    def learn(self, story: Result) -> None:
        if isinstance(self._finder, Recurring) and (codebook := codebook_of(story)):
            self._finder, self._lists = Proposer(codebook), codebook.include
        if isinstance(self._finder, Proposer):
            self._finder.learn(story)

    def count(self, story: Result) -> None:
        texts = {article.id: article.text for article in story.articles}

        def example(chain: Chain, mention: Mention) -> tuple[str, str, Mention, str]:
            return story.topic, chain.id, mention, excerpt(mention, texts[mention.doc])

        self._finder.count(story, example)

    def data(self) -> dict[str, Any]:
        pack = RowPacker(self._survey)

        def packed(p: Proposal) -> dict[str, Any]:
            counts = {name: getattr(p, name) for name in ("term", "mentions", "articles", "stories", "found")}
            return counts | {"examples": flat(pack.row(*one) for one in (*p.found_examples, *p.examples))}

        lists = [(name, list(map(packed, self._finder.ranked(name)))) for name in self._lists]
        return pack.data() | {"lists": lists, "recurring": isinstance(self._finder, Recurring)}


def term_preview(
    stories: Iterable[Result], survey: Survey, codebook: Codebook | None, concept: str, term: str
) -> dict[str, Any]:
    """What a term would count if it were added to a concept."""
    pack = RowPacker(survey)
    count = term_count(stories, codebook, concept, term, pack.example)
    counts = {name: getattr(count, name) for name in ("mentions", "new", "articles")}
    labels = count.labels.most_common(_LABELS_SHOWN)
    return pack.data() | counts | {"labels": labels, "examples": flat(count.examples)}
